import pytest
from django.core.management import CommandError, call_command

from race.collection import signing
from tests.collection.conftest import ADA, BEN, SIGNER
from tests.contracts.economy import KEYS, refused
from wallet.amounts import UNIT

NO_TRAITS, BROOM = (False, 0, 0, 0, 0, 0), (False, 0, 0, 50, 3, 7)


def signed(
    cove, number=1, amount=UNIT, traits=NO_TRAITS, *, key=SIGNER, holder=ADA, chain_id=None, lasts_s=60
):
    fields = (number, cove.economy.now() + lasts_s, amount, 0, traits)
    chain_id = chain_id or cove.economy.chain.identity.chain_id
    signature = signing.sign(key, chain_id, cove.installed["issuer"].address, holder.address, fields)
    return cove.issuer.redeem(fields, signature)


@pytest.mark.parametrize("version", [1, 2])
def test_a_wizards_price_is_split_like_every_fee(open_cove, version):
    cove = open_cove(version)
    author, treasury, fund = cove.economy.fee_takers
    with cove.economy.gains(cove.economy.token, ADA, author, treasury, fund) as gained:
        wizard = cove.wizard(kind=3)
    # With no shareholders, the Treasury passes its part on to the Fund.
    assert gained == [-5 * UNIT, 1_219_512, 0, 3_780_488]
    assert (wizard.token_id, wizard.kind, wizard.owner) == (1, 3, ADA.address)
    assert [(item.is_spell, item.level) for item in wizard.slots] == [(False, 1), (True, 1), (True, 1)]
    cove.give(ADA, 2)
    cove.redeem(cove.voucher(amount=2))
    cove.bank.assert_audit_passes()


def test_there_is_no_ten_thousandth_wizard_and_no_sixth_kind(open_cove):
    cove = open_cove()
    economy, address = cove.economy, cove.installed["wizards"].address
    with refused("NoSuchKind"):
        economy.send(cove.wizards.mint(5), ADA)
    for _ in range(3):
        economy.send(cove.wizards.mint(0), ADA)
    slot = next(at for at in range(20) if int.from_bytes(economy.chain.eth.get_storage_at(address, at)) == 3)
    economy.rpc("anvil_setStorageAt", address, hex(slot), f"0x{9998:064x}")
    economy.send(cove.wizards.mint(0), BEN)
    assert economy.read(cove.wizards.ownerOf(9999)) == BEN.address
    with economy.gains(economy.token, ADA) as gained, refused("SoldOut"):
        economy.send(cove.wizards.mint(0), ADA)
    assert gained == [0]


def test_a_wizard_sells_once_at_its_asking_price_less_the_royalty(cove):
    economy, buying = cove.economy, cove.wizards.buy(cove.wizard().token_id, 1, 10 * UNIT)
    with refused("OnlyHolder"):
        economy.send(cove.wizards.offer(1, 1), BEN)
    for price in (11 * UNIT, 0, 10 * UNIT):
        economy.send(cove.wizards.offer(1, price), ADA)
        with refused("OfferChanged"):
            economy.send(buying, BEN)
    buying = cove.wizards.buy(1, 3, 10 * UNIT)
    with economy.gains(economy.token, ADA, BEN, KEYS.author) as gained:
        economy.send(buying, BEN)
    assert gained == [9_800_000, -10 * UNIT, 200_000]
    with refused("OfferChanged"):
        economy.send(buying, KEYS.third)


def test_a_voucher_works_once_for_one_address_on_one_chain_until_its_deadline(open_cove):
    cove = open_cove()
    for error, call, key in [
        ("VoucherInvalid", signed(cove), BEN),
        ("VoucherInvalid", signed(cove, chain_id=1), ADA),
        ("VoucherInvalid", signed(cove, key=KEYS.operator), ADA),
        ("VoucherExpired", signed(cove, lasts_s=-1), ADA),
        ("NoSuchItem", signed(cove, amount=0, traits=(False, 0, 0, 101, 1, 7)), ADA),
        ("OnlyIssuer", cove.mw.issue(ADA.address, 1), ADA),
        ("OnlyIssuer", cove.items.issue(ADA.address, 1, BROOM), ADA),
    ]:
        with refused(error):
            cove.economy.send(call, key)
    cove.economy.send(call := signed(cove), ADA)
    with refused("VoucherUsed"):
        cove.economy.send(call, ADA)
    assert cove.economy.balances(cove.mw, ADA, BEN) == [UNIT, 0]


