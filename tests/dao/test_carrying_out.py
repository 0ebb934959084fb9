from requests import Session

from core import deadlines
from core.models import Deadline
from dao import figures
from dao.errands import proposals, votes
from dao.models import Attempt, Mirror
from tests.contracts.economy import KEYS
from tests.contracts.proposals import Proposal, payment
from tests.dao.conftest import Dao
from tests.dao.test_actions import NEW, draft
from wallet.amounts import UNIT
from wallet.signals import SETTLE

DAY_S = 24 * 3600


def carry(*grants):
    grants[-1].open()
    for grant in grants:
        grant.vote(KEYS.first)
    grants[-1].close()


def assert_nothing_is_asked(dao, monkeypatch):
    with monkeypatch.context() as patch:
        patch.delattr(Session, "send")
        for source in (proposals, votes):
            assert source.next_call(dao.bank.deployment, dao.bank.clock.now) is None


def test_the_site_carries_out_what_it_can_and_passes_over_what_is_refused(dao, monkeypatch):
    economy = dao.economy
    dao.claim(KEYS.first, 2000)  # The Fund may pay 31 of its 124.
    dear, tickets = dao.grant(units=40 * UNIT), dao.grant()
    tokens = Proposal(economy, KEYS.first, payment(economy, "payTokens", KEYS.third.address, UNIT))
    carry(dear, tickets, tokens)
    Deadline.objects.filter(kind=SETTLE).delete()
    dao.follow()
    dao.bank.clock.move(seconds=1)
    assert SETTLE in deadlines.due_kinds(now=dao.bank.clock.now)
    dao.run_errands(3)
    assert_nothing_is_asked(dao, monkeypatch)

    economy.send(economy.game.pause(), KEYS.guardian)
    tokens.unlock()
    sent = dao.operator_nonce()
    dao.run_errands()
    assert [each.state for each in (dear, tickets, tokens)] == ["Queued", "Queued", "Executed"]
    for _ in range(3):
        economy.wait(3600)
        dao.run_errands()
    refused = Attempt.objects.get(proposal_id=f"{tickets.id:064x}", state="ready")
    assert (refused.tries, dao.operator_nonce()) == (4, sent + 1)
    assert 30 < (refused.due_at - dao.bank.clock.now).total_seconds() <= 40
    assert_nothing_is_asked(dao, monkeypatch)

    economy.send(economy.game.unpause(), KEYS.guardian)
    economy.donate(economy.at.fund, 100 * UNIT)
    economy.wait(60)
    dao.run_errands(2)
    assert [each.state for each in (dear, tickets)] == ["Executed", "Executed"]


def test_a_proposal_pays_only_what_its_votes_in_favour_allow(open_bank, monkeypatch):
    dao = Dao(open_bank(payout_percent=1))
    economy, member, third = dao.economy, dao.visitor(KEYS.first, claimed=2000), KEYS.third.address
    fields = draft((third, "18.37", "tokens"))
    assert "takes 1837 votes in favour, and all members have only 1836" in member.refused(NEW, **fields)
    preview = member.client.post("/dao/proposals/preview/", draft((third, "10", "tokens")))
    assert "needs <b>1000</b> votes in favour" in preview.text
    small, second, large = (dao.grant(units=units * UNIT) for units in (10, 9, 19))
    assert "needs <b>1900</b> votes in favour" in member.read(dao.row(large).get_absolute_url())

    carry(small, second, large)
    dao.run_errands(2)
    second.unlock()
    dao.run_errands()
    assert [each.state for each in (small, second, large)] == ["Executed", "Queued", "Succeeded"]
    assert_nothing_is_asked(dao, monkeypatch)
    url = dao.row(second).get_absolute_url()
    assert all(each in member.read(url) for each in ("needs <b>1900</b>", "too few votes in favour"))
    assert "too few votes in favour" in member.refused(f"{url}execute/")
    needed = figures.votes_needed_units(Mirror.objects.get(), 7, dao.bank.clock.now)
    assert [economy.read(economy.fund.payableWith(each)) for each in (needed - 1, needed)] == [6, 7]


def test_a_poll_ends_with_its_vote(dao, monkeypatch):
    member = dao.visitor(KEYS.first, claimed=2000)
    url = member.act(NEW, **draft(("nobody", "", "tokens"), title="More cats?"), is_poll="on").next_url
    ignored = dao.poll()
    ignored.open()
    member.act(f"{url}vote/", support=1)
    dao.economy.wait(30 * DAY_S)
    dao.follow()
    member.client.force_login(member.player)
    assert dao.row(ignored).state == "defeated"
    assert_nothing_is_asked(dao, monkeypatch)
    page = member.read(url)
    assert all(each in page for each in ('data-state="approved"', "This is a poll", "have said yes"))
    assert not any(each in page for each in ("cannot read", "/queue/", "executes it"))
    assert "A poll, which pays nothing" in member.read("/dao/?state=approved")
    assert "state is “Approved”" in member.read(f"{url}queue/")
    assert "is a poll" in member.refused(f"{url}queue/")
