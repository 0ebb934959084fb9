"""The steps of docs/recovery.md for a database that is older than its chain."""

import re
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from io import StringIO
from uuid import uuid4

import pytest
from django.core.management import CommandError, call_command
from django.db import transaction
from django.utils import timezone

from engine.fairplay.flagging import Suspicion
from engine.fairplay.models import Hold
from engine.models import Entrant, Heartbeat, Payout, Prize
from engine.outages.heartbeat import beat
from engine.review import banning, deciding
from engine.stakes import payouts
from game.cheats.detection import Sign
from game.highscore.models import POT as HIGH_SCORE_POT
from rounds import days
from rounds.models import Entry
from tests.arcade.conftest import Arcade
from tests.contracts.economy import KEYS
from tests.factories import PlayerFactory
from tests.tournaments.conftest import Arena
from tests.wallet.pots import POT, claimable, lose, on_chain, stake, win, win_back
from tournaments import changes, paying
from tournaments.models import Cause
from wallet.amounts import UNIT
from wallet.fees import after_fee
from wallet.ledger import books, staking
from wallet.ledger.books import FEES
from wallet.models import Attestation, Batch, Kind, Reward

pytestmark = [pytest.mark.django_db, pytest.mark.lengthy]
HOUR_S = 3600


@contextmanager
def lost():
    """The backup is made on entering, and restored on leaving. The chain keeps what happens in between."""
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def run(*command):
    output = StringIO()
    call_command(*command, stdout=output)
    return output.getvalue()


def wait(bank, seconds):
    """On the site's clock, and with a block at that time."""
    bank.stay_up(seconds=seconds)
    bank.economy.rpc("evm_mine", int(timezone.now().timestamp()))


def settle_later(bank):
    wait(bank, 60)
    bank.settle()
    wait(bank, 600)


def recover(bank, *answers):
    bank.index()
    assert staking.is_stopped()
    command = ["reconcile", "--restored", *answers]
    preview, report = run(*command), run(*command, "--apply")
    assert preview.splitlines()[1:-1] == report.splitlines()[1:-1]
    assert not staking.is_stopped()
    bank.assert_audit_passes()
    bank.settle()
    return report


def refusal(bank, *answers):
    bank.index()
    with pytest.raises(CommandError) as refused:
        run("reconcile", "--restored", "--apply", *answers)
    assert staking.is_stopped()
    return str(refused.value)


def decide(bank, status):
    hold = Hold.objects.get(status="held")
    deciding.decide(hold_id=hold.pk, status=status, staff=PlayerFactory(), why="Seen.", now=bank.clock.now)


def hold_and_void(bank, player):
    deciding.hold_prize(prize_id=player.prizes.get().pk, staff=PlayerFactory(), now=bank.clock.now)
    decide(bank, "void")


def test_batches_in_their_delay_are_released_and_pay_once(open_bank):
    bank = open_bank(batch_delay_s=HOUR_S)
    player = bank.player(tickets=10)
    win_back(bank, player, 2)
    settle_later(bank)
    reward = win_back(bank, player, 3)
    lose(bank, player, 1, into=FEES)
    with lost():
        settle_later(bank)
    bank.index()
    with pytest.raises(CommandError, match="go on after"):
        run("reconcile", "--restored", "--apply")
    wait(bank, HOUR_S)
    assert f"already paid 3 of the reward {reward.key}" in recover(bank)
    assert (claimable(bank, KEYS.first), on_chain(bank, KEYS.first)) == (5 * UNIT, 4 * UNIT)
    assert (Batch.objects.count(), books.balance(FEES)) == (2, 0)
    assert Attestation.objects.get(record_hash=reward.record_hash).batch.number == 2


def test_the_release_is_booked_only_once_it_is_confirmed(open_bank, settings):
    bank = open_bank(batch_delay_s=HOUR_S)
    win_back(bank, bank.player(tickets=10), 3)
    with lost():
        settle_later(bank)
    wait(bank, HOUR_S)
    settings.CONFIRMATIONS = 2
    bank.index()
    for _ in range(2):
        with pytest.raises(CommandError, match="once that is confirmed"):
            run("reconcile", "--restored", "--apply")
    bank.economy.rpc("anvil_mine", 2)
    recover(bank)
    assert claimable(bank, KEYS.first) == 3 * UNIT


