import json

import pytest

from core.refusals import Refusal
from engine import games
from players.models import Player
from progress import exporting
from race import economy
from race.collection import market, summoning, upgrading
from race.models import Item
from tests.collection.conftest import ADA, BEN, CAT, fresh
from tests.fairplay.test_verify import changed, in_python, is_accepted
from wallet.amounts import UNIT
from wallet.models import Attestation, Bridge

pytestmark = pytest.mark.postgresql


def upgrade(cove, item, fuel):
    return upgrading.upgrade(
        address=ADA.address, item_id=item.pk, level=item.level, fuel_id=fuel.pk, now=cove.clock.now
    )


def buy(cove, item, price, key=BEN):
    return market.buy(address=key.address, item_id=item.pk, price_units=price * UNIT, now=cove.clock.now)


def offer(item, price):
    market.offer(address=ADA.address, item_id=item.pk, price_units=price * UNIT)


def test_a_summons_sent_twice_charges_once_and_its_draw_verifies(cove, in_browser_code):
    cove.give(ADA, 19)
    fields = {"address": ADA.address, "wanted": "spell", "player_bytes": b"x" * 16, "now": cove.clock.now}
    draw = summoning.next_draw(ADA.address)
    item = summoning.summon(draw_id=draw.pk, **fields)
    assert summoning.summon(draw_id=draw.pk, **fields) == item
    with pytest.raises(Refusal, match="You need 10 MW and have 9"):
        summoning.summon(draw_id=summoning.next_draw(ADA.address).pk, **fields)
    assert (cove.balance(ADA), Item.objects.count(), Attestation.objects.count()) == (9, 1, 0)

    record = json.loads(fresh(draw).record.text)
    assert record["result"]["items"] == [item.traits._asdict()]
    forged = [
        changed(record, ("result", "items", 0, "strength"), lambda strength: strength + 1),
        changed(record, ("players", 0, "bytes"), lambda _: "00" * 16),
        changed(record, ("wanted", 0), lambda _: "broom"),
    ]
    for answers in (map(in_python, [record, *forged]), in_browser_code([record, *forged])):
        assert list(map(is_accepted, answers)) == [True, False, False, False]


def test_an_upgrade_burns_another_item_once_and_costs_more_each_level(cove):
    broom, first, second = (cove.summon() for _ in range(3))
    cove.give(ADA, 24)
    assert upgrade(cove, broom, first).effect > broom.effect
    with pytest.raises(Refusal, match="level 2 by now"):
        upgrade(cove, broom, second)
    with pytest.raises(Refusal, match="need 20 MW and have 19"):
        upgrade(cove, fresh(broom), second)
    assert [fresh(each).place for each in (first, second)] == ["burnt", "site"]
    Item.objects.filter(pk=broom.pk).update(level=10)
    with pytest.raises(Refusal, match="highest level"):
        upgrade(cove, fresh(broom), second)


def test_nothing_is_burnt_that_is_equipped_listed_racing_minted_or_anothers(cove):
    wizard, target = cove.wizard(), cove.summon(wanted="spell")
    _, racing, equipped = wizard.slots
    listed, leaving, minted = (cove.summon(wanted="spell") for _ in range(3))
    offer(listed, 5)
    cove.voucher(item=leaving)
    cove.redeem(cove.voucher(item=minted))
    cove.equip(wizard, 2, None)
    cove.start(ADA)
    cove.equip(wizard, 1, equipped)
    cove.give(ADA, 5)
    for fuel, words in [
        (equipped, "Take it off first"),
        (listed, "on the market"),
        (racing, "in a race"),
        (leaving, "voucher out"),
        (minted, "Hand it back first"),
        (cove.summon(BEN, "spell"), "not yours"),
        (cove.summon(), "a spell another spell"),
        (target, "a spell another spell"),
    ]:
        with pytest.raises(Refusal, match=words):
            upgrade(cove, target, fuel)
    assert not upgrading.fuel_for(target).exists()
    assert (cove.balance(ADA), fresh(target).level, Item.objects.filter(place="burnt").count()) == (5, 1, 0)


