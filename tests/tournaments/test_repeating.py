from datetime import UTC, datetime, timedelta

import pytest

from core.refusals import Refusal
from engine.outages.heartbeat import beat
from players.models import Notification
from tournaments import reminders, repeating
from tournaments.models import Event

BERLIN = {"zone": "Europe/Berlin", "tickets": 0}


def utc(*parts):
    return datetime(2030, *parts, tzinfo=UTC)


def plan(arena, *starts, is_staff=True, **terms):
    creator = arena.player()
    creator.is_staff = is_staff
    creator.save()
    seconds = [(start - arena.clock.now).total_seconds() for start in starts]
    return arena.create(starts_s=seconds, creator=creator, **BERLIN | terms)


def pass_next_start(arena):
    arena.wait((Event.objects.latest("starts_at").starts_at - arena.clock.now).total_seconds())
    for _ in range(2):
        repeating.repeat_due(arena.clock.now)


def starts():
    return list(Event.objects.order_by("starts_at").values_list("starts_at", flat=True))


@pytest.mark.parametrize(
    ("repeats", "expected"),
    [
        ("weekly", [utc(3, 23, 19), utc(3, 30, 19), utc(4, 6, 18)]),
        ("weekly", [utc(10, 20, 18), utc(10, 27, 19), utc(11, 3, 19)]),
        # Half past two does not exist on 31 March.
        ("daily", [utc(3, 30, 1, 30), utc(3, 31, 1, 30), utc(4, 1, 0, 30)]),
        ("monthly", [utc(1, 31, 19), utc(2, 28, 19), utc(3, 31, 18)]),
    ],
)
def test_an_event_keeps_its_local_time(arena, repeats, expected):
    plan(arena, expected[0], repeats=repeats)
    pass_next_start(arena)
    pass_next_start(arena)
    assert starts() == expected


@pytest.mark.postgresql
def test_after_weeks_of_downtime_the_next_edition_appears_exactly_once(arena):
    first = plan(arena, utc(1, 5, 19), repeats="weekly")
    arena.clock.move(seconds=(utc(1, 28, 12) - arena.clock.now).total_seconds())
    beat(now=arena.clock.now)
    for _ in range(3):
        repeating.repeat_due(arena.clock.now)
        arena.wait(10)
    assert list(Event.objects.exclude(pk=first.pk).values_list("starts_at", "status")) == [
        (utc(2, 2, 19), "open")
    ]


def test_the_next_edition_keeps_the_terms_and_the_reminders_but_no_prize(arena):
    first = plan(arena, utc(1, 5, 19), repeats="daily", format="swiss", shares=[60, 40], entry_key="k")
    reminders.choose(event_id=first.pk, player=first.creator, is_wanted=True, now=arena.clock.now)
    arena.add_prize(first, first.creator, 1)
    pass_next_start(arena)
    following = Event.objects.get(previous=first)
    assert (following.format, following.rounds, following.shares, following.entry_key) == (
        "swiss",
        3,
        [60, 40],
        "k",
    )
    assert (following.reminders.get().player, following.gifts.exists()) == (first.creator, False)


def test_a_tour_comes_again_after_its_last_tournament(arena):
    plan(arena, utc(1, 5, 19), utc(1, 7, 20), repeats="daily")
    pass_next_start(arena)
    following = Event.objects.latest("starts_at")
    assert [each.starts_at for each in following.tournaments.all()] == [utc(1, 8, 19), utc(1, 10, 20)]


def test_a_players_event_stops_after_three_that_nobody_came_to(arena):
    plan(arena, utc(1, 5, 19), repeats="daily", is_staff=False)
    for _ in range(4):
        pass_next_start(arena)
    assert starts() == [utc(1, 5, 19) + timedelta(days=days) for days in range(3)]
    assert Notification.objects.filter(text__contains="no longer repeats").count() == 1


def test_its_creator_is_told_why_it_stopped_in_their_own_language(arena):
    event = plan(arena, utc(1, 5, 19), repeats="daily", is_staff=False)
    event.creator.language = "es"
    event.creator.save()
    for _ in range(4):
        pass_next_start(arena)
    assert "3 veces seguidas" in Notification.objects.get(key__endswith=":last").text


def test_only_its_creator_stops_it_and_a_ban_does_too(arena):
    stopped, banned = (plan(arena, utc(1, 5, 19), repeats="daily") for _ in range(2))
    with pytest.raises(Refusal, match="Only its creator"):
        repeating.stop(event_id=stopped.pk, creator=banned.creator)
    repeating.stop(event_id=stopped.pk, creator=stopped.creator)
    banned.creator.is_active = False
    banned.creator.save()
    pass_next_start(arena)
    assert len(starts()) == 2
