import hashlib
import json
from datetime import timedelta
from uuid import uuid4

import pytest

from core.refusals import Refusal
from engine.models import Result
from engine.outages.heartbeat import beat
from game import rules
from game.highscore.entering import enter
from game.highscore.models import POT, Entry, Table
from game.rules.highscore import standing_record, tickets_opened
from players import limits
from tests.clock import work
from tests.contracts.economy import KEYS
from tests.factories import PlayerFactory
from wallet.amounts import UNIT
from wallet.ledger import books
from wallet.linking import limit_subjects, link
from wallet.models import Stake


def outcome(run):
    return Entry.objects.get(run=run).outcome


@pytest.mark.parametrize(("lives_left", "opened"), [(9, 1), (7, 1), (6, 2), (4, 2), (3, 3), (0, 3)])
def test_the_next_ticket_opens_only_when_three_lives_are_gone(lives_left, opened):
    assert tickets_opened(3, lives_left) == opened


@pytest.mark.parametrize(("days", "record"), [(0, 10_000), (14.9, 10_000), (15, 9_800), (16, 9_604)])
def test_a_record_falls_by_two_percent_a_day_after_two_weeks(days, record):
    assert standing_record(10_000, timedelta(days), safe_days=14, fall_percent=2) == record


@pytest.mark.postgresql
def test_a_pot_of_20_arrives_as_18_36_tokens(bank):
    loser, winner = bank.player(KEYS.first, 20), bank.player(KEYS.second, 5)
    for _ in range(20):
        assert bank.play(loser, finds=1).outcome == "lost"
    entry = bank.play(winner, finds=2, tickets=3)
    assert (entry.outcome, entry.prize_units, entry.opened) == ("won", 20 * UNIT, 1)
    assert (books.balance(POT), bank.units(KEYS.second)) == (UNIT, 4 * UNIT)
    bank.assert_audit_passes()
    bank.settle()
    economy = bank.economy
    economy.send(economy.game.claim(KEYS.second.address), KEYS.second)
    assert economy.read(economy.token.balanceOf(KEYS.second.address)) == 18_360_000
    assert economy.read(economy.badge.records(KEYS.second.address)) == [1, 17_100_00]


def test_an_equal_score_does_not_beat_the_record(bank):
    player = bank.player(tickets=3)
    assert [bank.play(player, finds=finds).outcome for finds in (2, 2, 3)] == ["won", "lost", "won"]
    assert [prize.units for prize in player.prizes.order_by("pk")] == [0, 2 * UNIT]


def test_runs_are_judged_in_the_order_in_which_they_ended(bank):
    early, late = bank.start(bank.player(KEYS.first, 1)), bank.start(bank.player(KEYS.second, 1))
    for _ in range(2):
        bank.stay_up(seconds=2)
        bank.move(early, "find")
        bank.move(late, "find")
    bank.move(late, "quit")
    bank.stay_up(milliseconds=1)
    bank.move(early, "quit")
    bank.judge()
    assert (outcome(late), outcome(early)) == ("won", "lost")


def test_a_run_keeps_the_mark_that_it_began_with_and_an_old_record_falls(bank):
    player = bank.player(tickets=2)
    run = bank.start(player)
    Table.objects.update(opening_mark=1)
    bank.stay_up(seconds=2)
    bank.move(run, "find")
    bank.move(run, "quit")
    bank.judge()
    assert outcome(run) == "lost"
    Table.objects.update(opening_mark=10_000)
    bank.stay_up(days=25)
    assert bank.play(player, finds=1).outcome == "won"


def test_a_board_that_was_never_opened_costs_nothing(bank):
    player = bank.player(tickets=2)
    run = enter(player=player, tickets=2, run_id=uuid4(), now=bank.clock.now)
    bank.stay_up(seconds=61)
    bank.judge()
    bank.judge()
    assert (outcome(run), bank.units(KEYS.first)) == ("unplayed", 2 * UNIT)


@pytest.mark.parametrize(
    ("gap_s", "expected", "left"), [(5, "lost", 1), (120, "lost", 1), (121, "void", 2), (900, "void", 2)]
)
def test_only_a_long_outage_voids_the_run_and_returns_its_tickets(bank, gap_s, expected, left):
    run = bank.start(bank.player(tickets=2))
    bank.stay_up(seconds=1)
    bank.clock.move(seconds=gap_s)
    beat(now=bank.clock.now)
    bank.judge()
    bank.stay_up(seconds=300)
    bank.judge()
    assert (outcome(run), bank.units(KEYS.first)) == (expected, left * UNIT)


def test_a_run_that_a_short_outage_paused_can_still_win(bank):
    run = bank.start(bank.player(tickets=1))
    bank.stay_up(seconds=2)
    bank.move(run, "find")
    bank.clock.move(seconds=120)
    beat(now=bank.clock.now)
    bank.judge()
    bank.stay_up(seconds=15)
    run.game.refresh_from_db()
    bank.move(run, "find")
    bank.move(run, "quit")
    bank.judge()
    assert (outcome(run), Result.objects.get().score) == ("won", 17_100_00)


