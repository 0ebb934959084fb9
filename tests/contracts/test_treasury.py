from tests.contracts.economy import KEYS, refused
from wallet.amounts import UNIT

FIRST, SECOND, THIRD = KEYS.first, KEYS.second, KEYS.third


def dividends(economy, *keys):
    return [economy.read(economy.treasury.dividendsOf(key.address)) for key in keys]


def test_each_share_costs_a_step_more_and_the_fund_gets_the_price(economy):
    economy.give_tokens(FIRST, 10 * UNIT)
    economy.send(economy.token.approve(economy.at.treasury, 10 * UNIT), FIRST)
    for shares, cost in ((3, 1_000_000 + 1_001_000 + 1_002_000), (2, 1_003_000 + 1_004_000)):
        with economy.gains(economy.token, FIRST, economy.at.fund, KEYS.author) as gained:
            economy.send(economy.treasury.buy(shares, 10 * UNIT), FIRST)
        assert gained == [-cost, cost, 0]
    assert economy.balances(economy.treasury, FIRST) == [5]


def test_a_buyer_who_is_overtaken_pays_no_more_than_they_named(economy):
    economy.give_tokens(FIRST, 2 * UNIT)
    economy.send(economy.token.approve(economy.at.treasury, 2 * UNIT), FIRST)
    economy.give_shares(SECOND, 1)
    with refused("PriceMoved"):
        economy.send(economy.treasury.buy(1, 1_000_999), FIRST)
    with refused("NoShares"):
        economy.send(economy.treasury.buy(0, UNIT), FIRST)
    economy.send(economy.treasury.buy(1, 1_001_000), FIRST)


def test_there_are_100_000_shares_by_default(economy):
    assert economy.read(economy.treasury.costOf(100_000)) == sum(UNIT + 1000 * k for k in range(100_000))
    with refused("OverShareCap"):
        economy.send(economy.treasury.buy(100_001, 2**255), FIRST)


def test_the_last_share_is_sold_and_no_more(economy):
    arguments = (economy.at.token, KEYS.author.address, economy.at.fund, 3, UNIT, 0)
    address = economy.send(economy.chain.constructor("Treasury", *arguments), FIRST)["contractAddress"]
    treasury = economy.chain.contract("Treasury", address).functions
    economy.give_tokens(FIRST, 10 * UNIT)
    economy.send(economy.token.approve(address, 10 * UNIT), FIRST)
    for left, bought in ((3, 2), (1, 1)):
        with refused("OverShareCap"):
            economy.send(treasury.buy(left + 1, 10 * UNIT), FIRST)
        economy.send(treasury.buy(bought, 10 * UNIT), FIRST)
    with refused("OverShareCap"):
        economy.send(treasury.buy(1, 10 * UNIT), FIRST)


def test_dividends_follow_the_holdings_at_the_time_of_each_income(economy):
    economy.give_shares(FIRST, 3)
    economy.donate(economy.at.treasury, 6 * UNIT)
    economy.send(economy.treasury.transfer(SECOND.address, 1), FIRST)
    assert dividends(economy, FIRST, SECOND) == [6 * UNIT, 0]
    economy.donate(economy.at.treasury, 3 * UNIT)
    economy.give_shares(THIRD, 4)
    assert dividends(economy, FIRST, SECOND, THIRD) == [8 * UNIT, UNIT, 0]
    economy.send(economy.treasury.withdraw(), SECOND)
    economy.donate(economy.at.treasury, 7 * UNIT)
    economy.send(economy.treasury.transfer(THIRD.address, 4), THIRD)
    economy.send(economy.treasury.approve(SECOND.address, 2), FIRST)
    economy.send(economy.treasury.transferFrom(FIRST.address, SECOND.address, 2), SECOND)
    economy.donate(economy.at.treasury, 14 * UNIT)
    for key in (FIRST, SECOND, THIRD):
        economy.send(economy.treasury.withdraw(), key)
    paid = economy.balances(economy.token, FIRST, SECOND, THIRD, economy.at.treasury)
    assert paid == [(6 + 2 + 2) * UNIT, (1 + 1 + 6) * UNIT, (4 + 8) * UNIT, 0]
    with refused("NothingToWithdraw"):
        economy.send(economy.treasury.withdraw(), FIRST)


def test_fractions_of_a_unit_are_kept_until_they_add_up(economy):
    economy.give_shares(FIRST, 2)
    economy.give_shares(SECOND, 1)
    economy.donate(economy.at.treasury, 4)
    assert dividends(economy, FIRST, SECOND) == [2, 1]
    economy.send(economy.treasury.withdraw(), FIRST)
    economy.donate(economy.at.treasury, 2)
    assert dividends(economy, FIRST, SECOND) == [2, 2]


def test_income_goes_to_the_fund_while_no_share_exists(economy):
    economy.give_votes(FIRST, 20 * UNIT)
    assert economy.balances(economy.token, economy.at.treasury, economy.at.fund) == [0, 840_000 + 400_000]
    economy.donate(economy.at.treasury, UNIT)
    economy.give_shares(SECOND, 1)
    assert economy.balances(economy.token, economy.at.treasury, economy.at.fund) == [
        0,
        2_240_000 + UNIT,
    ]  # and the share's price
    assert dividends(economy, SECOND) == [0]
