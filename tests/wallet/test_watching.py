"""A stolen key with nobody awake, an idle site, and the end of a deployment."""

import io
import json
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

import pytest
from django.core.management import CommandError, call_command
from django.urls import reverse
from pytest_django.asserts import assertContains, assertNotContains

from core import deadlines
from core.refusals import Refusal
from tests.clock import work
from tests.contracts.economy import KEYS, refused
from tests.servers import free_port
from tests.wallet.pots import claimable, lose, on_chain, stake, win_back
from tests.wallet.visitors import Visitor
from wallet import refunds
from wallet.amounts import UNIT
from wallet.bridge import claims
from wallet.bridge.history import History
from wallet.chain.parameters import DAY_S, HOUR_S
from wallet.models import Bridge, Kind, Outgoing, Wallet

PLAYER, THIEF = KEYS.first.address, KEYS.stranger.address


@pytest.fixture
def bank(open_bank, settings):
    settings.WATCHER_KEY = KEYS.watcher.key.hex()
    return open_bank(batch_delay_s=HOUR_S)


def guardian(bank, *arguments, key=KEYS.guardian):
    where = [f"--url=http://{bank.economy.chain.host}", f"--deployment={bank.deployment.launcher}"]
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("FIF_WATCHER_KEY" if arguments[0] == "watch" else "FIF_GUARDIAN_KEY", key.key.hex())
        call_command("guardian", *where, *arguments, stdout=(output := io.StringIO()))
    return output.getvalue()


def is_paused(bank):
    bank.let_mine()
    return bank.economy.read(bank.economy.game.paused())


def sleep_through(bank, minutes):
    """Only the site's own chores run."""
    deadlines.start_chores(now=bank.clock.now)
    for _ in range(minutes):
        bank.clock.move(minutes=1)
        bank.economy.wait(60)
        work(bank.clock, "wallet.index_chain", "wallet.watch_batches")
        bank.let_mine()


def steal(bank, tickets=10):
    return bank.economy.settle([(PLAYER, tickets * UNIT)], [(THIEF, tickets * UNIT, 1, 0)])


def test_with_a_stolen_key_and_nobody_awake_the_site_pauses_before_anything_is_paid(bank):
    bank.player(tickets=500)
    theft = steal(bank)
    sleep_through(bank, 3)
    bank.economy.wait(2 * DAY_S)
    with refused("EnforcedPause"):
        bank.economy.send(bank.economy.game.release(theft), KEYS.stranger)
    assert claimable(bank, KEYS.stranger) == 0

    for action in (["strike", "1"], ["replace-operator", KEYS.second.address], ["unpause"]):
        guardian(bank, *action)
    sleep_through(bank, 3)
    assert (is_paused(bank), on_chain(bank, KEYS.first)) == (False, 500 * UNIT)
    bank.assert_audit_passes()


def test_the_watcher_leaves_the_sites_own_batches_and_a_pause_that_the_guardian_ended(bank):
    win_back(bank, bank.player(tickets=500), 5)
    bank.settle()
    sleep_through(bank, 2)
    assert not is_paused(bank)
    steal(bank)
    sleep_through(bank, 4)
    guardian(bank, "unpause")
    sleep_through(bank, 2)
    assert not is_paused(bank)


@pytest.fixture
def served(client):
    """Serves what the site says of its first batches just now, and returns that address."""
    answers = {}

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.end_headers()
            self.wfile.write(json.dumps(answers[self.path]).encode())

        def log_message(self, *arguments):
            pass

    def serve():
        answers.update(
            {path: client.get(path).json() for path in (f"/wallet/batches/{n}.json" for n in (1, 2))}
        )
        return f"http://127.0.0.1:{server.server_port}/"

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield serve
        server.shutdown()


def test_another_machine_pauses_for_a_batch_that_the_site_did_not_send(bank, served):
    win_back(bank, bank.player(tickets=500), 5)
    bank.settle()
    assert guardian(bank, "watch", served(), "--once", key=KEYS.watcher) == ""
    steal(bank)
    with pytest.raises(CommandError, match="could not pause"):
        guardian(bank, "watch", served(), "--once", key=KEYS.second)
    assert not is_paused(bank)
    assert "Batch 2 is not the site's" in guardian(bank, "watch", served(), "--once", key=KEYS.watcher)
    assert is_paused(bank)


def test_it_also_pauses_for_batches_over_its_limit_that_the_site_vouches_for(bank, served):
    win_back(bank, bank.player(tickets=500), 5)
    bank.settle()
    guardian(bank, "replace-watcher", "--outside", KEYS.second.address)
    assert guardian(bank, "watch", served(), "--once", "--max=5", key=KEYS.second) == ""
    win_back(bank, Wallet.objects.get().player, 1)
    bank.settle()
    assert "more than --max" in guardian(bank, "watch", served(), "--once", "--max=5", key=KEYS.second)
    with pytest.raises(CommandError, match="would let them pay out"):
        guardian(bank, "wind-down", "--yes")


