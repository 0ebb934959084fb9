"""Reorganisations and stolen keys: what stops staking, and what lets it go on."""

from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.db import transaction

from core.refusals import Refusal
from tests.contracts.economy import KEYS
from tests.factories import PlayerFactory
from tests.wallet.pots import POT, claimable, lose, on_chain, stake, win, win_back
from wallet.amounts import UNIT
from wallet.bridge import indexer
from wallet.ledger import books, staking
from wallet.ledger.books import FEES
from wallet.models import Batch, Bridge, Kind, Outgoing, Transfer

pytestmark = pytest.mark.django_db(transaction=True)  # Staff are alerted on commit.
HOUSE = KEYS.author


@pytest.fixture(autouse=True)
def staff(db):
    return PlayerFactory(is_staff=True)


def mine(bank, blocks):
    bank.economy.rpc("anvil_mine", blocks)


def reconcile(*arguments):
    output = StringIO()
    call_command("reconcile", *arguments, stdout=output)
    return output.getvalue()


def assert_halted(bank, player, cause):
    bank.settle(1)
    assert cause in Bridge.get_solo().halted
    with pytest.raises(Refusal, match="Staking is stopped"):
        stake(bank, player)


def test_a_purchase_orphaned_within_the_confirmations_is_never_spendable(open_bank, mailoutbox):
    bank = open_bank(confirmations=3)
    mine(bank, 3)
    bank.economy.give_tokens(KEYS.first, 5 * UNIT)
    bank.economy.send(bank.economy.token.approve(bank.economy.at.game, 5 * UNIT), KEYS.first)
    with bank.economy.restored():
        bank.economy.send(bank.economy.game.buy(5 * UNIT), KEYS.first)
        mine(bank, 2)
        bank.index()
        assert bank.units(KEYS.first) == 0
    bank.economy.send(bank.economy.game.buy(2 * UNIT), KEYS.first)
    mine(bank, 3)
    bank.index()
    assert (bank.units(KEYS.first), Bridge.get_solo().halted, mailoutbox) == (2 * UNIT, "", [])
    bank.assert_audit_passes()


def test_a_batch_orphaned_within_the_confirmations_is_sent_again(bank, settings):
    win_back(bank, bank.player(tickets=5), 2)
    mine(bank, 3)
    settings.CONFIRMATIONS = 3
    with bank.economy.restored():
        bank.settle()
        assert (claimable(bank, KEYS.first), Batch.objects.get().status) == (2 * UNIT, "signed")
    bank.settle()
    mine(bank, 3)
    bank.settle(1)
    assert (claimable(bank, KEYS.first), Batch.objects.get().status) == (2 * UNIT, "released")
    assert not Outgoing.objects.get().is_open


@pytest.mark.postgresql
def test_a_deep_reorganisation_halts_until_the_house_covers_what_was_played(bank, staff, mailoutbox):
    economy, winner = bank.economy, bank.player(KEYS.second, 1)
    with economy.restored():
        orphan = bank.player(KEYS.first, 10)
        lose(bank, orphan, 3)
        win(bank, winner, 3)
        open_stake = stake(bank, orphan, 5)
    mine(bank, 6)
    assert_halted(bank, winner, "fif reconcile")
    assert [(mail.subject, mail.to) for mail in mailoutbox] == [
        ("[Find it First] Staking has stopped", [staff.email])
    ]

    with pytest.raises(CommandError, match="are at stake"):
        reconcile("--apply")
    with transaction.atomic():
        staking.close_stake(open_stake, spent_units=0, into=POT, now=bank.clock.now)
    transfers = Transfer.objects.count()
    assert f"{KEYS.first.address} loses 10 tickets.\nThe payer covers a shortfall of 3." in reconcile()
    with pytest.raises(CommandError, match="short by 3"):
        reconcile("--apply", "--payer", HOUSE.address)
    assert (Transfer.objects.count(), bool(Bridge.get_solo().halted)) == (transfers, True)

    economy.give_tickets(HOUSE, 4 * UNIT)
    assert "Staking has resumed" in reconcile("--apply", "--payer", HOUSE.address)
    bank.assert_audit_passes()
    bank.settle()
    assert (bank.units(KEYS.first), on_chain(bank, HOUSE), claimable(bank, KEYS.second)) == (
        0,
        UNIT,
        3 * UNIT,
    )
    assert stake(bank, winner).units == UNIT


def test_a_purchase_that_was_taken_back_is_credited_when_it_is_mined_after_all(bank):
    economy, player = bank.economy, bank.player()
    economy.give_tokens(KEYS.first, 5 * UNIT)
    economy.send(economy.token.approve(economy.at.game, 5 * UNIT), KEYS.first)
    purchase = KEYS.first.sign_transaction(
        economy.chain.prepare(economy.game.buy(5 * UNIT), KEYS.first.address)
    )
    with economy.restored():
        economy.chain.wait_for(economy.chain.eth.send_raw_transaction(purchase.raw_transaction))
        bank.index()
    mine(bank, 1)
    assert_halted(bank, player, "no longer has block")
    reconcile("--apply")
    assert (bank.units(KEYS.first), bank.units(KEYS.first, Kind.TOKENS)) == (0, 5 * UNIT)
    economy.chain.wait_for(economy.chain.eth.send_raw_transaction(purchase.raw_transaction))
    bank.index()
    assert bank.units(KEYS.first) == 5 * UNIT


