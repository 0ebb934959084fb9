"""What the pages say after a hold, a void, an outage or a stop."""

from html import unescape

import pytest
from django.utils.html import strip_tags

from engine.fairplay.models import Hold
from engine.models import Prize
from pools.models import Pool
from tests.arcade.conftest import Arcade
from tests.payouts.conftest import person, script
from tests.payouts.test_holds import close_the_round
from tournaments.models import Subscription


@pytest.fixture
def says(ground):
    """Asserts what the page of `subject` shows to the player p`seed`, and what it does not."""

    def check(seed, subject, *shown, never=()):
        path = subject if isinstance(subject, str) else subject.get_absolute_url()
        html = ground.visit(ground.arena.players[seed - 1], path).partition("<main")[2]
        text = " ".join(unescape(strip_tags(html.replace("<", " <"))).split())
        assert [each for each in shown if each not in text] == [], text
        assert [each for each in never if each in text] == [], text

    return check


def test_a_full_event_offers_no_subscription(ground, says):
    event, _ = ground.arena.create(places=2), ground.arena.player()
    ground.arena.subscribe(event, ground.arena.player())
    says(1, event, "Pay 1 and join")
    ground.arena.subscribe(event, ground.arena.player())
    says(1, event, "Every place is taken", never=["Pay 1 and join"])


def test_a_paused_event_is_not_being_played(ground, says):
    event = ground.arena.started(4)
    says(1, event, "Semi-finals Now", "Being played")
    ground.go_down(200)
    ground.wait(0)
    says(
        1, event, "goes on in 15:00", "Semi-finals Next", "Paused", never=["Being played", "Go to your match"]
    )


def test_a_moved_start_is_explained(ground, says):
    event = ground.arena.create()
    ground.arena.subscribe(event, ground.arena.player())
    ground.go_down(200)
    ground.wait(0)
    says(1, event, "Starts in 15:00", "the start has moved")


def test_an_event_that_an_outage_cancelled_gives_nobody_a_bye(ground, says):
    event = ground.arena.started(4)
    room = next(room for room in ground.arena.rooms if room.seats.filter(player__username="p1"))
    ground.go_down(4000)
    ground.wait(0)
    says(1, event, "down for over an hour", "Every fee goes back", never=["Bye", "for the champion"])
    says(1, room, "The site was down", never=["not ready"])


def test_a_heats_final_shows_its_hold_and_then_its_void(ground, says):
    event = ground.arena.started(5, format="heats", tickets=2, duration_s=60)
    (room,) = ground.arena.rooms
    ground.play(p1=script(), p2=person(12), p3=person(11), p4=person(10))
    for page in (event, room):
        says(1, page, "Held for a fair play check", "See why, and answer", never=["You won"])
        says(2, page, "waits for a fair play check of p1", never=["See why"])
    says(2, event, "Final Place 2", "9.18 tokens for the top three")
    ground.decide("void")
    ground.wait(10)
    says(1, room, "The win of p1 was voided", "See why", never=["You win"])
    says(2, room, "The win of p1 was voided", never=["See why"])
    says(2, event, "Champion 4.59", "Second 2.75", "Third 1.84", "You won 4.59")


def test_a_match_shows_no_hold_of_another_match(ground, says):
    ground.arena.started(4, duration_s=60)
    clean = next(room for room in ground.arena.rooms if room.seats.filter(player__username="p2"))
    ground.play(p4=script(), p2=person(10))
    ground.play(p2=person(10))
    assert Hold.objects.get().player.username == "p4"
    says(2, clean, "You win!", never=["fair play check"])


def test_an_unpaid_match_threatens_no_fee(ground, says):
    event = ground.arena.started([2] + [20] * 7)
    for _ in range(2):
        ground.arena.play(lambda seed: int(seed == 1))
    (room,) = ground.arena.rooms
    says(1, room, "at no cost", never=["and its tickets. See"])
    says(2, room, "you lose the match and its tickets")
    ground.arena.play()
    says(2, event, "Final Walkover")


