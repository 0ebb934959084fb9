from web3.constants import ADDRESS_ZERO

from tests.contracts.economy import FUNDED, KEYS, refused
from wallet.amounts import UNIT

FIRST, SECOND, GUARDIAN = KEYS.first, KEYS.second, KEYS.guardian
HOUR_S, DAY_S = 3600, 86400


def books(economy):
    holders = [*FUNDED, *economy.fee_takers, economy.at.game, economy.at.token]
    return (
        [economy.balances(coin, *holders) for coin in (economy.token, economy.ticket)],
        [economy.read(economy.game.winnings(key.address)) for key in (FIRST, SECOND, KEYS.stranger)],
        [
            economy.read(call())
            for call in (economy.game.totals, economy.game.capLeft, economy.game.totalUnclaimed)
        ],
    )


def test_only_the_guardian_uses_its_powers(economy):
    game, batch = economy.game, economy.settle()
    for key in (KEYS.stranger, KEYS.operator, KEYS.author, KEYS.deployer):
        for call in (
            game.pause(),
            game.unpause(),
            game.strike(batch),
            game.setOperator(key.address),
            game.offerGuardian(key.address),
        ):
            with refused("OnlyGuardian"):
                economy.send(call, key)


def test_a_pause_stops_buying_settling_and_releasing_until_it_ends(economy):
    economy.give_tokens(FIRST, UNIT)
    economy.send(economy.token.approve(economy.at.game, UNIT), FIRST)
    pending = economy.settle()
    economy.wait(HOUR_S)
    calls = [
        (economy.game.buy(UNIT), FIRST),
        (economy.game.settle(economy.batch()), KEYS.operator),
        (economy.game.release(pending), KEYS.stranger),
    ]
    economy.send(economy.game.pause(), GUARDIAN)
    for call, key in calls:
        with refused("EnforcedPause"):
            economy.send(call, key)
    economy.send(economy.game.unpause(), GUARDIAN)
    for call, key in calls:
        economy.send(call, key)


def test_a_pause_never_stops_claims_redeeming_or_dividends(economy):
    economy.give_shares(SECOND, 1)
    economy.win(FIRST, 20 * UNIT)
    economy.send(economy.game.pause(), GUARDIAN)
    economy.send(economy.game.claim(FIRST.address), FIRST)
    with economy.gains(economy.reserve, FIRST) as redeemed:
        economy.send(economy.token.redeem(18_360_000), FIRST)
    economy.send(economy.treasury.withdraw(), SECOND)
    assert redeemed == [16_854_480]  # 84.3% of the pot
    assert economy.balances(economy.token, SECOND) == [840_000 + 771_120]


def test_after_a_stolen_keys_batches_are_struck_every_balance_is_as_before(economy):
    economy.wait(DAY_S - economy.now() % DAY_S + 60)
    economy.win(FIRST, 20 * UNIT)
    economy.give_tickets(FIRST, 30 * UNIT)
    economy.give_tickets(SECOND, 50 * UNIT)
    honest = economy.settle([(SECOND.address, 10 * UNIT)], [(FIRST.address, 4 * UNIT, 2, 0)])
    before, thief = books(economy), KEYS.stranger.address
    older = economy.settle([(FIRST.address, 30 * UNIT), (SECOND.address, 40 * UNIT)], [(thief, UNIT, 9, 9)])
    newer = economy.settle([], [(thief, 70 * UNIT, 9, 9), (FIRST.address, 0, 0, 0)], 5 * UNIT)
    economy.send(economy.game.pause(), GUARDIAN)
    economy.send(economy.game.setOperator(KEYS.third.address), GUARDIAN)
    economy.wait(2 * HOUR_S)
    with refused("NotNewestPending"):
        economy.send(economy.game.strike(older), GUARDIAN)
    for batch in (newer, older):
        economy.send(economy.game.strike(batch), GUARDIAN)
        with refused("NotNewestPending"):
            economy.send(economy.game.strike(batch), GUARDIAN)
    economy.send(economy.game.unpause(), GUARDIAN)
    assert books(economy) == before

    economy.send(economy.game.release(honest), KEYS.stranger)
    with refused("NotOldestPending"):
        economy.send(economy.game.release(older), KEYS.stranger)
    with refused("NotNewestPending"):
        economy.send(economy.game.strike(honest), GUARDIAN)
    with refused("OnlyOperator"):
        economy.settle()
    economy.send(economy.game.settle(economy.batch()), KEYS.third)


def test_a_strike_after_midnight_does_not_raise_the_new_days_cap(economy):
    economy.give_tickets(FIRST, 20 * UNIT)
    batch = economy.settle([(FIRST.address, 20 * UNIT)], fees=UNIT)
    economy.wait(DAY_S)
    economy.send(economy.game.strike(batch), GUARDIAN)
    assert economy.read(economy.game.capLeft()) == [100_000 * UNIT] * 2


def test_operator_and_guardian_stay_two_keys(economy):
    for address in (GUARDIAN.address, ADDRESS_ZERO):
        with refused("KeysNotSeparate"):
            economy.send(economy.game.setOperator(address), GUARDIAN)
    economy.send(economy.game.offerGuardian(KEYS.operator.address), GUARDIAN)
    with refused("KeysNotSeparate"):
        economy.send(economy.game.acceptGuardian(), KEYS.operator)


def test_the_guardian_changes_only_when_its_successor_accepts(economy):
    economy.send(economy.game.offerGuardian(KEYS.third.address), GUARDIAN)
    with refused("OnlyGuardian"):
        economy.send(economy.game.pause(), KEYS.third)
    with refused("OnlyNextGuardian"):
        economy.send(economy.game.acceptGuardian(), KEYS.stranger)
    economy.send(economy.game.acceptGuardian(), KEYS.third)
    with refused("OnlyGuardian"):
        economy.send(economy.game.pause(), GUARDIAN)
    economy.send(economy.game.pause(), KEYS.third)
