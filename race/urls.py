from django.urls import path

from race import views
from race.collection.actions import coins
from race.collection.actions import items as item_actions
from race.collection.actions import wizards as wizard_actions
from race.collection.pages import items, own, tokens, wizards
from race.collection.pages.acting import act

WIZARD, ITEM = "race/wizards/<int:token_id>/", "race/items/<int:item_id>/"
TRAITS = "<int:is_spell>-<int:kind>-<int:affinity>-<int:strength>-<int:level>-<int:look>"
ACTIONS = {
    "mint_wizard": ("race/wizards/mint/", wizard_actions.Mint),
    "sell_wizard": (f"{WIZARD}sell/", wizard_actions.Sell),
    "keep_wizard": (f"{WIZARD}keep/", wizard_actions.Keep),
    "buy_wizard": (f"{WIZARD}buy/", wizard_actions.Buy),
    "send_wizard": (f"{WIZARD}send/", wizard_actions.Send),
    "mint_item": (f"{ITEM}mint/", item_actions.Mint),
    "hand_back_item": (f"{ITEM}hand-back/", item_actions.HandBack),
    "send_item": (f"{ITEM}send/", item_actions.Send),
    "withdraw_mw": ("race/mw/withdraw/", coins.Withdraw),
    "deposit_mw": ("race/mw/deposit/", coins.Deposit),
}

urlpatterns = [
    path("race/", views.race_page, name="race"),
    path("race/collection/", own.collection, name="collection"),
    path("race/summon/", own.summon, name="summon"),
    path("race/draws/<uuid:draw_id>.json", own.draw_record, name="draw_record"),
    path("race/wizards/", wizards.gallery, name="wizards"),
    path(WIZARD, wizards.wizard_page, name="wizard"),
    path(f"chain/{WIZARD}equip/", wizards.equip, name="equip"),
    path("race/market/", items.market_page, name="market"),
    path(ITEM, items.item_page, name="item"),
    path(f"{ITEM}upgrade/", items.upgrade_page, name="upgrade_preview"),
    path(f"{ITEM}upgrade/confirm/", items.upgrade, name="upgrade"),
    path(f"{ITEM}offer/", items.offer, name="offer_item"),
    path(f"{ITEM}keep/", items.withdraw_offer, name="keep_item"),
    path(f"{ITEM}buy/", items.buy, name="buy_item"),
    path(
        "race/art/wizards/<int:kind>-<int:look>-<int:level>.svg", tokens.wizard_picture, name="wizard_picture"
    ),
    path(f"race/art/items/{TRAITS}.svg", tokens.item_picture, name="item_picture"),
    # The contracts have these two addresses.
    path("race/tokens/wizards/<int:token_id>", tokens.wizard_metadata),
    path("race/tokens/items/<int:token_id>", tokens.item_metadata),
    *(
        path(f"chain/{route}", act, {"action": action}, name=name)
        for name, (route, action) in ACTIONS.items()
    ),
]
