from tests.contracts.economy import KEYS
from wallet.amounts import UNIT


def test_claiming_20_pays_18_36_and_0_40_and_0_84_and_0_40(economy):
    economy.give_tokens(KEYS.second, UNIT)
    economy.send(economy.token.approve(economy.at.treasury, UNIT), KEYS.second)
    economy.send(economy.treasury.buy(1, UNIT), KEYS.second)
    economy.win(KEYS.first, 20 * UNIT)
    paid = [KEYS.first.address, KEYS.author.address, economy.at.treasury, economy.at.fund]
    before = [economy.read(economy.token.balanceOf(address)) for address in paid]
    economy.send(economy.game.claim(KEYS.first.address), KEYS.first)
    after = [economy.read(economy.token.balanceOf(address)) for address in paid]
    assert [new - old for new, old in zip(after, before, strict=True)] == [
        18_360_000,
        400_000,
        840_000,
        400_000,
    ]
