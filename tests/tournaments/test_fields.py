"""Whole events on the ledger and in real rooms, with late joiners, no-shows, ties, voids and empty purses."""

from random import Random

import pytest
from django.db.models import Sum

from core.refusals import Refusal
from engine import entropy
from engine.models import Prize
from rooms import closing
from rooms.models import Stop
from tests.tournaments.conftest import ABSENT, verified
from tournaments import formats
from tournaments.models import Slot, Status
from wallet.amounts import UNIT
from wallet.models import Stake

pytestmark = pytest.mark.lengthy

FIELDS = [(name, field) for name, style in formats.STYLES.items() for field in range(style.fields.start, 34)]


@pytest.mark.parametrize(("style", "field"), FIELDS)
def test_a_tournament_ends_with_every_ticket_accounted_for(arena, monkeypatch, style, field):
    _hold(arena, monkeypatch, field, format=style)


@pytest.mark.parametrize(("style", "field"), [("knockout", 5), ("groups", 6), ("heats", 10)])
def test_a_tour_ends_with_every_ticket_accounted_for(arena, monkeypatch, style, field):
    _hold(arena, monkeypatch, field, format=style, starts_s=(60, 240), tour_percent=33)


def _hold(arena, monkeypatch, field, **terms):
    chance, style = Random(f"{terms['format']}:{field}"), formats.STYLES[terms["format"]]
    monkeypatch.setattr(entropy, "source", chance)
    # A Swiss of two has one round, and so takes nobody late.
    late = max(0, min(field - 2 - (not style.is_timed), 1 + field // 8)) if style.has_table else 0
    purses = [chance.choice([2, 2, 2, 3, 12]) for _ in range(field - late)]
    event, absent = arena.started(purses, places=field, **terms), chance.choice([0.2, 0.5, 0.8])
    arena.add_prize(event, sponsor := arena.player(), 7)
    if not style.has_table:
        with pytest.raises(Refusal, match="too late"):
            arena.subscribe(event, sponsor)
    for _ in range(late):
        arena.subscribe(event, arena.player(chance.choice([2, 12])))
    while not event.ended_at:
        if arena.rooms and chance.random() < 0.3:
            closing.close_if_over(
                room_id=chance.choice(arena.rooms).pk, now=arena.clock.now, abort=Stop.STAFF
            )
            arena.wait()
        seated = [seed for room in arena.called for seed in room]
        assert len(seated) == len(set(seated))
        for paused in event.subscriptions.filter(is_paused=True, event__status=Status.RUNNING):
            arena.pause(event, paused.player, chance.random() < 0.3)
        if seated:
            arena.play(lambda seed: ABSENT if chance.random() < absent else chance.randint(0, 1))
        else:
            assert style.is_timed or event.tournaments.filter(status=Status.OPEN).exists()
            arena.wait(60)
        event.refresh_from_db()

    arena.assert_all_accounted_for()
    assert Prize.objects.exists() == (event.status == Status.FINISHED)
    charged = Slot.objects.filter(match__tournament__status=Status.FINISHED).exclude(outcome="unpaid")
    owed = dict.fromkeys((player.pk for player in arena.players), 0)
    for slot in charged.select_related("subscription").prefetch_related("match__slots"):
        is_free_bye = len(slot.match.slots.all()) == 1 and not event.is_tour
        has_paid_entry = style.is_timed and owed[slot.subscription.player_id]
        owed[slot.subscription.player_id] += 0 if is_free_bye or has_paid_entry else UNIT
    owed[sponsor.pk] = 7 * UNIT * (event.status == Status.FINISHED)
    assert dict(Stake.objects.values_list("player").annotate(Sum("spent_units"))) == owed
    if event.record:
        assert verified(event.record)
