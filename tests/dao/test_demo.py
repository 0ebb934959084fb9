import pytest
from pytest_django.asserts import assertContains

from dao import demo
from dao.models import Holder, Proposal, Vote
from engine.models import Bot
from tests.contracts.economy import KEYS
from wallet.amounts import UNIT
from wallet.models import Wallet
from wallet.practice import wallets

DAY_S = 24 * 3600


@pytest.fixture
def bots(dao, monkeypatch):
    """Two bots, of which one has won. They sign with the tests' keys, since this is no practice chain."""
    keys = {dao.player(key): key for key in (KEYS.first, KEYS.second)}
    Bot.objects.bulk_create(Bot(player=player, strength="easy") for player in keys)
    Wallet.objects.update(is_practice=True)
    monkeypatch.setattr(wallets, "key_of", keys.get)
    monkeypatch.setattr(wallets, "send", lambda _, bot, call: dao.economy.send(call, keys[bot]))
    monkeypatch.setattr(wallets, "give_tokens", lambda _, address, units: dao.economy.donate(address, units))
    dao.claim(KEYS.first, 2000)


@pytest.mark.usefixtures("bots")
def test_bots_keep_a_proposal_open_and_refuse_a_greedy_one(dao, client):
    def rounds(count, *, after_s):
        dao.economy.wait(after_s)
        dao.follow()
        for _ in range(count):
            demo.keep_alive(now=dao.bank.clock.now)
        dao.run_errands()
        return list(Proposal.objects.order_by("number").values_list("state", flat=True))

    assert rounds(4, after_s=1) == ["pending"]
    assert sorted(Holder.objects.values_list("shares", flat=True)) == [12, 25]
    dao.claim(KEYS.third, 200)
    dao.grant(KEYS.third, units=20 * UNIT)
    assert rounds(3, after_s=DAY_S + 5) == ["active", "active"]
    assert list(Vote.objects.order_by("proposal__number").values_list("support", flat=True)) == [1, 0]
    assert rounds(2, after_s=7 * DAY_S) == ["queued", "defeated", "pending"]
    assert rounds(2, after_s=2 * DAY_S + 5) == ["executed", "defeated", "active"]
    page = client.get(Proposal.objects.get(number=1).get_absolute_url(), headers={"Accept-Language": "es"})
    for text in ("Con rivales más hábiles", "Ayuda número 1.", "El Fondo se lo puede permitir."):
        assertContains(page, text)
