import pytest
from django.test import Client
from django.urls import reverse

from race.models import Item, Wizard
from tests.collection.conftest import ADA, BEN, fresh
from tests.wallet.visitors import Visitor
from wallet import history
from wallet.models import Operation


def do(cove, key, name, *arguments, **fields):
    """With a browser's wallet."""
    visitor = Visitor(cove.bank, key, cove.players[key])
    assert visitor.client.get(reverse(name, args=arguments)).status_code == 200
    answer = visitor.client.post(reverse(name, args=arguments), fields)
    if answer.status_code == 200:
        return answer.text
    operation = Operation.objects.get(pk=answer.url.split("/")[-2])
    for _ in operation.plan["steps"]:
        visitor.step(operation)
    assert operation.status == "waiting", operation.reason
    cove.index()
    visitor.look(operation)
    return operation.status


def test_every_action_works_from_a_browsers_wallet(cove):
    assert do(cove, ADA, "mint_wizard", kind=1) == "confirmed"
    broom = Wizard.objects.get().slots[0]
    cove.give(ADA, 3)
    for key, name, arguments, fields in [
        (ADA, "mint_item", [broom.pk], {}),
        (ADA, "send_item", [broom.pk], {"to": f" {BEN.address.lower()} "}),
        (BEN, "hand_back_item", [broom.pk], {}),
        (ADA, "sell_wizard", [1], {"price": "3"}),
        (ADA, "keep_wizard", [1], {}),
        (ADA, "send_wizard", [1], {"to": BEN.address}),
        (BEN, "sell_wizard", [1], {"price": "120,5"}),
        (ADA, "buy_wizard", [1], {}),
        (ADA, "withdraw_mw", [], {"amount": "2,5"}),
        (ADA, "deposit_mw", [], {"amount": "1"}),
    ]:
        if name == "buy_wizard":  # It is short of tokens, and has the dollars to mint them.
            cove.economy.send(cove.economy.reserve.faucet(ADA.address), ADA)
        assert do(cove, key, name, *arguments, **fields) == "confirmed", name
    assert (Wizard.objects.get().owner, fresh(broom).owner, cove.balance(ADA)) == (
        ADA.address,
        BEN.address,
        1.5,
    )
    assert "Paid for a wizard" in [entry.label for entry in history.page(ADA.address).entries]


def test_an_action_that_cannot_work_says_why(cove):
    broom = cove.wizard().slots[0]
    for key, name, arguments, fields, words in [
        (BEN, "sell_wizard", [1], {"price": "3"}, "no longer in your wallet"),
        (BEN, "buy_wizard", [1], {}, "has been sold"),
        (BEN, "mint_item", [broom.pk], {}, "not yours"),
        (ADA, "hand_back_item", [broom.pk], {}, "no longer in your wallet"),
        (ADA, "send_wizard", [1], {"to": ADA.address}, "your own address"),
        (ADA, "sell_wizard", [1], {"price": "1,000"}, "thousands or decimals"),
        (ADA, "withdraw_mw", [], {"amount": "1"}, "You need 1 MW and have 0"),
        (ADA, "deposit_mw", [], {"amount": "1"}, "more than the 0 MW"),
        (ADA, "mint_wizard", [], {"kind": "5"}, "valid choice"),
    ]:
        assert words in do(cove, key, name, *arguments, **fields)


def test_the_pages_lead_from_a_summons_to_an_upgrade_and_a_sale(cove, client):
    wizard, buyer = cove.wizard(), Client()
    broom = wizard.slots[0]
    client.force_login(cove.players[ADA]), buyer.force_login(cove.players[BEN])
    cove.give(ADA, 15), cove.give(BEN, 3)
    shown = client.get("/race/collection/").context
    client.post("/race/summon/", {"wanted": "broom", "draw_id": shown["draw_id"], "player_bytes": "ab" * 16})
    new = Item.objects.latest("pk")
    assert client.get(f"/race/draws/{new.draw_id}.json").json()["commitment"] == shown["commitment"]
    assert (
        client.get(f"/race/draws/{client.get('/race/collection/').context['draw_id']}.json").status_code
        == 404
    )
    preview = client.get(reverse("upgrade_preview", args=[broom.pk])).context
    assert list(preview["fuel"]) == [new]
    client.post(reverse("upgrade", args=[broom.pk]), {"level": 1, "fuel_id": new.pk})
    assert fresh(broom).traits == preview["after"].traits

    offering = reverse("offer_item", args=[broom.pk])
    assert "Take it off first" in client.post(offering, {"price_units": "2"}, follow=True).text
    client.post(reverse("equip", args=[1]), {"slot": 0, "item_id": ""})
    assert "as a number" in client.post(offering, {"price_units": "<b>"}, follow=True).text
    client.post(offering, {"price_units": " 2,5 "})
    for page in ("/race/market/", broom.get_absolute_url()):
        assert "2.5 MW" in Client().get(page).text
    buyer.post(reverse("buy_item", args=[broom.pk]), {"price_units": 2_500_000})
    assert (fresh(broom).owner, cove.balance(ADA)) == (BEN.address, 2.5)


def test_a_player_picks_among_their_own_wizards_or_a_loan(cove, client):
    _, second, others = cove.wizard(), cove.wizard(), cove.wizard(BEN)
    client.force_login(cove.players[ADA])
    assert "not in your wallet" in client.post("/race/", {"way": "save", "own": others.token_id}).text
    for token_id, chosen in [(2, second), (0, None)]:
        client.post("/race/", {"way": "save", "own": token_id})
        assert client.get("/race/").context["own_wizard"] == chosen


@pytest.mark.parametrize(
    "path",
    [
        "/race/wizards/1/",
        f"/race/items/{10**30}/",
        f"/race/tokens/items/{2**255}",
        "/race/art/wizards/5-1-1.svg",
        "/race/art/items/1-0-0-101-1-1.svg",
    ],
)
def test_what_does_not_exist_is_not_found(db, client, path):
    assert client.get(path).status_code == 404