def test_a_stolen_signer_is_held_to_the_daily_cap_until_the_guardian_replaces_it(
    open_cove, monkeypatch, capsys
):
    def guardian(*arguments, key=KEYS.guardian):
        monkeypatch.setenv("FIF_GUARDIAN_KEY", key.key.hex())
        call_command("collection", *arguments)

    cove = open_cove()
    send = cove.economy.send
    cove.economy.wait(86_400 - cove.economy.now() % 86_400)
    send(signed(cove, 1, 100_000 * UNIT), ADA)
    with refused("DailyCapReached"):
        send(signed(cove, 2, 1), ADA)
    cove.economy.wait(86_400)
    send(signed(cove, 2, 1), ADA)
    with pytest.raises(CommandError, match="not the guardian's"):
        guardian("pause", key=SIGNER)
    guardian("pause")
    assert "Vouchers and minting are stopped." in capsys.readouterr().out
    for error, call in [("EnforcedPause", signed(cove, 3)), ("MintingStopped", cove.wizards.mint(0))]:
        with refused(error):
            send(call, ADA)
    send(cove.mw.deposit(1), ADA)
    guardian("replace-signer", KEYS.stranger.address)
    guardian("unpause")
    with refused("VoucherInvalid"):
        send(signed(cove, 3), ADA)
    send(signed(cove, 3, key=KEYS.stranger), ADA)


def test_a_pause_of_the_game_stops_vouchers_and_a_wind_down_stops_minting(open_cove):
    cove = open_cove()
    send, game = cove.economy.send, cove.economy.game
    send(game.pause(), KEYS.watcher)
    with refused("EnforcedPause"):
        send(signed(cove), ADA)
    send(game.unpause(), KEYS.guardian)
    send(game.windDown(), KEYS.guardian)
    send(signed(cove), ADA)
    with refused("MintingStopped"):
        send(cove.wizards.mint(0), ADA)


def test_tokens_have_what_marketplaces_look_for(cove, client):
    read, wizard = cove.economy.read, cove.wizard(kind=4)
    token_id = cove.redeem(cove.voucher(item=wizard.slots[1]))
    for contract, number, trait in [
        (cove.wizards, 1, "Witch"),
        (cove.items, token_id, wizard.slots[1].kind_name),
    ]:
        assert all(
            read(contract.supportsInterface(each))
            for each in ("0x80ac58cd", "0x5b5e139f", "0x49064906", "0x2a55205a")
        )
        assert read(contract.royaltyInfo(number, 1000)) == [KEYS.author.address, 20]
        metadata = client.get(read(contract.tokenURI(number)).removeprefix("https://play.example.com")).json()
        assert {"trait_type": "Kind", "value": trait} in metadata["attributes"]
        assert client.get(metadata["image"])["Content-Type"] == "image/svg+xml"
        assert client.get(metadata["external_url"]).status_code == 200
    assert tuple(read(cove.items.traitsOf(token_id))) == wizard.slots[1].traits
    cove.send(cove.items.handBack(token_id), ADA)
    assert client.get(f"/race/tokens/items/{token_id}").status_code == 404


def test_the_operator_tells_marketplaces_of_a_new_wizard(cove):
    wizard = cove.wizard()
    cove.bank.settle(1)
    cove.index()
    wizard.refresh_from_db()
    assert not wizard.is_unannounced
    told = cove.installed["wizards"].events.MetadataUpdate.get_logs(from_block=0)
    assert [log["args"]["_tokenId"] for log in told] == [1]