def test_it_gives_a_silent_site_half_of_the_delay(bank):
    bank.player(tickets=500)
    steal(bank)
    silent = f"http://127.0.0.1:{free_port()}"
    assert guardian(bank, "watch", silent, "--once", key=KEYS.watcher) == ""
    bank.economy.wait(HOUR_S // 2)
    assert "does not answer" in guardian(bank, "watch", silent, "--once", key=KEYS.watcher)
    assert is_paused(bank)


def test_an_idle_site_keeps_its_deployment_alive_with_a_transaction_a_month(bank):
    for _ in range(10):
        bank.economy.wait(16 * DAY_S)
        bank.stay_up(days=16)
        bank.settle()
    assert Outgoing.objects.count() == 5
    with pytest.raises(CommandError, match="silent for 90 days"):
        guardian(bank, "wind-down", "--yes", key=KEYS.stranger)


def test_after_a_wind_down_a_player_turns_tickets_into_tokens_and_the_books_hold(bank):
    player = bank.player(tickets=100)
    visitor = Visitor(bank, KEYS.first, player)
    assertContains(visitor.client.get(reverse("wallet_refund")), "only if the site closes")
    win_back(bank, player, 10)
    lose(bank, player, 3)
    bank.settle()
    stake(bank, player, 7)
    with pytest.raises(CommandError, match="cannot be undone"):
        guardian(bank, "wind-down")
    guardian(bank, "wind-down", "--yes")
    bank.settle()
    with pytest.raises(Refusal):
        stake(bank, player)
    assertContains(visitor.client.get(reverse("wallet")), "closed for good")

    visitor.do("wallet_refund")
    assert (bank.units(KEYS.first), bank.units(KEYS.first, Kind.TOKENS)) == (0, 87 * UNIT)
    assert "Tickets turned into tokens" in visitor.client.get(reverse("wallet_history")).text
    with pytest.raises(CommandError, match="still in its delay"):
        guardian(bank, "release", key=KEYS.stranger)
    bank.economy.wait(HOUR_S)
    assert "The Fund got the pots, 3" in guardian(bank, "release", key=KEYS.stranger)
    bank.index()
    visitor.do("wallet_claim")
    assert bank.economy.balances(bank.economy.token, bank.economy.at.game) == [0]
    bank.assert_audit_passes()


def test_a_site_on_version_1_keeps_settling_and_tells_its_staff(open_bank, admin_client):
    bank = open_bank(version=1)
    bank.economy.wait(40 * DAY_S)
    win_back(bank, bank.player(tickets=10), 5)
    bank.settle()
    assert (claimable(bank, KEYS.first), Outgoing.objects.count()) == (5 * UNIT, 1)
    bank.assert_audit_passes()
    assertContains(
        admin_client.get(reverse("admin:fifsite_overview_changelist")), "version 1 of the contracts"
    )
    assert "Watcher" not in guardian(bank, "status")
    with pytest.raises(CommandError, match="version 1"):
        guardian(bank, "wind-down", "--yes")


def test_a_site_on_version_2_has_no_such_notice(bank, admin_client):
    assertNotContains(admin_client.get(reverse("admin:fifsite_overview_changelist")), "version 1")
    assert f"Watcher: {KEYS.watcher.address}" in guardian(bank, "status")


def test_a_wound_down_site_still_releases_its_batches_and_refunds_a_banned_player(bank):
    win_back(bank, player := bank.player(tickets=100), 20)
    bank.settle()
    guardian(bank, "wind-down", "--yes")
    bank.index()
    player.is_active = False
    player.save()
    bank.economy.wait(HOUR_S)
    refunds.pay_out_banned(now=bank.clock.now)
    bank.settle(rounds=6)
    assert bank.units(KEYS.first, Kind.TOKENS) == 80 * UNIT + 18_360_000
    bank.assert_audit_passes()


def test_reconciling_sees_a_wind_down_and_needs_nobody_to_buy_tickets(bank):
    player = bank.player(tickets=100)
    lose(bank, player, 5)
    stake(bank, player, 7)
    Bridge.note(halted="A reorganisation.")
    guardian(bank, "wind-down", "--yes")
    guardian(bank, "refund", PLAYER)
    call_command("reconcile", "--apply", stdout=io.StringIO())
    assert (Bridge.get_solo().wound_down, Bridge.get_solo().halted) == (True, "")
    assert (bank.units(KEYS.first), bank.units(KEYS.first, Kind.TOKENS)) == (0, 100 * UNIT)
    bank.assert_audit_passes()


def test_a_batch_that_a_pause_refuses_holds_up_no_claim(open_bank):
    bank, keys = open_bank(), (KEYS.first, KEYS.second)
    players = [bank.player(key, tickets=10) for key in keys]
    rewards = [win_back(bank, player, 5) for player in players]
    bank.settle()
    lose(bank, players[0], 1)
    guardian(bank, "pause")
    for reward in rewards:
        claims.order(reward.pk, now=bank.clock.now)
    bank.settle(rounds=4)
    assert [bank.units(key, Kind.TOKENS) for key in keys] == [4_590_000] * 2
    assert "EnforcedPause" in Bridge.get_solo().settlement_problem


def test_a_closing_site_takes_no_stake_and_settles_what_was_won(open_bank, settings):
    bank = open_bank()
    win_back(bank, player := bank.player(tickets=10), 5)
    settings.CLOSING = True
    with pytest.raises(Refusal):
        stake(bank, player)
    bank.settle()
    assert claimable(bank, KEYS.first) == 5 * UNIT
    assertContains(Visitor(bank, KEYS.first, player).client.get(reverse("wallet")), "is closing")


def test_a_large_batch_keeps_its_date_when_the_history_is_read_again(open_bank):
    bank = open_bank(batch_delay_s=HOUR_S, large_batch_delay_s=DAY_S)
    bank.player(tickets=10)
    steal(bank)
    (history := History(bank.deployment)).read_to(bank.economy.chain.eth.block_number)
    batch = history.batches[1]
    assert (batch.created_at.timestamp(), batch.release_at.timestamp()) == (
        bank.economy.now(),
        bank.economy.now() + DAY_S,
    )
