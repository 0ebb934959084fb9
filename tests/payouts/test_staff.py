"""Staff decide nothing in which they have a stake, and are asked before anything final."""

import pytest
from django.test import Client

from engine.fairplay.models import Hold
from engine.models import Prize
from game.potato.models import Table
from game.rules.bot import Habits
from progress.closing import obstacle
from rooms.models import Room
from rounds.models import Round
from tests.arcade.conftest import Arcade
from tests.payouts.conftest import person, script
from tournaments.models import Event, Subscription


def cancel_event(ground):
    event = ground.arena.started(2)
    return "tournaments/event", "cancel", event.pk, Event.objects.filter(status="cancelled")


def disqualify(ground):
    entered = ground.arena.started(2).subscriptions.last()
    return (
        "tournaments/subscription",
        "disqualify",
        entered.pk,
        Subscription.objects.filter(is_disqualified=True),
    )


def end_room(ground):
    room = ground.open_room([ground.arena.player(), ground.arena.player()])
    ground.begin(room)
    return "rooms/room", "stop", room.pk, Room.objects.filter(status="void")


def end_a_rivals_match(ground):
    ground.arena.started(4)
    return "rooms/room", "stop", ground.arena.rooms[1].pk, Room.objects.filter(status="cancelled")


def end_a_match_during_a_bye(ground):
    ground.arena.started(3)
    return "rooms/room", "stop", ground.arena.rooms[0].pk, Room.objects.filter(status="cancelled")


def close_round(ground):
    return (
        "rounds/round",
        "close_now",
        ground.daily([person()]).today.pk,
        Round.objects.filter(closed_early=True),
    )


def stop_table(ground):
    table = Arcade(ground.bank, [ground.arena.player(), ground.arena.player()]).lit_table()
    return "potato/table", "stop", table.pk, Table.objects.filter(status="void")


ACTIONS = [
    cancel_event,
    disqualify,
    end_room,
    end_a_rivals_match,
    end_a_match_during_a_bye,
    close_round,
    stop_table,
]


@pytest.mark.parametrize("contest", ACTIONS)
def test_a_final_action_asks_first_and_is_not_for_staff_with_a_stake(ground, contest):
    *action, done = contest(ground)
    assert "This cannot be undone" in ground.act(*action, confirmed="")
    assert "someone else must decide" in ground.act(*action, by=ground.make_staff(ground.arena.players[0]))
    assert not done.exists()
    ground.act(*action)
    assert done.exists()


def test_a_bet_is_a_stake_in_its_event(ground):
    *action, done = cancel_event(ground)
    bettor = ground.make_staff(ground.bet(ground.arena.rooms[0], "p1", 1).player)
    assert ("someone else must decide" in ground.act(*action, by=bettor), done.exists()) == (True, False)


def test_a_bettor_does_not_decide_on_the_held_tournament(ground):
    ground.arena.started(2, duration_s=60)
    bets = [ground.bet(ground.arena.rooms[0], name, 1) for name in ("p1", "p2")]
    ground.play(p1=script())
    hold, loser = Hold.objects.get(mode="tournament"), ground.make_staff(bets[1].player)
    assert "someone else must decide" in ground.decide("void", hold, by=loser)


@pytest.mark.parametrize("contest", ["room", "event", "round", None])
def test_staff_do_not_ban_a_rival_for_another_game(ground, contest):
    ground.duel(script(), person())
    rivals = [ground.arena.players[0], ground.make_staff(ground.arena.player())]
    if contest == "room":
        ground.begin(ground.open_room(rivals))
    event, arcade = ground.arena.create(), Arcade(ground.bank, rivals)
    for number, player in enumerate(rivals):
        if contest == "event":
            ground.arena.subscribe(event, player)
        elif contest == "round":
            arcade.buy_plays(number)
    is_refused = "someone else must decide" in ground.decide("banned", by=rivals[1])
    assert (is_refused, Hold.objects.get().status) == ((True, "held") if contest else (False, "banned"))


def test_staff_do_not_change_the_account_of_a_rival(ground):
    rival, staff = ground.arena.player(), ground.make_staff(ground.arena.player())
    room = ground.open_room([rival, staff])
    ground.begin(room)
    client, page = Client(), f"/admin/players/player/{rival.pk}/"
    client.force_login(staff)
    ban = {"username": "rival", "emailaddress_set-TOTAL_FORMS": 0, "emailaddress_set-INITIAL_FORMS": 0}
    assert "someone else must change this" in client.get(f"{page}change/").text
    assert client.post(f"{page}change/", ban).status_code == 403
    assert client.get(f"{page}password/").status_code == 403
    ground.act("rooms/room", "stop", room.pk)
    client.post(f"{page}change/", ban | {"confirmed": "yes"})
    rival.refresh_from_db()
    assert not rival.is_active


def test_the_button_on_the_rounds_page_asks_too(ground):
    ground.daily([person()])
    assert "This cannot be undone" in ground.visit(ground.referee, "/daily/1/close/", {})
    assert not Round.objects.get().closed_early
    ground.visit(ground.referee, "/daily/1/close/", {"confirmed": "yes"})
    assert Round.objects.get(number=1).closed_early


def test_a_decision_on_a_hold_asks_first(ground):
    ground.duel(script(), person())
    review = f"/admin/fairplay/hold/{Hold.objects.get().pk}/change/"
    assert "This cannot be undone" in ground.visit(ground.referee, review, {"status": "void", "why": "Fast."})
    assert Hold.objects.get().is_open


@pytest.mark.parametrize(
    ("is_superuser", "chain_url", "paid"),
    [(False, "", {}), (True, "http://127.0.0.1:1", {}), (True, "", {"p2": 2})],
)
def test_only_a_superuser_on_the_practice_chain_voids_the_opponent_who_beat_them(
    ground, settings, is_superuser, chain_url, paid
):
    ground.duel(script(), person())
    loser, settings.CHAIN_URL = ground.arena.players[1], chain_url
    loser.is_superuser = is_superuser
    ground.decide("void", by=ground.make_staff(loser))
    assert ground.paid == paid


def test_staff_do_not_hold_the_prize_of_the_opponent_who_beat_them(ground):
    ground.duel(person(12), person(9))
    loser = ground.make_staff(ground.arena.players[1])
    assert "someone else must decide" in ground.act("engine/prize", "hold", Prize.objects.get().pk, by=loser)


def test_staff_do_not_pause_the_table_at_which_they_sit(ground):
    *_, table_id, _ = stop_table(ground)
    seated = ground.make_staff(ground.arena.players[0])
    assert "someone else must decide" in ground.visit(seated, f"/potato/{table_id}/pause/", {})


def test_a_stopped_match_says_why(ground):
    *action, _ = disqualify(ground)
    (room,) = ground.arena.rooms
    ground.begin(room)
    ground.act(*action)
    page = ground.visit(ground.arena.players[0], room.get_absolute_url())
    assert ("was disqualified" in page, "site was down" in page) == (True, False)


class TestClosingAnAccount:
    def test_waits_for_todays_round(self, ground):
        arcade = ground.daily([person(12), Habits(60_000, 0, 1, 0)])
        assert all("Wait until it has paid" in obstacle(player) for player in arcade.players)
        ground.wait((arcade.today.closes_at - ground.clock.now).total_seconds() + 2)
        assert obstacle(arcade.players[1]) is None

    def test_waits_for_a_hold_that_may_pass_a_prize_on(self, ground):
        ground.duel(script(), person())
        assert "waits for a fair play check" in obstacle(ground.arena.players[1])
        ground.decide("released")
        assert obstacle(ground.arena.players[1]) is None
