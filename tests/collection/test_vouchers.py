from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.db import transaction

from core.refusals import Refusal
from ops.audit import run_audit
from race.collection import market, signing, vouchers
from race.models import Item, Voucher, Wizard
from tests.collection.conftest import ADA, BEN, SIGNER, fresh
from tests.contracts.economy import KEYS
from tests.factories import PlayerFactory
from wallet.amounts import UNIT
from wallet.chain.client import Chain, ChainError, NodeBehind
from wallet.extensions import installing
from wallet.models import Bridge, Extension


def reconcile(cove):
    for _ in range(8):
        cove.economy.rpc("evm_mine")
    cove.index()
    assert Bridge.get_solo().halted
    call_command("reconcile", "--apply", stdout=StringIO())
    cove.index()


def test_mw_goes_to_the_wallet_and_comes_back_from_any_wallet(cove):
    cove.give(ADA, 10)
    voucher = cove.voucher(amount=4)
    assert cove.voucher(amount=4) == voucher
    cove.redeem(voucher)
    cove.send(cove.mw.transfer(BEN.address, 3 * UNIT), ADA)
    cove.send(cove.mw.deposit(2 * UNIT), BEN)
    assert [cove.balance(ADA), cove.balance(BEN), *cove.economy.balances(cove.mw, ADA, BEN)] == [
        6,
        2,
        UNIT,
        UNIT,
    ]


def test_an_unused_voucher_comes_back_only_once_the_site_has_booked_a_later_block(cove):
    cove.give(ADA, 10)
    item = cove.summon()
    cove.voucher(amount=4), cove.voucher(item=item)
    cove.index()
    cove.pass_deadlines()
    vouchers.return_unused(now=cove.clock.now)
    assert (cove.balance(ADA), fresh(item).place) == (6, "leaving")
    cove.index()
    for _ in range(2):
        vouchers.return_unused(now=cove.clock.now)
    assert (cove.balance(ADA), fresh(item).place) == (10, "site")


def test_nothing_is_tied_up_past_a_limit_or_while_no_voucher_could_be_used(cove, settings):
    cove.give(ADA, 10_001)
    cove.voucher(amount=10_000)
    with pytest.raises(Refusal, match="can withdraw 10000 MW and mint 100 items"):
        cove.voucher(amount=1)
    cove.give(BEN, 1)
    for key, words in [("", "cannot sign"), (KEYS.stranger.key.hex(), "paused for now")]:
        settings.SIGNER_KEY = key
        with pytest.raises(Refusal, match=words):
            cove.voucher(BEN, amount=1)
    assert [cove.balance(ADA), cove.balance(BEN)] == [1, 1]


def test_what_was_withdrawn_after_a_backup_is_not_there_twice_after_its_restore(
    cove, mailoutbox, django_capture_on_commit_callbacks
):
    PlayerFactory(is_staff=True, is_superuser=True)
    cove.give(ADA, 10)
    item = cove.summon()
    with transaction.atomic():
        for voucher in (cove.voucher(amount=4), cove.voucher(item=item)):
            cove.economy.send(vouchers.redeeming(cove.installed, voucher), ADA)
        transaction.set_rollback(True)
    with django_capture_on_commit_callbacks(execute=True):
        cove.index()
    assert (cove.balance(ADA), Item.objects.get().place) == (6, "chain")
    assert [mail.subject for mail in mailoutbox] == ["[Find it First] An unknown voucher was used"]


def test_a_forged_voucher_takes_nobody_elses_item(cove):
    item = cove.summon()
    fields = (7, 2**48 - 1, 0, item.pk, tuple(item.traits))
    signature = signing.sign(
        SIGNER, cove.economy.chain.identity.chain_id, cove.installed["issuer"].address, BEN.address, fields
    )
    cove.send(cove.issuer.redeem(fields, signature), BEN)
    assert (fresh(item).owner, item.place, Voucher.objects.get().item.owner) == (
        ADA.address,
        "site",
        BEN.address,
    )


def test_a_deep_reorganisation_opens_vouchers_again_and_undoes_wizards(cove):
    cove.give(ADA, 10)
    item = cove.summon()
    unused = cove.voucher(amount=4), cove.voucher(item=item)
    with cove.economy.restored():
        wizard = cove.wizard(kind=1)
        for voucher in unused:
            cove.redeem(voucher)
    cove.economy.send(cove.wizards.mint(2), BEN)
    reconcile(cove)
    assert (fresh(wizard).token_id, Wizard.objects.get(token_id=1).owner, fresh(item).place) == (
        None,
        BEN.address,
        "leaving",
    )
    cove.bank.assert_audit_passes()
    cove.redeem(unused[0])
    cove.send(cove.wizards.mint(1), ADA)
    assert (cove.balance(ADA), fresh(wizard).token_id, Item.objects.count()) == (6, 2, 7)


def test_a_deposit_that_was_spent_and_then_undone_is_not_credited_twice(cove):
    cove.give(ADA, 10)
    cove.redeem(cove.voucher(amount=10))
    market.offer(address=BEN.address, item_id=(item := cove.summon(BEN)).pk, price_units=7 * UNIT)
    with cove.economy.restored():
        cove.send(cove.mw.deposit(10 * UNIT), ADA)
        market.buy(address=ADA.address, item_id=item.pk, price_units=7 * UNIT, now=cove.clock.now)
    reconcile(cove)
    assert [cove.balance(ADA), cove.balance(BEN)] == [0, 7]
    cove.bank.assert_audit_passes()
    cove.send(cove.mw.deposit(10 * UNIT), ADA)
    assert cove.balance(ADA) == 3


