from tests.contracts.economy import KEYS, refused
from wallet.amounts import UNIT

FIRST = KEYS.first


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


def test_each_part_of_the_fee_is_rounded_down_in_the_winners_favour(undelayed):
    undelayed.give_shares(KEYS.second, 1)
    undelayed.win(FIRST, 149)
    with undelayed.gains(undelayed.token, FIRST, *undelayed.fee_takers) as gained:
        undelayed.send(undelayed.game.claim(FIRST.address), FIRST)
    assert gained == [139, 2, 6, 2]


def test_anyone_may_claim_once_for_the_winner_who_gets_the_money_and_the_votes(economy):
    economy.win(FIRST, 20 * UNIT)
    economy.send(economy.game.claim(FIRST.address), KEYS.stranger)
    assert economy.balances(economy.token, FIRST, KEYS.stranger) == [18_360_000, 0]
    assert economy.balances(economy.votes, FIRST, KEYS.stranger) == [18_360_000, 0]
    for key in (FIRST, KEYS.stranger):
        with refused("NothingToClaim"):
            economy.send(economy.game.claim(key.address), key)


def test_a_contract_wallet_with_no_receiver_hook_claims_and_gets_its_badge(undelayed, mock):
    wallet = mock(undelayed.chain, "BareWallet")
    undelayed.give_tickets(FIRST, 20 * UNIT)
    undelayed.settle([(FIRST.address, 20 * UNIT)], [(wallet.address, 20 * UNIT, 1, 0)])
    claim = undelayed.deployment.game.encode_abi("claim", [wallet.address])
    undelayed.send(wallet.functions.execute(undelayed.at.game, claim), FIRST)
    assert undelayed.balances(undelayed.token, wallet) == [18_360_000]
    badge = undelayed.read(undelayed.badge.idOf(wallet.address))
    assert undelayed.read(undelayed.badge.balanceOf(wallet.address, badge)) == 1


def test_claiming_into_tickets_pays_the_same_fee_and_mints_the_same_votes(economy):
    economy.win(FIRST, 20 * UNIT)
    economy.send(economy.game.claimAndBuy(), FIRST)
    assert economy.balances(economy.ticket, FIRST) == [18_360_000]
    assert economy.balances(economy.votes, FIRST) == [18_360_000]
    assert economy.balances(economy.token, FIRST, KEYS.author, economy.at.game) == [0, 400_000, 18_360_000]
    with refused("NothingToClaim"):
        economy.send(economy.game.claimAndBuy(), FIRST)