def test_a_worker_that_outlives_the_web_processes_does_not_count_their_silence_as_a_loss(bank):
    run = bank.start(bank.player(tickets=1))
    bank.clock.move(seconds=300)
    work(bank.clock, "highscore")
    assert outcome(run) == ""
    beat(now=bank.clock.now)
    bank.judge()
    assert (outcome(run), bank.units(KEYS.first)) == ("void", UNIT)


def test_the_record_holds_what_is_needed_to_deal_the_game_again(bank, client):
    player = bank.player(tickets=1)
    running = bank.start(player)
    address = f"/games/{running.game.uid}/record.json"
    assert client.get(address).status_code == 404
    bank.stay_up(seconds=2)
    bank.move(running, "find")
    bank.move(running, "quit")
    bank.judge()
    text = client.get(address).content
    record = json.loads(text)
    (seat,) = record["players"]
    assert hashlib.sha256(bytes.fromhex(record["secret"])).hexdigest() == record["commitment"]
    seed = hashlib.sha256(bytes.fromhex(record["secret"] + seat["bytes"])).digest()
    top, bottom = rules.deal(seed, 8, 0, 0)
    assert top[seat["moves"][0]["top"]] == bottom[seat["moves"][0]["bottom"]]
    assert (record["version"], seat["result"]["score"], record["result"]["outcome"]) == (2, 8050_00, "lost")
    bank.settle()
    (settled,) = bank.deployment.game.events.BatchSettled.get_logs(from_block=0)
    assert settled["args"]["batch"]["recordsHash"] == hashlib.sha256(hashlib.sha256(text).digest()).digest()


class TestTheForm:
    @pytest.fixture
    def send(self, bank, client):
        self.player = bank.player(tickets=3)
        client.force_login(self.player)
        return lambda **fields: client.post("/highscore/", {"once": uuid4(), "tickets": "1"} | fields)

    def test_a_double_click_is_charged_once(self, bank, send):
        once = uuid4()
        assert send(once=once, tickets=" 2.0 ").url == send(once=once, tickets="2").url
        assert bank.units(KEYS.first) == UNIT

    def test_bad_amounts_are_named_and_cost_nothing(self, bank, send):
        for typed, message in {
            "0": "Choose from 1 to 10",
            "11": "Choose from 1 to 10",
            "-1": "cannot be negative",
            "1.5": "whole number",
            "1,000": "may mean thousands or decimals",
            "9" * 30: "too large",
            "two": "whole number",
            "4": "You need 4 and have 3",
        }.items():
            page = send(tickets=typed)
            assert (page.status_code, message in page.text, f'value="{typed}"' in page.text) == (
                400,
                True,
                True,
            )
        assert not Stake.objects.exists()

    def test_a_second_game_is_refused_until_the_first_is_over(self, bank, send):
        run = bank.start(self.player)
        assert "already in a game" in send().text
        bank.move(run, "quit")
        bank.judge()
        assert send().status_code == 302

    def test_age_is_asked_once(self, send, client):
        self.player.adult_since = None
        self.player.save()
        assert "for adults" in send().text
        assert send(adult="on").status_code == 302
        assert "18 or over" not in client.get("/highscore/").text


class TestLimits:
    def test_the_service_itself_wants_an_adult_with_a_wallet(self, bank):
        player = PlayerFactory()
        with pytest.raises(Refusal, match="Connect a wallet"):
            bank.start(player)
        link(player=player, address=KEYS.first.address, now=bank.clock.now)
        with pytest.raises(Refusal, match="18 or over"):
            bank.start(player)

    def test_the_daily_limit_counts_opened_tickets_and_rises_only_after_a_day(self, bank):
        player = bank.player(tickets=9)
        limits.set_daily_limit(limit_subjects(player), 2, now=bank.clock.now)
        bank.play(player, tickets=2)
        bank.play(player)
        limits.set_daily_limit(limit_subjects(player), 5, now=bank.clock.now)
        with pytest.raises(Refusal, match="limit of 2"):
            bank.start(player)
        bank.stay_up(hours=24)
        assert bank.play(player, tickets=5).outcome == "lost"

    def test_an_exclusion_follows_the_wallet_to_a_new_account(self, bank):
        player = bank.player(tickets=2)
        limits.exclude(limit_subjects(player), until=bank.clock.now + timedelta(days=7))
        link(player=player, address=KEYS.second.address, now=bank.clock.now)
        newcomer = bank.player(KEYS.first)
        for each in (player, newcomer):
            with pytest.raises(Refusal, match="on a break"):
                bank.start(each)
        bank.stay_up(days=7)
        assert bank.play(newcomer).outcome == "lost"
