import pytest

from tests.contracts.economy import KEYS, Economy, refused
from wallet.amounts import UNIT

FIRST, SECOND = KEYS.first, KEYS.second


def test_a_deposit_mints_one_to_one_for_whom_the_payer_names(economy):
    economy.send(economy.reserve.faucet(FIRST.address), FIRST)
    economy.send(economy.reserve.approve(economy.at.token, 50 * UNIT), FIRST)
    with refused("ERC20InsufficientAllowance"):
        economy.send(economy.token.mint(FIRST.address, 50 * UNIT + 1), FIRST)
    with economy.gains(economy.reserve, FIRST, economy.at.token) as deposited:
        economy.send(economy.token.mint(SECOND.address, 50 * UNIT), FIRST)
    assert deposited == [-50 * UNIT, 50 * UNIT]
    assert economy.balances(economy.token, FIRST, SECOND) == [0, 50 * UNIT]


def test_redeeming_costs_8_2_percent_and_the_fee_stays_backed(economy):
    economy.give_shares(SECOND, 1)
    economy.give_tokens(FIRST, 100 * UNIT)
    with refused("ERC20InsufficientBalance"):
        economy.send(economy.token.redeem(100 * UNIT + 1), FIRST)
    with (
        economy.gains(economy.reserve, FIRST) as paid,
        economy.gains(economy.token, FIRST, *economy.fee_takers) as tokens,
    ):
        economy.send(economy.token.redeem(100 * UNIT), FIRST)
    assert paid == [91_800_000]
    assert tokens == [-100 * UNIT, 2_000_000, 4_200_000, 2_000_000]
    assert economy.read(economy.treasury.dividendsOf(SECOND.address)) == 4_200_000
    assert economy.balances(economy.reserve, economy.at.token) == [economy.read(economy.token.totalSupply())]


def test_an_amount_of_zero_is_refused(economy):
    for call in (economy.token.mint(FIRST.address, 0), economy.token.redeem(0), economy.game.buy(0)):
        with refused("ZeroAmount"):
            economy.send(call, FIRST)


def test_all_money_has_six_decimals_and_shares_are_whole(economy):
    coins = (economy.reserve, economy.token, economy.ticket, economy.votes, economy.treasury)
    assert [economy.read(coin.decimals()) for coin in coins] == [6, 6, 6, 6, 0]


def test_a_reserve_coin_that_returns_no_boolean_works(chain, mock, tmp_path):
    economy = Economy.deploy(chain, tmp_path, mock(chain, "NoBoolean").address)
    economy.give_tokens(FIRST, 100 * UNIT)
    with economy.gains(economy.reserve, FIRST) as paid:
        economy.send(economy.token.redeem(100 * UNIT), FIRST)
    assert paid == [91_800_000]


@pytest.fixture
def token_backed_by(economy):
    def deploy(coin):
        made = economy.send(economy.chain.constructor("FIFToken", coin.address, *economy.fee_takers), FIRST)
        return economy.chain.contract("FIFToken", made["contractAddress"])

    return deploy


def test_a_reserve_coin_that_taxes_transfers_mints_nothing(chain, mock, token_backed_by):
    coin = mock(chain, "Taxed")
    token = token_backed_by(coin)
    chain.send(coin.functions.faucet(FIRST.address), FIRST)
    chain.send(coin.functions.approve(token.address, 100 * UNIT), FIRST)
    with refused("ReserveShort") as caught:
        chain.send(token.functions.mint(FIRST.address, 100 * UNIT), FIRST)
    assert caught.value.arguments == {"sent": 100 * UNIT, "arrived": 99 * UNIT}


@pytest.mark.parametrize("decimals", [5, 19])
def test_a_reserve_coin_needs_from_6_to_18_decimals(chain, mock, token_backed_by, decimals):
    with refused("ReserveDecimals"):
        token_backed_by(mock(chain, "WithDecimals", decimals))


@pytest.mark.parametrize("decimals", [8, 18])
def test_a_token_is_one_whole_reserve_coin_whatever_its_decimals(chain, mock, tmp_path, decimals):
    economy = Economy.deploy(chain, tmp_path, mock(chain, "WithDecimals", decimals).address)
    economy.give_tokens(FIRST, 100 * UNIT)
    assert economy.balances(economy.reserve, economy.at.token) == [100 * 10**decimals]
    with economy.gains(economy.reserve, FIRST) as paid:
        economy.send(economy.token.redeem(100 * UNIT), FIRST)
    assert paid == [918 * 10 ** (decimals - 1)]
