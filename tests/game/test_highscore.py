from game.highscore.models import POT
from tests.contracts.economy import KEYS
from wallet.amounts import UNIT
from wallet.ledger import books


def test_a_pot_of_20_arrives_as_18_36_tokens(bank):
    loser, winner = bank.player(KEYS.first, 20), bank.player(KEYS.second, 5)
    for _ in range(20):
        assert bank.play(loser, finds=1).outcome == "lost"
    entry = bank.play(winner, finds=2, tickets=3)
    assert (entry.outcome, entry.prize_units, entry.opened) == ("won", 20 * UNIT, 1)
    assert (books.balance(POT), bank.units(KEYS.second)) == (UNIT, 4 * UNIT)
    bank.assert_audit_passes()
    bank.settle()
    economy = bank.economy
    economy.send(economy.game.claim(KEYS.second.address), KEYS.second)
    assert economy.read(economy.token.balanceOf(KEYS.second.address)) == 18_360_000
    assert economy.read(economy.badge.records(KEYS.second.address)) == [1, 17_100_00]