def test_a_knockout_match_that_seeding_decided_is_no_tie(ground, says):
    ground.arena.started(2)
    (room,) = ground.arena.rooms
    ground.arena.play()
    says(1, room, "You win!", "the better seed", never=["A tie"])
    says(2, room, "p1 wins", never=["A tie"])


@pytest.mark.parametrize(
    ("rows", "action", "why"),
    [
        ("tournaments/subscription", "disqualify", "One of its players was disqualified"),
        ("tournaments/event", "cancel", "Its event was cancelled"),
        ("rooms/room", "stop", "Staff stopped this game"),
    ],
)
def test_a_stopped_match_says_why(ground, says, rows, action, why):
    event = ground.arena.started(2)
    (room,) = ground.arena.rooms
    ground.begin(room)
    ground.wait(8)
    ground.act(
        rows, action, {"disqualify": Subscription.objects.first(), "cancel": event, "stop": room}[action].pk
    )
    ground.wait()
    says(2, room, why, never=["site was down"])


def test_a_pool_from_its_bets_to_their_return(ground, says):
    ground.arena.started(2, duration_s=60)
    (room,) = ground.arena.rooms
    ground.bet(room, "p2", 1)
    ground.bet(room, "p1", 5)
    pool, _ = Pool.objects.get(), ground.arena.player()
    says(5, pool, "Place the bet")
    ground.play(p1=script())
    says(5, pool, "too late", never=["Place the bet"])
    says(3, pool, "waits for a fair play check of p1", "your tickets come back")
    says(4, pool, "p1 Won", "Your gain waits")
    ground.decide("cancelled", Hold.objects.get(mode="pool"))
    ground.wait(10)
    says(4, pool, "every bet went back", never=["p1 Won", "Pays", "Your gain waits"])


def test_a_daily_round_shows_a_held_and_then_a_voided_share(ground, says):
    day = close_the_round(ground, ground.daily([script(80), person(), person(10)]))
    says(1, day, "Held for a fair play check", never=["You won"])
    says(2, day, "The prize of p1 is held", "You won", never=["0.00000"])
    ground.decide("void")
    says(1, day, "Voided after a fair play check", never=["You won"])
    says(2, day, "– p1 Void", "1 p2")


def test_a_held_high_score_is_among_the_winners_only_once_released(ground, says):
    ground.high_score(ground.arena.player(1), person(9))
    run = ground.high_score(ground.arena.player(1), script()).run
    says(2, run, "This run is held", "Your pot is set aside")
    says(1, "/highscore/", "Nobody has set a record yet")
    says(2, hold := Hold.objects.get(), "Your result is held", "Send to staff")
    ground.decide("released")
    says(2, run, "A new High Score!", never=["ended early"])
    says(1, "/highscore/", "Tokens won p2 254,400 0.92")
    says(2, hold, "Your result stands", never=["Send to staff"])


def test_a_high_score_that_was_won_at_an_outage_says_why_it_ended(ground, says):
    run = ground.bank.start(ground.arena.player(10), 10)
    ground.write(run, person(1900), 10_000)
    ground.wait(10)
    ground.go_down(121)
    ground.wait()
    says(1, run, "A new High Score!", "the site went down", "9 tickets came back")


def test_a_hot_potato_table_tells_everyone_of_a_hold_and_a_void(ground, says):
    arcade = Arcade(ground.bank, [ground.arena.player(10) for _ in range(2)])
    arcade.burn(table := arcade.lit_table())
    prize = Prize.objects.get()
    other = 2 if prize.player.username == "p1" else 1
    ground.act("engine/prize", "hold", prize.pk)
    says(other, table, "is held for a fair play check")
    ground.decide("void")
    says(other, table, "You win!", "was voided after a fair play check")