def test_a_log_that_the_node_leaves_out_is_waited_for(cove, monkeypatch):
    cove.economy.send(cove.wizards.mint(0), ADA)
    cove.bank.index()
    logs = Chain.logs
    with monkeypatch.context() as patch, pytest.raises(NodeBehind, match="do not add up"):  # noqa: PT012
        patch.setattr(
            Chain, "logs", lambda *arguments: list(logs(*arguments))[:-2]
        )  # the transfer, and the fee
        cove.index()
    assert not Wizard.objects.exists()
    cove.bank.stay_up(minutes=5)
    cove.index()
    assert (Wizard.objects.get().owner, Extension.objects.get().is_rereading) == (ADA.address, False)


def test_the_audit_finds_an_item_or_mw_in_the_wrong_place(open_cove):
    cove = open_cove()
    wizard = cove.wizard()
    cove.give(ADA, 1)
    cove.redeem(cove.voucher(item=wizard.slots[0]))
    unused = cove.voucher(amount=1)
    for spoil, name in [
        (lambda: Item.objects.update(place="site"), "Each item is in one place"),
        (lambda: Wizard.objects.update(owner=BEN.address), "The minted wizards"),
        (lambda: Item.objects.update(owner=BEN.address, wizard=None), "The minted items"),
        (lambda: Voucher.objects.filter(pk=unused.pk).update(status="lapsed"), "The MW that is held"),
    ]:
        with transaction.atomic():
            spoil()
            assert any(
                check.name.startswith(name) for check in run_audit(cove.bank.deployment) if not check.ok
            )
            transaction.set_rollback(True)


def test_the_contracts_are_added_with_fif_deploy_and_belong_to_one_deployment(
    bank, settings, monkeypatch, tmp_path
):
    def add(*arguments):
        call_command(
            "deploy",
            "--add=collection",
            f"--record={tmp_path / 'record'}",
            *arguments,
            stdout=(out := StringIO()),
        )
        return out.getvalue().rpartition("FIF_EXTENSIONS=collection=")[2].strip()

    monkeypatch.setenv("FIF_DEPLOYER_KEY", KEYS.deployer.key.hex())
    for arguments, words in [
        ([], "needs --signer"),
        (["--site=https://a.example", f"--signer={KEYS.operator.address}"], "another key"),
    ]:
        with pytest.raises(CommandError, match=words):
            add(*arguments)
    terms = "--site=https://a.example/", f"--signer={SIGNER.address}", "--wizard-price=2,5"
    launcher = add(*terms)
    assert add(*terms) == launcher
    settings.EXTENSIONS = {"collection": bank.deployment.launcher}
    with pytest.raises(ChainError, match="is not a finished collection"):
        installing.bind_named(bank.deployment)
    settings.EXTENSIONS = {"collection": launcher}
    installing.bind_named(bank.deployment)
    installed = installing.find(bank.deployment, "collection")
    assert bank.economy.read(installed["wizards"].functions.price()) == 2_500_000
    assert bank.economy.read(installed["issuer"].functions.site()) == "https://a.example"


def test_a_restore_doubles_neither_a_deposit_that_was_withdrawn_again_nor_an_item_that_had_a_voucher_out(
    cove,
):
    cove.give(ADA, 10)
    cove.redeem(cove.voucher(amount=10))
    cove.voucher(item=(item := cove.summon()))
    with transaction.atomic():
        cove.send(cove.mw.deposit(10 * UNIT), ADA)
        vouchers.lapse(Voucher.objects.get(item=item), now=cove.clock.now)
        for voucher in (cove.voucher(amount=10), cove.voucher(item=item)):
            cove.redeem(voucher)
        transaction.set_rollback(True)
    for _ in range(2):
        cove.index()
        cove.pass_deadlines()
        vouchers.return_unused(now=cove.clock.now)
    assert (cove.balance(ADA), Item.objects.get().place) == (0, "chain")


def test_a_reorganisation_that_undoes_a_round_trip_doubles_nothing(cove):
    cove.give(ADA, 10)
    cove.redeem(cove.voucher(amount=10))
    token_id = cove.redeem(cove.voucher(item=(item := cove.summon())))
    with cove.economy.restored():
        cove.send(cove.mw.deposit(10 * UNIT), ADA)
        cove.send(cove.items.handBack(token_id), ADA)
        for voucher in (cove.voucher(amount=10), cove.voucher(item=item)):
            cove.redeem(voucher)
    reconcile(cove)
    cove.pass_deadlines()
    cove.index()
    vouchers.return_unused(now=cove.clock.now)
    assert (cove.balance(ADA), Item.objects.get().place) == (0, "chain")


def test_a_broom_cannot_be_taken_off_a_wizard_whose_sale_is_not_booked_yet(cove, client):
    broom = cove.wizard().slots[0]
    cove.economy.send(cove.wizards.transferFrom(ADA.address, BEN.address, 1), ADA)
    client.force_login(cove.players[ADA])
    assert "just changed hands" in client.post("/chain/race/wizards/1/equip/", {"slot": 0}, follow=True).text
    with pytest.raises(Refusal, match="just changed hands"):
        cove.voucher(item=broom)
    cove.index()
    assert fresh(broom).owner == BEN.address
