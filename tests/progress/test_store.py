from uuid import uuid4

import pytest

from players import limits
from progress import inventory
from progress.catalogue import ITEMS
from progress.milestones import MILESTONES
from progress.models import Kit, Purchase
from tests.contracts.economy import KEYS
from wallet.amounts import UNIT
from wallet.ledger import books


@pytest.fixture
def buyer(client, bank):
    buyer = bank.player(tickets=4)
    client.force_login(buyer)
    return buyer


def buy(client, key, once=None):
    return client.post(f"/store/{key}/", {"once": once or uuid4()})


@pytest.mark.postgresql
def test_a_purchase_sent_twice_is_charged_once_and_its_tickets_become_fees(client, bank, buyer):
    once = uuid4()
    assert [buy(client, "hints-5", once).status_code for _ in range(2)] == [302, 302]
    assert (Kit.objects.get().hints, bank.units(KEYS.first), books.balance(books.FEES)) == (5, 3 * UNIT, UNIT)
    bank.settle()
    assert books.balance(books.FEES) == 0


def test_a_cosmetic_is_worn_at_once_and_sold_only_once(client, bank, buyer):
    assert "Buy it" in client.get("/store/card_back-sweets/").text
    buy(client, "card_back-sweets")
    page = client.get("/store/card_back-sweets/").text
    assert ("Buy it" in page, "You own this already" in page) == (False, True)
    assert 'data-back="sweets"' in client.get("/help/tutorial/").text
    assert "You own that already" in buy(client, "card_back-sweets").text
    assert bank.units(KEYS.first) == 2 * UNIT
    client.post("/accounts/looks/", {"card_back": ""})
    assert 'data-back=""' in client.get("/help/tutorial/").text


def test_a_refused_purchase_says_why_and_costs_nothing(client, bank, buyer, clock):
    assert "You need 5 and have 4" in buy(client, "frame-rainbow").text
    limits.set_daily_limit([limits.subject_of(buyer)], 2, now=clock.now)
    assert "limit of 2 tickets" in buy(client, "boosts-10").text
    assert [buy(client, key).status_code for key in ("frame-gold", "boosts-1", "pony")] == [404] * 3
    client.logout()
    assert "takes an account and a wallet" in buy(client, "hints-5").text
    assert (bank.units(KEYS.first), Purchase.objects.count(), Kit.objects.count()) == (4 * UNIT, 0, 0)


def test_high_score_takes_no_power_ups(bank, buyer):
    inventory.give(buyer.pk, boosts=3, hints=3)
    run = bank.play(buyer).run
    assert (run.loadout["boosts"], run.loadout["hints"], Kit.objects.get().boosts) == (0, 0, 3)


def test_a_frame_that_is_not_owned_cannot_be_worn(client, player):
    assert "You do not own that yet" in client.post("/accounts/looks/", {"frame": "gold"}).text
    player.refresh_from_db()
    assert player.frame == ""


def test_an_abandoned_solo_run_gives_its_power_ups_to_the_next(client, player):
    inventory.give(player.pk, boosts=2)
    client.post("/solo/")
    client.post("/solo/custom/", {"first_difficulty": 50})
    assert (player.runs.get(is_sealed=False).loadout["boosts"], Kit.objects.get().boosts) == (2, 0)


def test_everything_can_be_had_and_every_cosmetic_has_a_look(settings):
    assert {key for key, item in ITEMS.items() if not item.tickets} <= {
        each.reward_key for each in MILESTONES
    }
    css = (settings.STATICFILES_DIRS[0] / "players/css/players.css").read_text()
    for item in ITEMS.values():
        assert not item.is_cosmetic or f'[data-{item.kind.removeprefix("card_")}="{item.style}"]' in css
