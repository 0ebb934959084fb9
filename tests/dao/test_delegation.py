from importlib import import_module

from django.apps import apps
from web3.constants import ADDRESS_ZERO

from dao import figures
from dao.models import Checkpoint, Member
from tests.contracts.economy import KEYS
from tests.dao.conftest import Dao, copy_of_the_chain
from tests.dao.test_actions import BUY, NEW, draft
from tests.dao.test_signed_votes import Relay
from wallet.amounts import UNIT

DELEGATE, TAKE_BACK = "/dao/members/delegate/", "/dao/members/take-back/"
KEYS_IN_USE = (KEYS.first, KEYS.second, KEYS.third)
DAY_S = 24 * 3600


def test_weights_equal_the_chains_at_every_snapshot(dao):
    economy, (first, second, third) = dao.economy, KEYS_IN_USE
    dao.claim(first, 200)
    proposals = [dao.grant(first)]
    dao.delegate(second, third.address)  # Before it has won anything.
    dao.claim(second, 300)
    dao.delegate(first, second.address)  # These do not go on to the third.
    proposals.append(dao.grant(third, description="By a delegate"))
    dao.delegate(first, ADDRESS_ZERO)
    dao.delegate(second, first.address)
    proposals.append(dao.grant(first, description="Taken back"))
    for proposal in proposals:
        row, snapshot = dao.row(proposal), economy.read(economy.fund.proposalSnapshot(proposal.id))
        weights = {
            key.address: economy.read(economy.fund.getVotes(key.address, snapshot)) for key in KEYS_IN_USE
        }
        assert {
            address: figures.weight_units(address, before=row.created_at) for address in weights
        } == weights
        assert {each.pk for each in figures.voters(before=row.created_at)} == set(
            filter(weights.get, weights)
        )
    assert list(Member.listed().values_list("address", "weight_units", "delegate")) == [
        (first.address, 459 * UNIT, ""),
        (second.address, 0, first.address),
    ]


def test_a_delegate_proposes_and_votes_until_the_votes_are_taken_back(dao):
    owner, delegate = dao.visitor(KEYS.first, claimed=200), dao.visitor(KEYS.second)
    name = delegate.player.username
    assert "your own votes already" in owner.refused(TAKE_BACK)
    assert "cannot vote" in owner.refused(DELEGATE, to=dao.economy.at.fund)
    owner.act(DELEGATE, to=name)
    assert "casts your votes already" in owner.refused(DELEGATE, to=name)
    assert f"Has delegated 183.60 to {name}" in delegate.read("/dao/members/")
    assert "You have delegated your votes" in owner.read(NEW)
    dao.economy.wait(2)
    url = delegate.act(NEW, **draft((name, "1", "tokens"))).next_url
    owner.act(TAKE_BACK)
    dao.economy.wait(DAY_S + 1)
    dao.follow()
    assert "your delegate casts them here" in owner.read(url)
    assert "Your votes here: <b>183.60</b>" in delegate.read(url)
    assert [f'href="{NEW}"' in each.read("/dao/") for each in (owner, delegate)] == [True, False]


def test_the_quorum_follows_the_last_years_votes(dao):
    economy = dao.economy
    dao.claim(KEYS.first, 12_000)
    quorums = []
    for days in (364, 1):
        economy.wait(days * DAY_S)
        proposal = dao.grant(description=f"After {days}")
        quorums.append(dao.row(proposal).quorum_units)
        assert quorums[-1] == economy.read(
            economy.fund.quorum(economy.read(economy.fund.proposalSnapshot(proposal.id)))
        )
    assert quorums == [1_101_600_000, 1000 * UNIT]


def test_the_upgrade_gives_an_old_mirror_the_weights_that_the_chain_logged(open_bank):
    dao = Dao(open_bank(version=1))
    for key in (KEYS.first, KEYS.second, KEYS.first):
        dao.claim(key, 5)
    logged = copy_of_the_chain()
    Checkpoint.objects.all().delete()
    Member.objects.update(weight_units=0)
    import_module("dao.migrations.0003_weights_from_mintings").fill(apps, None)
    assert copy_of_the_chain() == logged


def test_a_site_on_version_1_hides_what_that_lacks_and_does_the_rest(open_bank):
    dao = Dao(open_bank(version=1))
    economy, member = dao.economy, dao.visitor(KEYS.first, claimed=2000)
    pages = "".join(map(member.read, ("/dao/", "/dao/members/", NEW))).lower()
    assert not any(word in pages for word in ("delegate", "a poll", "in favour", "last year"))
    assert "do not allow delegation" in member.refused(DELEGATE, to=KEYS.second.address)
    assert "required" in member.refused(NEW, **draft(("", "", "tokens")), is_poll="on")
    assert "goes to the game’s author" in member.review(BUY, amount="1").plan["note"]
    member.review(NEW, **draft((KEYS.third.address, "1", "tokens")))
    grant = dao.grant()
    grant.open()
    Relay(dao, grant).vote()
    for wait_s in (0, 7 * DAY_S, 2 * DAY_S + 5):
        economy.wait(wait_s)
        dao.run_errands()
    assert grant.state == "Executed"
