import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.db import connection, transaction
from django.db.models import F
from eth_abi import encode
from eth_utils import keccak

from game.highscore.models import Entry
from ops.audit import run_audit
from tests.contracts.economy import KEYS
from tests.servers import free_port
from tests.wallet.pots import POT, lose, stake, win
from wallet.amounts import UNIT
from wallet.ledger import books
from wallet.ledger.books import BACKING, TICKET_SUPPLY, TOKEN_SUPPLY, Name, Posting
from wallet.models import Account, Bridge, Kind, Reason, Reward, Stake


def fif_audit(*arguments):
    output = StringIO()
    try:
        call_command("audit", *arguments, stdout=output)
    except CommandError as error:
        return error.returncode, output.getvalue()
    return 0, output.getvalue()


@pytest.fixture
def busy(open_bank):
    """A bank with free tickets, an open stake, a pot and an unsettled reward."""
    bank = open_bank()
    player = bank.player(tickets=10)
    stake(bank, player, 2)
    lose(bank, player, 3)
    win(bank, player, 1)
    return bank


def breached(bank):
    return " | ".join(check.name for check in run_audit(bank.deployment) if not check.ok)


@pytest.mark.postgresql
@pytest.mark.django_db(transaction=True)
def test_a_corrupted_balance_fails_the_audit(busy):
    status, text = fif_audit()
    assert (status, "BREACH" in text) == (0, False)
    Account.objects.filter(kind=Kind.TICKETS).update(balance=F("balance") + 1)
    status, text = fif_audit()
    assert status == 1
    assert f"tickets {KEYS.first.address} holds 5.000001, but its transfers come to 5." in text
    status, text = fif_audit("--json")
    report = json.loads(text)
    assert (status, report["ok"], report["checks"][0]["figures"]["sum_units"]) == (1, False, 1)


def test_an_audit_without_a_node_neither_passes_nor_reports_a_breach(busy, settings):
    settings.CHAIN_URL = f"http://127.0.0.1:{free_port()}"
    status, text = fif_audit("--json")
    assert (status, json.loads(text)["ok"]) == (2, False)
    Stake.objects.update(spent_units=0)
    assert fif_audit()[0] == 1


@pytest.mark.django_db
def test_an_audit_without_a_ledger_cannot_tell():
    assert fif_audit() == (2, "")


def invent(source, target):
    return lambda bank: books.post(Posting("invented", source, target, 1, Reason.SENT), now=bank.clock.now)


def overdraw(bank):
    with connection.cursor() as cursor:
        cursor.execute("PRAGMA ignore_check_constraints = ON")
        Account.objects.filter(kind=Kind.POT).update(balance=-1)
        cursor.execute("PRAGMA ignore_check_constraints = OFF")


def finish_without_closing(bank):
    bank.start(Stake.objects.first().player)
    Entry.objects.update(outcome="lost")


def test_each_fault_in_the_database_is_found(busy):
    holder = KEYS.first.address
    faults = {
        "Escrow holds the open stakes": lambda _: Stake.objects.update(spent_units=0),
        "Unsettled rewards are in the ledger": lambda _: Reward.objects.update(unsettled_units=0),
        "A finished game's escrow is empty": finish_without_closing,
        "the same tickets": invent(Name(Kind.TICKETS, holder), Name(Kind.TICKETS, KEYS.second.address)),
        "the same tokens": invent(TOKEN_SUPPLY, Name(Kind.TOKENS, holder)),
        "equal the tickets spent": invent(BACKING, POT),
        "is not halted": lambda _: Bridge.note(halted="A foreign batch."),
        "block is on the chain": lambda _: Bridge.note(indexed_hash="0x12"),
        "has not begun": lambda _: Bridge.note(indexed_block=None),
    }
    if connection.vendor == "sqlite":
        faults["No balance is below zero"] = overdraw
    for name, commit in faults.items():
        with transaction.atomic():
            commit(busy)
            assert name in breached(busy)
            transaction.set_rollback(True)
    assert breached(busy) == ""


def test_a_purchase_that_the_indexer_missed_is_found(busy):
    busy.economy.give_tickets(KEYS.second, UNIT)
    head = busy.economy.chain.eth.get_block("latest")
    Bridge.note(indexed_block=head["number"], indexed_hash=head["hash"].to_0x_hex())
    assert "the same tickets" in breached(busy)
    assert books.balance(TICKET_SUPPLY) == -10 * UNIT


def test_money_missing_from_the_contracts_is_found(busy):
    economy = busy.economy
    economy.give_shares(KEYS.second, 1)
    economy.donate(economy.at.treasury, UNIT)
    economy.send(economy.treasury.collect(), KEYS.stranger)

    def overwrite(coin, holder, units):
        slot = keccak(encode(["address", "uint256"], [holder, 0]))  # OpenZeppelin's balances come first.
        economy.rpc("anvil_setStorageAt", coin, f"0x{slot.hex()}", f"0x{units:064x}")

    overwrite(economy.at.token, economy.at.game, 10 * UNIT - 1)
    overwrite(economy.at.reserve, economy.at.token, 0)
    overwrite(economy.at.treasury, KEYS.second.address, 2)
    economy.rpc("evm_mine")
    busy.index()
    found = breached(busy)
    assert "The Game's tokens cover" in found
    assert "The reserve covers" in found
    assert "Dividends paid and owed" in found