def test_a_paused_game_keeps_an_unknown_batch_for_the_guardian_to_strike(open_bank):
    bank = open_bank(batch_delay_s=HOUR_S)
    bank.player(tickets=5)
    bank.economy.settle([(KEYS.first.address, 5 * UNIT)], [(KEYS.stranger.address, 5 * UNIT, 1, 1)])
    bank.economy.send(bank.economy.game.pause(), KEYS.guardian)
    wait(bank, 2 * HOUR_S)
    bank.index()
    with pytest.raises(CommandError, match="Strike it first"):
        run("reconcile", "--apply")


def test_a_reward_that_was_not_due_is_not_taken_for_a_lost_win(bank):
    player = bank.player(tickets=10)
    lose(bank, player, 2)
    win(bank, player, 2, due_at=datetime(2031, 1, 1, tzinfo=UTC))
    with lost():
        win_back(bank, player, 2)
        settle_later(bank)
    recover(bank)
    assert (Reward.objects.get().unsettled_units, bank.units(KEYS.first)) == (2 * UNIT, 6 * UNIT)


def test_a_reward_is_matched_though_the_chains_clock_lags_behind_the_sites(bank):
    player = bank.player(tickets=10)
    lose(bank, player, 2)
    win(bank, player, 2, due_at=bank.clock.now + timedelta(seconds=300))
    wait(bank, 240)
    bank.stay_up(seconds=60)
    with lost():
        bank.settle()
    recover(bank)
    assert claimable(bank, KEYS.first) == 2 * UNIT


def test_only_the_rest_of_a_reward_that_goes_in_instalments_is_paid(open_bank):
    bank = open_bank(daily_cap_units=4 * UNIT)
    win_back(bank, bank.player(tickets=10), 6)
    with lost():
        settle_later(bank)
    recover(bank)
    wait(bank, 24 * HOUR_S)
    bank.settle()
    assert claimable(bank, KEYS.first) == 6 * UNIT


def test_a_held_reward_that_was_released_and_paid_must_be_released_again(bank):
    player = bank.player(tickets=10)
    lose(bank, player, 2)
    win(bank, player, 2, held=True)
    with lost():
        Reward.objects.update(held=False)
        settle_later(bank)
    bank.index()
    with pytest.raises(CommandError, match="Release its hold"):
        run("reconcile", "--restored", "--apply")
    Reward.objects.update(held=False)
    recover(bank)
    assert claimable(bank, KEYS.first) == 2 * UNIT


def test_a_game_that_was_settled_after_the_backup_and_is_now_void_keeps_its_result(bank):
    loser, winner = bank.player(KEYS.first, 5), bank.player(KEYS.second, 5)
    stakes = [stake(bank, player, 5) for player in (loser, winner)]

    @transaction.atomic
    def end(spent_units):
        for each in stakes:
            staking.close_stake(each, spent_units=spent_units, into=POT, now=bank.clock.now)

    with lost():
        end(5 * UNIT)
        win(bank, winner, 10)
        settle_later(bank)
    end(0)
    recover(bank)
    assert (bank.units(KEYS.first), bank.units(KEYS.second), claimable(bank, KEYS.second)) == (
        0,
        0,
        10 * UNIT,
    )


@pytest.mark.parametrize("was_under_way", [False, True])
def test_a_high_score_pot_that_was_won_after_the_backup_is_not_paid_again(bank, was_under_way):
    bank.play(bank.player(tickets=1))
    winner = bank.player(KEYS.second, 1)
    if was_under_way:
        run = bank.start(winner)
        for move in ("find", "find", "quit"):
            bank.stay_up(seconds=2)
            bank.move(run, move)
    with lost():
        bank.judge() if was_under_way else bank.play(winner, finds=2)
        settle_later(bank)
        won, pot = claimable(bank, KEYS.second), books.balance(HIGH_SCORE_POT)
    bank.judge()
    recover(bank)
    assert (claimable(bank, KEYS.second), books.balance(HIGH_SCORE_POT)) == (won, pot)
    assert won == UNIT


