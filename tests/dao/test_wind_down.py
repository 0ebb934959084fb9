from dao import figures
from dao.models import Mirror, State
from tests.contracts.economy import KEYS
from tests.contracts.proposals import Proposal, payment
from tests.dao.conftest import Dao
from wallet.amounts import UNIT


def test_after_a_wind_down_the_mirror_agrees_with_the_fund_and_the_site_carries_a_grant_out(open_bank):
    dao = Dao(open_bank(payout_percent=4))
    economy = dao.economy
    economy.donate(economy.at.fund, 1000 * UNIT)
    dao.claim(KEYS.first, 50)
    economy.send(economy.game.windDown(), KEYS.guardian)
    economy.wait(2)
    grant = Proposal(economy, KEYS.first, payment(economy, "payTokens", KEYS.third.address, 200 * UNIT))
    assert dao.row(grant).quorum_units == economy.read(economy.fund.quorum(economy.now() - 1)) == 4_590_000
    mirror = Mirror.objects.get()
    assert figures.threshold_units(mirror.terms) == economy.read(economy.fund.proposalThreshold())
    needed = figures.votes_needed_units(mirror, 200 * UNIT, dao.bank.clock.now)
    payable = [economy.read(economy.fund.payableWith(votes)) for votes in (needed - 1, needed)]
    assert payable[0] < 200 * UNIT <= payable[1]
    grant.carry(KEYS.first)
    dao.run_errands(2)
    grant.unlock()
    dao.run_errands(2)
    assert dao.row(grant).state == State.EXECUTED
