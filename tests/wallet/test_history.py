"""The history names each entry, with its fee and its reserve coin."""

import re

import pytest
from django.urls import reverse
from django.utils.html import strip_tags

from tests.contracts.economy import KEYS
from tests.dao.conftest import dao  # noqa: F401
from tests.rooms.conftest import Hall
from tests.wallet.pots import lose, win_back
from tests.wallet.visitors import Visitor
from wallet.amounts import UNIT
from wallet.bridge.booking import Event


def history(visitor):
    """Its rows as text, newest first, without their times."""
    page = visitor.client.get(reverse("wallet_history")).text.partition('class="ledger history"')[2]
    rows = re.findall(
        r"<li>(.*?)</li>", re.sub(r"<time.*?</time>", "", page.partition("</ul>")[0]), re.DOTALL
    )
    return [" ".join(strip_tags(row).split()) for row in rows]


def test_minting_and_redeeming_show_the_reserve_coin_and_the_fee(bank):
    bank.economy.give_tokens(KEYS.first, 30 * UNIT)
    visitor = Visitor(bank, KEYS.first, bank.player())
    visitor.do("wallet_redeem", amount="20")
    assert history(visitor) == [
        "Tokens redeemed For 18.36 PLAY, after a fee of 1.64 -20 tokens",
        "Tokens minted For 30 PLAY, with no fee +30 tokens",
    ]


@pytest.mark.parametrize(
    ("action", "row"),
    [
        ("wallet_claim", "Reward claimed After a fee of 0.82 +9.18 tokens"),
        ("wallet_claim_and_buy", "Reward claimed as tickets After a fee of 0.82 +9.18 tickets"),
    ],
)
def test_a_claim_shows_its_fee(bank, action, row):
    visitor = Visitor(bank, KEYS.first, bank.player(tickets=10))
    assert history(visitor)[1] == "Tickets bought +10 tickets"
    win_back(bank, visitor.player, 10)
    bank.settle(1)
    visitor.do(action)
    assert history(visitor)[0] == row
    author = Visitor(bank, KEYS.author, bank.player(KEYS.author))
    assert history(author) == ["The author’s part of a fee +0.2 tokens"]


def test_shares_and_dividends_are_not_plain_transfers(dao):  # noqa: F811
    buyer = dao.visitor(KEYS.first)
    dao.economy.give_tokens(KEYS.first, 20 * UNIT)
    buyer.act("/dao/shares/buy/", amount="10")
    dao.claim(KEYS.third, 20)
    withdrawal = buyer.review("/dao/shares/withdraw/")
    dao.claim(KEYS.third, 20)
    assert "You got 1.68 tokens!" in buyer.step(withdrawal).text
    dao.economy.send(dao.economy.token.transfer(KEYS.author.address, UNIT), KEYS.first)
    dao.follow()
    assert history(buyer)[:3] == [
        "Token transfer -1 token",
        "Dividends withdrawn +1.68 tokens",
        "Shares bought -10.045 tokens",
    ]


def test_a_lapsed_room_shows_the_fee_that_it_kept(bank):
    hall = Hall(bank)
    room = hall.open(tickets=5)
    assert hall.wait(room, 302) == "lapsed"
    back = bank.units(KEYS.first) / UNIT
    assert back < 5
    assert history(Visitor(bank, KEYS.first, hall.players[0]))[0] == (
        f"Tickets returned Find it First · 1 vs 1 After a fee of {5 - back:g} +{back:g} tickets"
    )


def test_a_claim_shows_its_fee_though_games_book_in_between(bank, monkeypatch):
    visitor = Visitor(bank, KEYS.first, bank.player(tickets=10))
    other, post = bank.player(KEYS.second, 10), Event.post
    win_back(bank, visitor.player, 10)
    bank.settle(1)
    monkeypatch.setattr(Event, "post", lambda *arguments: (post(*arguments), lose(bank, other, 1)))
    visitor.do("wallet_claim")
    assert history(visitor)[0] == "Reward claimed After a fee of 0.82 +9.18 tokens"


def test_one_ticket_is_singular(bank):
    visitor = Visitor(bank, KEYS.first, bank.player(tickets=1))
    assert history(visitor)[:2] == ["Paid for tickets -1 token", "Tickets bought +1 ticket"]