def test_a_daily_round_that_went_another_way_after_the_backup_is_not_paid_again(bank):
    arcade = Arcade(bank, [bank.player(key, 10) for key in (KEYS.first, KEYS.second)])

    def score(player, tickets):
        Entry.objects.filter(pk=arcade.buy_plays(player, tickets).pk).update(total=100, reached_at=arcade.now)

    score(0, 9)
    with lost():
        score(1, 1)
        arcade.wait_until(arcade.today.closes_at)
        settle_later(bank)
        bank.settle(4)
    arcade.wait()
    recover(bank)
    bank.settle(4)
    assert [bank.units(key, Kind.TOKENS) for key in (KEYS.first, KEYS.second)] == [4_590_000] * 2
    assert (claimable(bank, KEYS.first), arcade.tickets) == (0, ["1", "9"])


def test_a_daily_share_that_was_still_held_is_still_owed(bank):
    arcade = Arcade(bank, [bank.player(key, 10) for key in (KEYS.first, KEYS.second)])
    for player in range(2):
        Entry.objects.filter(pk=arcade.buy_plays(player, 10).pk).update(total=100, reached_at=arcade.now)
    banning.ban(arcade.players[0], lambda: "So that the share is held.")
    with lost():
        arcade.wait_until(arcade.today.closes_at)
        settle_later(bank)
        bank.settle(4)
    arcade.wait()
    recover(bank)
    hold_id = Hold.objects.get().pk
    deciding.decide(hold_id=hold_id, status="released", staff=PlayerFactory(), why="Seen.", now=arcade.now)
    settle_later(bank)
    bank.settle(4)
    assert [bank.units(key, Kind.TOKENS) for key in (KEYS.first, KEYS.second)] == [9_180_000] * 2


def test_a_tournament_that_was_played_after_the_backup_is_not_played_again(bank):
    arena = Arena(bank.clock)
    event = arena.create()
    win_back(bank, bank.player(tickets=2), 2)
    with lost():
        wait(bank, 120)
        settle_later(bank)
    bank.index()
    with pytest.raises(CommandError, match=r"Cup.*Cancel it"):
        run("reconcile", "--restored", "--apply")
    arena.wait()  # Nobody subscribed, so its timer cancels it.
    event.refresh_from_db()
    assert event.ended_at
    recover(bank)