def test_batches_orphaned_by_a_deep_reorganisation_are_sent_again_and_pay_once(bank):
    player = bank.player(tickets=9)
    with bank.economy.restored():
        for _ in range(2):
            win_back(bank, player, 2)
            bank.settle(1)
    mine(bank, 2)
    assert_halted(bank, player, "no longer has block")
    with pytest.raises(CommandError, match="has not confirmed 2"):
        reconcile()
    with pytest.raises(CommandError, match="Sent 2"):
        reconcile("--apply")
    bank.let_mine()
    reconcile("--apply")
    bank.settle()
    assert (claimable(bank, KEYS.first), on_chain(bank, KEYS.first)) == (4 * UNIT, 5 * UNIT)


def test_an_orphaned_batch_that_now_reverts_is_owed_again(bank):
    economy, player = bank.economy, bank.player(tickets=9)
    with economy.restored():
        win_back(bank, player, 2)
        bank.settle(1)
    economy.send(economy.game.pause(), KEYS.guardian)
    assert_halted(bank, player, "no longer has block")
    with pytest.raises(CommandError, match="Sent 1"):
        reconcile("--apply")
    bank.let_mine()
    economy.send(economy.game.unpause(), KEYS.guardian)
    reconcile("--apply")
    assert bank.units(KEYS.first, Kind.REWARDS) == 2 * UNIT
    bank.settle()
    assert (claimable(bank, KEYS.first), on_chain(bank, KEYS.first)) == (2 * UNIT, 7 * UNIT)


def test_a_foreign_batch_halts_until_it_is_struck(open_bank, mailoutbox):
    bank = open_bank(batch_delay_s=3600)
    economy, victim = bank.economy, bank.player(tickets=5)
    win_back(bank, victim, 2)
    stolen = economy.settle([(KEYS.first.address, 5 * UNIT)], [(KEYS.stranger.address, 5 * UNIT, 1, 1)])
    assert_halted(bank, victim, "fif guardian strike 1")
    (mail,) = mailoutbox
    assert ("Batch 1 was not sent by this site" in mail.body, Outgoing.objects.exists()) == (True, False)
    with pytest.raises(CommandError, match="Strike it first"):
        reconcile("--apply")
    economy.send(economy.game.strike(stolen), KEYS.guardian)
    bank.settle(1)
    assert stake(bank, victim, 3).units == on_chain(bank, KEYS.first) == 3 * UNIT
    bank.assert_audit_passes()


def test_after_a_foreign_batch_that_paid_out_the_house_refills_the_pot(bank):
    economy, victim = bank.economy, bank.player(tickets=10)
    lose(bank, victim, 4)
    bank.settle(1)
    economy.settle([(KEYS.first.address, 5 * UNIT)], [(KEYS.stranger.address, 9 * UNIT, 1, 1)])
    assert_halted(bank, victim, "It has paid out")
    economy.give_tickets(HOUSE, 4 * UNIT)
    report = reconcile("--apply", "--payer", HOUSE.address)
    assert f"{KEYS.first.address} loses 5 tickets." in report
    win(bank, victim, 4)
    bank.settle()
    assert (bank.units(KEYS.first), claimable(bank, KEYS.first), Bridge.get_solo().halted) == (
        UNIT,
        4 * UNIT,
        "",
    )
    assert Batch.objects.get(foreign=True).status == "accepted"


def test_tickets_that_a_foreign_batch_burnt_for_nobody_go_to_the_fees(bank):
    victim = bank.player(tickets=10)
    bank.economy.settle([(KEYS.first.address, 3 * UNIT)])
    assert_halted(bank, victim, "It has paid out")
    assert "The fees take a surplus of 3." in reconcile("--apply")
    assert (bank.units(KEYS.first), books.balance(FEES)) == (7 * UNIT, 3 * UNIT)


def test_a_log_that_the_ledger_cannot_book_halts_until_staff_reconcile(bank, mailoutbox):
    economy, player = bank.economy, bank.player(tickets=1)
    economy.give_tokens(KEYS.second, UNIT)
    head = economy.chain.eth.get_block("latest")
    Bridge.note(indexed_block=head["number"], indexed_hash=head["hash"].to_0x_hex())  # The mint is missed.
    economy.send(economy.token.transfer(KEYS.first.address, UNIT), KEYS.second)
    indexer.follow(bank.deployment, now=bank.clock.now)
    assert "cannot book" in mailoutbox[0].body
    with pytest.raises(Refusal, match="Staking is stopped"):
        stake(bank, player)
    reconcile("--apply")
    assert bank.units(KEYS.first, Kind.TOKENS) == stake(bank, player).units == UNIT


def test_the_ledger_is_not_corrected_to_a_node_that_is_only_behind(bank):
    with bank.economy.restored():
        player = bank.player(tickets=5)
    bank.index()
    bank.stay_up(minutes=5)
    assert_halted(bank, player, "far behind")
    with pytest.raises(CommandError, match="may only be behind"):
        reconcile("--apply")
    assert bank.units(KEYS.first) == 5 * UNIT
    mine(bank, 5)
    reconcile("--apply")
    assert bank.units(KEYS.first) == 0


def test_a_site_that_is_not_halted_is_not_reconciled(bank):
    with pytest.raises(CommandError, match="not halted"):
        reconcile("--apply")
