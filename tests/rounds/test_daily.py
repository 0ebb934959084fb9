from datetime import UTC, datetime, time, timedelta
from uuid import uuid4
from zoneinfo import ZoneInfo

import pytest

from core.refusals import Refusal
from engine.fairplay.models import Hold
from engine.models import Engagement, Prize, Result
from engine.outages.heartbeat import beat
from engine.review.deciding import decide
from engine.runs import log
from game.rules import KEY
from game.rules.bot import Habits
from rounds import days, plays, standings
from rounds.models import Entry, Play, Round, RoundSettings
from tests.clock import work
from tests.contracts.economy import KEYS
from tests.game.playing import moves_until, store
from wallet.amounts import UNIT
from wallet.ledger import books
from wallet.models import Claim, Kind


def prizes():
    return list(Prize.objects.order_by("pk").values_list("player", "units"))


@pytest.mark.postgresql
@pytest.mark.parametrize(("percent", "shares"), [(0, [5, 3, 2]), (50, [2.5, 1.5, 1])])
def test_the_pot_is_shared_and_reaches_the_winners_wallets_without_a_click(arcade_on_chain, percent, shares):
    arcade = arcade_on_chain
    RoundSettings.objects.create(id=1, service_percent=percent)
    for player, (tickets, total) in enumerate([(2, 500), (3, 300), (5, 200)]):
        entry = arcade.buy_plays(player, tickets)
        assert entry.plays_left == 10 * tickets
        Entry.objects.filter(pk=entry.pk).update(total=total, reached_at=arcade.now)
    RoundSettings.objects.update(service_percent=7)
    units = [int(share * UNIT) for share in shares]
    assert [line.units for line in standings.of(arcade.today, None).lines] == units
    arcade.wait_until(datetime(2030, 1, 1, 23, 55, tzinfo=UTC))
    assert (books.balance(books.FEES), arcade.today.service_percent) == (percent * UNIT // 10, 7)
    arcade.bank.settle(5)
    tokens = [arcade.bank.units(key, Kind.TOKENS) for key in (KEYS.first, KEYS.second, KEYS.third)]
    assert (tokens, arcade.tickets) == ([each * 918 // 1000 for each in units], ["8", "7", "5"])


def test_plays_add_up_and_an_equal_total_goes_to_whoever_reached_it_first(arcade):
    for player in range(3):
        arcade.buy_plays(player)
    for player in (2, 1, 0, 0):
        arcade.play(player)
    ranking = [
        (arcade.players.index(each.player), each.total, each.plays_left) for each in arcade.today.ranking
    ]
    assert ranking == [(0, 1_610_000, 8), (2, 805_000, 9), (1, 805_000, 9)]


def test_a_play_has_one_life_and_ends_after_sixty_seconds(arcade):
    arcade.buy_plays(0)
    run = arcade.begin_play(0)
    for _ in range(4):
        arcade.bank.stay_up(seconds=11)
        arcade.bank.move(run, "find")
    ends_ms = min(60_000, log.read(run).state.current.deadline_ms)
    arcade.wait(100)
    result = Result.objects.get()
    assert (run.loadout["lives"], result.finds, result.ended_at) == (1, 4, run.game.instant(ends_ms))
    assert (Entry.objects.get().total, Engagement.objects.count()) == (result.score, 0)


def test_a_double_click_buys_once_and_uses_one_play(arcade):
    player, once = arcade.players[0], uuid4()
    for _ in range(2):
        days.buy(
            game_key=KEY, number=arcade.today.number, player=player, tickets=1, once=once, now=arcade.now
        )
        plays.begin(game_key=KEY, player=player, run_id=uuid4(), now=arcade.now)
    assert (arcade.tickets[0], Entry.objects.get().plays_left) == ("9", 9)


def test_a_play_counts_for_the_round_in_which_it_began_and_unused_ones_lapse(arcade):
    first = arcade.buy_plays(0).round
    arcade.wait_until(first.closes_at - timedelta(seconds=1))
    run = arcade.begin_play(0)
    arcade.wait()
    arcade.buy_plays(1, 4)
    assert prizes() == []
    arcade.bank.move(run, "find")
    arcade.bank.move(run, "quit")
    arcade.wait()
    assert (prizes(), standings.pot_units(arcade.today)) == ([(arcade.players[0].pk, UNIT)], 4 * UNIT)
    with pytest.raises(Refusal, match="no plays left"):
        arcade.begin_play(0)


def test_a_pot_that_nobody_scored_for_goes_to_the_next_rounds_winner(arcade):
    arcade.wait_until(arcade.buy_plays(0, 3).round.closes_at)
    arcade.buy_plays(1)
    arcade.play(1)
    arcade.wait_until(arcade.today.closes_at)
    assert prizes() == [(arcade.players[1].pk, 4 * UNIT)]


@pytest.mark.postgresql
def test_a_round_closes_once_after_days_of_downtime_and_unused_plays_are_kept(arcade):
    arcade.buy_plays(0)
    arcade.play(0)
    arcade.clock.move(days=2, hours=3)
    for _ in range(3):
        work(arcade.clock)
        beat(now=arcade.now)
    assert prizes() == [(arcade.players[0].pk, UNIT)]
    assert [(day.closes_at.day, bool(day.paid_at)) for day in Round.objects.order_by("pk")] == [
        (1, True),
        (3, False),
    ]
    assert arcade.today.entries.get().plays_left == 9


def test_a_round_closes_once_on_the_night_when_its_time_comes_twice(arcade, settings):
    settings.TIME_ZONE = "America/Santiago"
    arcade.bank.stay_up(days=95, hours=12)
    closes_at = arcade.buy_plays(0).round.closes_at
    local = [(closes_at + timedelta(hours=n)).astimezone(ZoneInfo(settings.TIME_ZONE)).time() for n in (0, 1)]
    assert local == [time(23, 55)] * 2
    arcade.play(0)
    for minutes in (-1, 0, 30, 60, 90):
        arcade.wait_until(closes_at + timedelta(minutes=minutes))
    assert (len(prizes()), Round.objects.count(), arcade.today.closes_at - closes_at) == (
        1,
        2,
        timedelta(hours=25),
    )


def test_a_play_comes_back_after_a_long_outage_or_if_it_never_started(arcade):
    arcade.buy_plays(0)
    run = arcade.begin_play(0)
    arcade.bank.move(run, "find")
    arcade.clock.move(seconds=121)
    beat(now=arcade.now)
    arcade.wait()
    plays.begin(game_key=KEY, player=arcade.players[0], run_id=uuid4(), now=arcade.now)
    arcade.wait(62)
    assert list(Play.objects.order_by("ended_at").values_list("outcome", flat=True)) == ["void", "unplayed"]
    assert Entry.objects.values_list("plays_left", "total").get() == (10, 0)


def test_a_play_goes_on_after_a_short_outage_and_loses_no_time(arcade):
    arcade.buy_plays(0)
    run = arcade.begin_play(0)
    arcade.wait(1)
    arcade.go_down(120)
    arcade.wait(15 + 1)
    run.game.refresh_from_db()
    for kind in ("find", "quit"):
        arcade.bank.move(run, kind)
    arcade.wait()
    assert Play.objects.get().outcome == "counted"
    assert Entry.objects.values_list("plays_left", "total").get() == (9, 805_000)


def test_buying_after_the_close_is_refused_and_costs_nothing(arcade, client):
    client.force_login(arcade.players[0])
    assert "lapse when this round ends" in client.get("/daily/").text
    arcade.bank.stay_up(hours=23, minutes=55)
    refused = client.post("/daily/1/buy/", {"tickets": " 2 ", "once": uuid4()})
    assert (refused.status_code, arcade.tickets[0]) == (400, "10")
    assert "That round has closed" in refused.text
    assert 'action="/daily/2/buy/"' in refused.text
    assert client.post("/daily/2/buy/", {"tickets": "11", "once": uuid4()}).status_code == 400
    assert client.post("/daily/2/buy/", {"tickets": " 2 ", "once": uuid4()}).status_code == 302
    assert arcade.tickets[0] == "8"


def test_only_staff_close_a_round_early_and_its_pages_then_show_the_payout(arcade, client, admin_client):
    first = arcade.buy_plays(0).round
    run = arcade.play(0)
    client.force_login(arcade.players[0])
    assert client.post("/daily/1/close/").status_code == 403
    for _ in range(2):
        admin_client.post(
            "/admin/rounds/round/", {"action": "close_now", "_selected_action": first.pk, "confirmed": "yes"}
        )
    arcade.wait()
    assert arcade.today.number == 2
    assert "0.92" in client.get("/daily/1/").text
    assert arcade.players[0].username in client.get("/daily/rounds/").text
    assert run.get_absolute_url() in client.get("/daily/plays/").text
    assert "8,050" in client.get(run.get_absolute_url()).text
    assert client.get(f"/daily/{10**30}/").status_code == 404


def test_a_scripts_share_is_held_and_voiding_it_pays_the_next_without_a_click(arcade, admin_user):
    for player in (0, 1):
        arcade.buy_plays(player)
    run = arcade.begin_play(0)
    arcade.bank.stay_up(seconds=20)
    store(run, *moves_until(log.read(run).state, Habits(100, 0, 0, 0, last_level=24), "script", 20_000))
    arcade.wait()
    arcade.play(1)
    arcade.wait_until(arcade.today.closes_at)
    hold = Hold.objects.get()
    assert (hold.player, hold.prize.status, hold.prize.reward.held) == (arcade.players[0], "held", True)

    decide(hold_id=hold.pk, status="void", staff=admin_user, why="A script.", now=arcade.now)
    heir = Prize.objects.get(status="won")
    assert (heir.player, heir.units, heir.reward.unsettled_units) == (arcade.players[1], 2 * UNIT, 2 * UNIT)
    assert Claim.objects.get(reward=heir.reward).due_at == arcade.now


def test_a_full_site_puts_a_play_off_without_using_it_but_not_as_the_round_ends(arcade, settings):
    closes_at = arcade.buy_plays(0).round.closes_at
    settings.MOST_LIVE_RUNS = 0
    arcade.wait_until(closes_at - timedelta(minutes=15, seconds=1))
    with pytest.raises(Refusal, match="Nothing was charged or used up"):
        arcade.begin_play(0)
    assert (Entry.objects.get().plays_left, Engagement.objects.count()) == (10, 0)
    arcade.wait(1)
    assert arcade.begin_play(0).daily_play.entry.plays_left == 9
