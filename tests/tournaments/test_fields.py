"""Whole events on the real ledger and in real rooms, with no-shows, ties and empty purses at random.

Every field from 2 to 33 takes minutes, so a sample runs unless EVERY_FIELD is set. test_formats.py always
takes all of them through the rules.
"""

import os
from random import Random

import pytest
from django.db.models import Sum

from engine import entropy
from engine.models import Prize
from tests.tournaments.conftest import ABSENT
from tournaments import formats
from tournaments.models import Slot, Status
from wallet.amounts import UNIT
from wallet.models import Stake

pytestmark = pytest.mark.lengthy

SAMPLE = {"knockout": (2, 3, 5, 8, 17), "groups": (6, 11), "heats": (4, 10, 28)}
FIELDS = [
    (name, field)
    for name, style in formats.STYLES.items()
    for field in (range(style.fields.start, 34) if os.environ.get("EVERY_FIELD") else SAMPLE[name])
]


@pytest.mark.parametrize(("style", "field"), FIELDS)
def test_a_tournament_ends_with_every_ticket_accounted_for(arena, monkeypatch, style, field):
    _hold(arena, monkeypatch, field, format=style)


@pytest.mark.parametrize(("style", "field"), [("knockout", 5), ("groups", 6), ("heats", 10)])
def test_a_tour_ends_with_every_ticket_accounted_for(arena, monkeypatch, style, field):
    _hold(arena, monkeypatch, field, format=style, starts_s=(60, 240), tour_percent=33)


def _hold(arena, monkeypatch, field, **terms):
    chance = Random(f"{terms['format']}:{field}")
    monkeypatch.setattr(entropy, "source", chance)
    purses = [chance.choice([2, 2, 2, 3, 12]) for _ in range(field)]
    event, absent = arena.started(purses, places=field, **terms), chance.choice([0.2, 0.5, 0.8])
    while not event.ended_at:
        seated = [seed for room in arena.called for seed in room]
        assert len(seated) == len(set(seated))
        if seated:
            arena.play(lambda seed: ABSENT if chance.random() < absent else chance.randint(0, 1))
        else:
            assert event.tournaments.filter(status=Status.OPEN).exists()
            arena.wait(60)
        event.refresh_from_db()

    arena.assert_all_accounted_for()
    assert Prize.objects.exists() == (event.status == Status.FINISHED)
    charged = Slot.objects.filter(match__tournament__status=Status.FINISHED).exclude(outcome="unpaid")
    owed = dict.fromkeys((player.pk for player in arena.players), 0)
    for slot in charged.select_related("subscription").prefetch_related("match__slots"):
        is_free_bye = len(slot.match.slots.all()) == 1 and not event.is_tour
        owed[slot.subscription.player_id] += 0 if is_free_bye else UNIT
    assert dict(Stake.objects.values_list("player").annotate(Sum("spent_units"))) == owed
