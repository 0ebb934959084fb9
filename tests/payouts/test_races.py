"""Two staff, or staff and the timers, at the same moment."""

import pytest

from core.refusals import Refusal
from engine.review import deciding
from engine.fairplay.models import Hold
from engine.models import Prize
from tests.payouts.conftest import person, script
from tests.wallet.pots import at_once
from tournaments import directing

pytestmark = [pytest.mark.postgresql, pytest.mark.django_db(transaction=True)]


def decide(ground, hold, status):
    return deciding.decide(
        hold_id=hold.pk, status=status, staff=ground.referee, why="Seen.", now=ground.clock.now
    )


def test_of_opposite_decisions_on_a_hold_one_stands(ground):
    ground.duel(script(), person())
    hold = Hold.objects.get()
    outcomes = at_once(lambda n: decide(ground, hold, ["void", "released"][n % 2]), 4)
    (made,) = [each for each in outcomes if not isinstance(each, Refusal)]
    assert ground.paid == {"p2" if made.is_void else "p1": 2}


def test_a_prize_is_held_once(ground):
    ground.duel(person(12), person(9))
    terms = {"prize_id": Prize.objects.get().pk, "staff": ground.referee, "now": ground.clock.now}
    outcomes = at_once(lambda _: deciding.hold_prize(**terms), 3)
    assert (sum(isinstance(each, Refusal) for each in outcomes), Hold.objects.count()) == (2, 1)


def test_two_voids_and_two_timers_share_a_tournaments_pot_once(ground):
    event = ground.arena.started(5, format="heats", tickets=2, duration_s=60)
    ground.play(p1=script(30), p2=script(), p3=person(12), p4=person(11), p5=person(10))
    holds = list(Hold.objects.all())

    def act(n):
        if n < 2:
            decide(ground, holds[n], "void")
        else:
            directing.step(event_id=event.pk, now=ground.clock.now)

    assert at_once(act, 4) == [None] * 4
    ground.wait(10)
    assert ground.paid == {"p3": 5, "p4": 3, "p5": 2}
    ground.arena.assert_all_accounted_for()
