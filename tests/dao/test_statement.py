import pytest

from tests.contracts.economy import KEYS
from tests.contracts.proposals import Proposal, payment
from wallet.amounts import UNIT


@pytest.mark.postgresql
def test_the_statement_names_each_kind_of_transfer_and_adds_up_to_the_balance(dao, client):
    def read(period=""):
        dao.follow()
        return client.get("/dao/statement/", {"period": period}).context

    economy = dao.economy
    assert read()["statement"].closing_units == 0
    dao.claim(KEYS.first, 2000)
    economy.give_shares(KEYS.second, 2)
    economy.send(economy.token.redeem(100 * UNIT), KEYS.first)
    economy.donate(economy.at.fund, 5 * UNIT)
    economy.wait(40 * 24 * 3600)
    calls = [
        payment(economy, kind, KEYS.third.address, units * UNIT)
        for kind, units in (("payTokens", 3), ("payTickets", 4))
    ]
    grant = Proposal(economy, KEYS.first, *calls)
    grant.make_ready(KEYS.first)
    grant.execute()

    whole = read("no such period")["statement"]
    assert dict(whole.income + whole.spending) == {
        "Its part of the fees": 42 * UNIT,
        "Shares sold": 2_001_000,
        "The shareholders’ part, while no share existed": 84 * UNIT,
        "Gifts": 5 * UNIT,
        "Grants of tokens": 3 * UNIT,
        "Grants of tickets": 4 * UNIT,
    }
    assert [whole.closing_units] == economy.balances(economy.token, economy.at.fund)
    last = read(f"{dao.row(grant).executed_at:%Y-%m}")
    month = last["statement"]
    assert (month.opening_units, month.income, month.closing_units) == (133_001_000, [], whole.closing_units)
    assert len(last["grants"]) == 1