def test_an_item_sells_once_and_only_at_the_price_that_the_buyer_saw(cove):
    item = cove.summon()
    cove.give(BEN, 7), cove.give(CAT, 7)
    offer(item, 8)
    for key, price, words in [(BEN, 8, "need 8 MW"), (ADA, 8, "yours already"), (BEN, 6, "changed to 8 MW")]:
        with pytest.raises(Refusal, match=words):
            buy(cove, item, price, key)
    offer(item, 6)
    assert buy(cove, item, 6).owner == BEN.address
    with pytest.raises(Refusal, match="has been sold"):
        buy(cove, item, 6, CAT)
    assert [cove.balance(key) for key in (ADA, BEN, CAT)] == [6, 1, 7]
    assert "You sold" in cove.players[ADA].notifications.get().text


def test_nothing_is_bought_from_a_banned_player_or_during_a_breach(cove):
    offer(item := cove.summon(), 1)
    cove.give(BEN, 1)
    Bridge.note(breach="Something")
    with pytest.raises(Refusal, match="staff look into a problem"):
        buy(cove, item, 1)
    Bridge.note(breach="")
    Player.objects.filter(pk=cove.players[ADA].pk).update(is_active=False)
    with pytest.raises(Refusal, match="taken off the market"):
        buy(cove, item, 1)


@pytest.mark.parametrize("is_minted", [False, True])
def test_only_an_unminted_broom_goes_with_its_wizard(cove, is_minted):
    wizard = cove.wizard()
    broom, *spells = wizard.slots
    if is_minted:
        cove.redeem(cove.voucher(item=broom))
        assert wizard.slots[0] == broom
    cove.send(cove.wizards.transferFrom(ADA.address, BEN.address, 1), ADA)
    assert fresh(wizard).slots == [None if is_minted else broom, None, None]
    assert [fresh(each).owner for each in (broom, *spells)] == [
        (ADA if is_minted else BEN).address,
        ADA.address,
        ADA.address,
    ]


def test_the_broom_of_a_wizard_for_sale_stays_on_it(cove):
    wizard, other = cove.wizard(), cove.wizard()
    cove.send(cove.wizards.offer(1, UNIT), ADA)
    broom = wizard.slots[0]
    for attempt in (
        lambda: cove.equip(wizard, 0, None),
        lambda: cove.equip(other, 0, broom),
        lambda: cove.voucher(item=broom),
    ):
        with pytest.raises(Refusal, match="Take that offer back"):
            attempt()
    cove.send(cove.wizards.offer(1, 0), ADA)
    cove.equip(other, 0, broom)
    assert (wizard.slots[0], other.slots[0]) == (None, broom)


def test_a_minted_item_works_for_its_holder_and_is_theirs_when_handed_back(cove):
    first, second = cove.wizard(), cove.wizard(BEN)
    token_id = cove.redeem(cove.voucher(item=(broom := first.slots[0])))
    cove.send(cove.items.transferFrom(ADA.address, BEN.address, token_id), ADA)
    cove.equip(second, 0, broom, BEN)
    with pytest.raises(Refusal, match="one slot for a broom"):
        cove.equip(second, 1, broom, BEN)
    cove.send(cove.items.handBack(token_id), BEN)
    assert (first.slots[0], second.slots[0], fresh(broom).place) == (None, broom, "site")
    assert cove.redeem(cove.voucher(BEN, item=broom), BEN) != token_id


def test_every_strength_and_every_spell_can_be_drawn():
    drawn = [economy.drawn(bytes(32), number, "spell") for number in range(1500)]
    assert {each.strength for each in drawn} == set(range(101))
    assert len({(each.kind, each.affinity) for each in drawn}) == 25


def test_a_secret_that_a_backup_may_hold_is_not_used_after_a_start(db):
    draw = summoning.next_draw(ADA.address)
    games.get("race").install()
    assert summoning.next_draw(ADA.address).secret != draw.secret


def test_the_export_of_a_players_data_has_their_items_but_not_their_next_secret(cove):
    item, draw = cove.summon(), summoning.next_draw(ADA.address)
    tables = json.loads("".join(exporting.as_json(cove.players[ADA], now=cove.clock.now)))
    assert [row["look"] for row in tables["race.item"]] == [item.look]
    assert str(draw.pk) in str(tables["race.draw"])
    assert all("secret" not in row for row in tables["race.draw"])
