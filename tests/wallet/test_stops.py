"""A paused Game contract and a breach: what they stop, who is told, and how they end."""

from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.db import transaction
from django.urls import reverse

from core.refusals import Refusal
from ops import watchdog
from tests.contracts.economy import KEYS
from tests.factories import PlayerFactory
from tests.wallet.gateway import Gateway, behave
from tests.wallet.pots import claimable, stake, win_back
from wallet.amounts import UNIT
from wallet.ledger import books, staking
from wallet.models import Bridge, Kind, Reason

pytestmark = pytest.mark.django_db


def run(*command):
    output = StringIO()
    call_command(*command, stdout=output)
    return output.getvalue()


def assert_stopped(bank, player):
    with pytest.raises(Refusal) as refused:
        stake(bank, player)
    assert (refused.value.code, staking.is_stopped()) == ("stopped", True)


@transaction.atomic
def forge_a_ticket(bank):
    tickets = books.Name(Kind.TICKETS, KEYS.first.address)
    books.post(books.Posting("forged", books.TICKET_SUPPLY, tickets, UNIT, Reason.BOUGHT), now=bank.clock.now)


def an_hour_later(bank):
    bank.stay_up(hours=1)
    watchdog.audit_if_due(now=bank.clock.now)


@pytest.fixture
def gateway(bank, settings):
    with Gateway(bank.deployment.chain) as gateway:
        settings.CHAIN_URL = gateway.url
        yield gateway
        gateway.shutdown()


def test_a_pause_stops_stakes_before_it_is_confirmed_and_until_it_ends(bank, settings):
    player = bank.player(tickets=5)
    settings.CONFIRMATIONS = 3
    bank.economy.send(bank.economy.game.pause(), KEYS.guardian)
    bank.index()
    assert_stopped(bank, player)
    bank.economy.send(bank.economy.game.unpause(), KEYS.guardian)
    bank.index()
    assert stake(bank, player).units == UNIT


def test_a_breach_stops_stakes_and_settling_until_an_audit_passes(bank, admin_client, mailoutbox):
    PlayerFactory(is_staff=True)
    player = bank.player(tickets=5)
    win_back(bank, player, 2)
    forge_a_ticket(bank)
    an_hour_later(bank)
    an_hour_later(bank)
    bank.settle()
    assert_stopped(bank, player)
    assert claimable(bank, KEYS.first) == 0
    (mail,) = mailoutbox
    assert "stopped until an audit passes" in mail.body
    status = admin_client.get(reverse("admin:wallet_bridge_changelist"))
    assert "stopped until an audit passes" in status.text

    with pytest.raises(CommandError, match="stopped until an audit passes"):
        run("audit")
    assert f"{KEYS.first.address} loses 1 tickets." in run("reconcile", "--apply")
    assert_stopped(bank, player)
    run("audit")
    bank.settle()
    assert (claimable(bank, KEYS.first), stake(bank, player).units) == (2 * UNIT, UNIT)


def test_one_wrong_answer_of_the_node_is_no_breach(bank, gateway, mailoutbox):
    PlayerFactory(is_staff=True)
    bank.player(tickets=5)
    lies = [{"result": f"0x{7:064x}"}]
    total_supply = "0x18160ddd"
    gateway.answer = lambda method, params: (
        lies.pop() if lies and method == "eth_call" and params[0]["data"].startswith(total_supply) else None
    )
    an_hour_later(bank)
    assert (lies, staking.is_stopped(), mailoutbox) == ([], False, [])


def test_an_audit_during_a_halt_leaves_no_stop_behind(open_bank):
    bank = open_bank(batch_delay_s=3600)
    bank.player(tickets=5)
    stolen = bank.economy.settle([(KEYS.first.address, 5 * UNIT)])
    bank.index()
    an_hour_later(bank)
    assert staking.is_stopped()
    bank.economy.send(bank.economy.game.strike(stolen), KEYS.guardian)
    bank.index()
    assert not staking.is_stopped()


def test_two_unreadable_audits_in_a_row_mail_the_staff_once(bank, gateway, mailoutbox):
    PlayerFactory(is_staff=True)
    bank.player(tickets=1)
    mails = []
    for is_down in (True, False, True, True, True):
        gateway.answer = (lambda method, params: 503) if is_down else behave
        an_hour_later(bank)
        mails.append(len(mailoutbox))
    assert (mails, staking.is_stopped()) == ([0, 0, 0, 1, 1], False)
    assert "could not read the chain" in mailoutbox[0].subject


def test_an_unreadable_audit_does_not_end_a_breach(bank, gateway):
    bank.player(tickets=1)
    Bridge.note(breach="The reserve covers the tokens")
    gateway.answer = lambda method, params: 503
    an_hour_later(bank)
    assert staking.is_stopped()