class TestAHoldThatWasDecidedAfterTheBackup:
    @pytest.fixture
    def players(self, bank):
        return [bank.player(key, 10) for key in (KEYS.first, KEYS.second)]

    @transaction.atomic
    def held(self, bank, players, *, whole):
        """Each has staked 2 in a contest, whose winner is flagged. It holds the prize, or the whole."""
        now, flagged = bank.clock.now, Suspicion(players[0], [], [Sign("Too fast.", True)])
        payout = Payout(
            key="cup",
            mode="tournament",
            contest=f"event:pictures:{uuid4()}",
            pot_label=POT.label,
            units=4 * UNIT,
        )
        payout.rule, payout.record_hash, payout.claimable_at = "winners", "ab" * 32, now
        ranking = [
            Entrant(player=player, address=player.wallet.address, place=place)
            for place, player in enumerate(players, 1)
        ]
        stakes = [stake(bank, player, 2) for player in players]
        payouts.begin(payout, ranking, stakes=stakes, holds=[flagged] if whole else [], now=now)
        if not whole:
            deciding.hold_prize(prize_id=Prize.objects.get().pk, staff=PlayerFactory(), now=now)

    @pytest.mark.parametrize(
        ("whole", "status", "won"),
        [(True, "released", [4, 0]), (True, "void", [0, 4]), (False, "void", [0, 4])],
    )
    def test_is_decided_again_first_and_pays_once(self, bank, players, whole, status, won):
        lose(bank, players[0], 4, into=HIGH_SCORE_POT)
        self.held(bank, players, whole=whole)
        with lost():
            decide(bank, status)
            settle_later(bank)
        bank.index()
        with pytest.raises(CommandError, match="Decide it in the admin"):
            run("reconcile", "--restored", "--apply")
        decide(bank, status)
        recover(bank)
        assert [claimable(bank, key) // UNIT for key in (KEYS.first, KEYS.second)] == won
        assert (bank.units(KEYS.first), bank.units(KEYS.second)) == (4 * UNIT, 8 * UNIT)
        assert books.balance(HIGH_SCORE_POT) == 4 * UNIT

    def test_one_that_the_lost_batches_did_not_touch_stays_open(self, bank, players):
        self.held(bank, players, whole=True)
        win_back(bank, bank.player(KEYS.stranger, 2), 2)
        with lost():
            settle_later(bank)
        recover(bank)
        assert Hold.objects.get().is_open


class TestAContestThatTheLostSiteMayHavePaidToOthers:
    """Staff do not repeat what they decided after the backup. The High Score pot must not make up for it."""

    @pytest.fixture
    def players(self, bank):
        third = bank.player(KEYS.third, 20)
        lose(bank, third, 19, into=HIGH_SCORE_POT)
        self.backed_run = bank.play(third).run
        return [bank.player(key, 10) for key in (KEYS.first, KEYS.second)]

    @transaction.atomic
    def won(self, bank, players, mode="duel", claimable_in_s=0):
        """Each has staked 2, and the first has won."""
        payout = Payout(
            key="cup", mode=mode, contest=f"event:pictures:{uuid4()}", pot_label=POT.label, units=4 * UNIT
        )
        payout.rule, payout.record_hash = "bets" if mode == "pool" else "winners", "ab" * 32
        payout.claimable_at = bank.clock.now + timedelta(seconds=claimable_in_s)
        ranking = [
            Entrant(player=player, address=player.wallet.address, place=place, weight=2)
            for player, place in zip(players, [1, None if mode == "pool" else 2], strict=True)
        ]
        ranking[0].run_ids = [str(self.backed_run.pk)] if mode == "pool" else []
        payouts.begin(payout, ranking, stakes=[stake(bank, each, 2) for each in players], now=bank.clock.now)

    def daily(self, bank, players):
        arcade = Arcade(bank, players)
        for player in range(2):
            Entry.objects.filter(pk=arcade.buy_plays(player, 10).pk).update(total=100, reached_at=arcade.now)
        return arcade

    def assert_paid(self, bank, units):
        settle_later(bank)
        bank.settle(4)
        keys = KEYS.first, KEYS.second
        assert [bank.units(key, Kind.TOKENS) + after_fee(claimable(bank, key)) for key in keys] == [
            after_fee(each * UNIT) for each in units
        ]
        assert books.balance(HIGH_SCORE_POT) == 20 * UNIT

    @pytest.mark.parametrize("repeats_the_void", [False, True])
    def test_a_daily_share_that_was_voided(self, bank, players, repeats_the_void):
        arcade = self.daily(bank, players)
        banning.ban(players[0], lambda: "So that the share is held.")
        with lost():
            arcade.wait_until(arcade.today.closes_at)
            decide(bank, "void")
            settle_later(bank)
            bank.settle(4)
        arcade.wait()
        assert f"20 to {players[1]}" in refusal(bank)
        assert "Release its hold" in refusal(bank, "--paid", "daily:1")
        decide(bank, "void" if repeats_the_void else "released")
        recover(bank)
        self.assert_paid(bank, [0, 20])

    def test_a_daily_round_that_was_closed_early(self, bank, players):
        arcade = self.daily(bank, players)
        with lost():
            wait(bank, 60)
            days.close_now(round_id=arcade.today.pk, now=arcade.now)
            arcade.wait()
            hold_and_void(bank, players[0])
            settle_later(bank)
            bank.settle(4)
        assert "daily:1" in refusal(bank)
        assert "Close it in the admin" in refusal(bank, "--paid", "daily:1")
        days.close_now(round_id=arcade.today.pk, now=arcade.now)
        arcade.wait()
        recover(bank, "--paid", "daily:1")
        self.assert_paid(bank, [0, 20])

    @pytest.mark.parametrize("mode", ["duel", "tournament", "pool"])
    def test_a_prize_that_was_held_and_voided(self, bank, players, mode):
        self.won(bank, players, mode)
        with lost():
            hold_and_void(bank, players[0])
            settle_later(bank)
        assert re.search(f"cup .*/tournaments/.*4 to {players[1]}", refusal(bank))
        recover(bank, "--paid", "cup")
        self.assert_paid(bank, [0, 4])

    def test_a_high_score_pot_that_passed_to_a_run_that_is_lost(self, bank, players):
        bank.play(players[0], finds=2)
        key = Payout.objects.get().key
        with lost():
            hold_and_void(bank, players[0])
            bank.play(players[1], finds=2)
            settle_later(bank)
        assert key in refusal(bank)
        recover(bank, "--paid", key)
        assert [claimable(bank, key) for key in (KEYS.first, KEYS.second)] == [0, 21 * UNIT]
        assert books.balance(HIGH_SCORE_POT) == UNIT

    def test_is_still_paid_if_staff_say_that_the_payment_was_another_games(self, bank, players):
        self.won(bank, players)
        deciding.hold_prize(prize_id=Prize.objects.get().pk, staff=PlayerFactory(), now=bank.clock.now)
        with lost():
            win_back(bank, players[1], 3)
            settle_later(bank)
        assert "cap is not in doubt" in refusal(bank, "--owed", "cap")
        assert "both" in refusal(bank, "--owed", "cup", "--paid", "cup")
        recover(bank, "--owed", "cup")
        decide(bank, "released")
        self.assert_paid(bank, [4, 3])

    @pytest.mark.parametrize("is_due", [False, True])
    def test_is_not_in_doubt_if_it_was_not_due_or_none_of_its_players_was_paid(self, bank, players, is_due):
        self.won(bank, players, claimable_in_s=0 if is_due else HOUR_S)
        deciding.hold_prize(prize_id=Prize.objects.get().pk, staff=PlayerFactory(), now=bank.clock.now)
        winner = bank.player(KEYS.stranger, 3) if is_due else players[1]
        with lost():
            win_back(bank, winner, 3)
            settle_later(bank)
        recover(bank)
        assert Reward.objects.get().unsettled_units == 4 * UNIT

    def test_a_game_that_the_restored_site_has_yet_to_end_comes_first(self, bank, players):
        run = bank.start(players[0])
        for move in ("find", "find", "quit"):
            bank.stay_up(seconds=2)
            bank.move(run, move)
        with lost():
            bank.judge()
            settle_later(bank)
        assert "still at stake" in refusal(bank)
        bank.judge()
        recover(bank)
        assert (claimable(bank, KEYS.first), books.balance(HIGH_SCORE_POT)) == (20 * UNIT, UNIT)

    def test_an_event_whose_start_the_outage_has_moved_is_not_played_again(self, bank, players):
        arena = Arena(bank.clock)
        event = arena.create()
        for player in players:
            arena.subscribe(event, player)
        with lost():
            wait(bank, 120)
            win_back(bank, players[0], 2)
            settle_later(bank)
        Heartbeat.objects.update(last_at=bank.clock.now - timedelta(seconds=780))
        beat(now=bank.clock.now)
        arena.wait()
        event.refresh_from_db()
        assert event.starts_at > bank.clock.now
        assert re.search("Cup.*Cancel it", refusal(bank))
        with transaction.atomic():
            paying.call_off(event, Cause.OUTAGE, now=bank.clock.now)
            changes.save(event, due_at=bank.clock.now)
        arena.wait()
        recover(bank)


def test_a_second_restore_matches_nothing_twice(bank):
    player = bank.player(tickets=10)
    for _ in range(2):
        win_back(bank, player, 2)
        win_back(bank, player, 2)
        with lost():
            Reward.objects.filter(pk=Reward.objects.latest("pk").pk).update(held=True)
            settle_later(bank)
        recover(bank)
    assert (claimable(bank, KEYS.first), on_chain(bank, KEYS.first)) == (8 * UNIT, 2 * UNIT)
