import random
from io import StringIO

import pytest
from django.core.management import call_command
from django.utils import timezone
from eth_abi import encode
from eth_utils import keccak

from core import deadlines
from core.models import Deadline
from dao import figures
from dao.chores import FOLLOW, follow_chain
from dao.models import SCALE, Comment, Holder, Member, Mirror, Proposal, Vote
from players.models import Notification
from tests.contracts.economy import KEYS
from tests.contracts.proposals import ABSTAIN, AGAINST
from tests.dao.conftest import Dao, copy_of_the_chain
from wallet.amounts import UNIT
from wallet.chain import spans
from wallet.models import Bridge

HOLDERS = (KEYS.first, KEYS.second, KEYS.third)
DAY_S = 24 * 3600
# The Fund has fewer states than the site shows.
IN_THE_FUND = {"closing": "Active", "passed": "Succeeded", "ready": "Queued", "cancelled": "Canceled"}


def assert_state(dao, proposal, state):
    assert dao.row(proposal).state == state
    assert proposal.state == IN_THE_FUND.get(state, state.capitalize())


def test_dividends_equal_the_contracts_through_a_random_history(dao):
    economy, dice = dao.economy, random.Random(7)
    dao.claim(KEYS.stranger, 1)  # Income with no shares goes to the Fund.
    for key, shares in zip(HOLDERS, (7, 11, 3), strict=True):
        economy.give_shares(key, shares)
    for _ in range(4):
        economy.donate(economy.at.treasury, dice.randrange(100, 10**7))
        sender, receiver = dice.choice(HOLDERS), dice.choice(HOLDERS)
        held = economy.read(economy.treasury.balanceOf(sender.address))
        economy.send(economy.treasury.transfer(receiver.address, dice.randint(0, held)), sender)
        richest = max(HOLDERS, key=lambda key: economy.read(economy.treasury.dividendsOf(key.address)))
        economy.send(economy.treasury.withdraw(), richest)
        dao.follow()
        mirror = Mirror.objects.get()
        assert {
            each.pk: (each.shares, each.owed_scaled(mirror) // SCALE) for each in Holder.objects.all()
        } == {
            key.address: (
                *economy.balances(economy.treasury, key),
                economy.read(economy.treasury.dividendsOf(key.address)),
            )
            for key in HOLDERS
        }
    assert (mirror.shares_sold, mirror.income_units) == (21, economy.read(economy.treasury.totalIncome()))
    assert mirror.terms.cost_units(250, sold=21) == economy.read(economy.treasury.costOf(250))


@pytest.mark.postgresql
def test_a_rebuilt_mirror_equals_the_live_one(dao, monkeypatch):
    economy = dao.economy
    economy.give_shares(KEYS.third, 3)
    voter = dao.visitor(KEYS.second, claimed=200)
    dao.claim(KEYS.first, 2000)
    paid, lost, dropped = (dao.grant(description=name) for name in ("Paid", "Lost", "Dropped"))
    assert_state(dao, paid, "pending")
    paid.open()
    assert_state(dao, paid, "active")
    paid.vote(KEYS.first)
    paid.vote(KEYS.second, ABSTAIN)
    lost.vote(KEYS.first, AGAINST)
    dropped.cancel(KEYS.first)
    assert_state(dao, dropped, "cancelled")
    paid.close()
    assert_state(dao, lost, "defeated")
    assert_state(dao, paid, "passed")
    paid.queue()
    assert_state(dao, paid, "queued")
    paid.unlock()
    assert_state(dao, paid, "ready")
    paid.execute()
    economy.send(economy.treasury.withdraw(), KEYS.third)
    dao.grant(description="Still open")
    assert_state(dao, paid, "executed")
    row = dao.row(paid)
    assert [row.against_units, row.for_units, row.abstain_units] == economy.read(
        economy.fund.proposalVotes(paid.id)
    )
    assert figures.funds(Mirror.objects.get(), dao.bank.clock.now).spendable_units == economy.read(
        economy.fund.spendable()
    )
    Comment.objects.create(proposal_id=row.pk, author=voter.player, text="Hi", created_at=dao.bank.clock.now)
    live, told = copy_of_the_chain(), Notification.objects.count()
    assert all(live.values())

    Vote.objects.all().delete()
    Holder.objects.update(shares=99)
    monkeypatch.setattr(spans, "MOST_LOGS", 3)
    call_command("rebuild_dao", stdout=(said := StringIO()))
    assert copy_of_the_chain() == live
    assert "Proposals: 4. Members: 2. Shareholders: 1." in said.getvalue()
    assert (Notification.objects.count(), Comment.objects.count()) == (told, 1)


def test_weight_and_quorum_leave_out_votes_won_after_the_proposal(dao):
    economy = dao.economy
    dao.claim(KEYS.first, 12_001)
    proposal = dao.grant()
    dao.claim(KEYS.second, 500)
    row, snapshot = dao.row(proposal), economy.read(economy.fund.proposalSnapshot(proposal.id))
    assert row.quorum_units == economy.read(economy.fund.quorum(snapshot)) > 1000 * UNIT
    assert figures.weight_units(KEYS.second.address, before=row.created_at) == 0
    assert Member.objects.get(pk=KEYS.second.address).votes_units == 459 * UNIT
    proposal.carry(KEYS.first)
    economy.wait(14 * DAY_S)
    assert_state(dao, proposal, "expired")


def test_states_move_on_an_idle_chain_but_a_result_waits_for_the_node(dao):
    dao.claim(KEYS.first, 200)
    row, clock = dao.row(dao.grant()), dao.bank.clock

    def state_after(**span):
        clock.move(**span)
        follow_chain(timezone.now())
        return Proposal.objects.get(pk=row.pk).state

    # The Fund opens a vote after the delay's last second, and takes votes in the period's last.
    assert [state_after(days=1), state_after(seconds=1)] == ["pending", "active"]
    assert [state_after(days=7, seconds=-1), state_after(seconds=1)] == ["closing", "counting"]
    dao.bank.index()
    assert state_after() == "defeated"


def test_a_vote_in_an_unconfirmed_block_still_decides(dao, settings):
    dao.claim(KEYS.first, 2000)
    settings.CONFIRMATIONS = 3
    proposal = dao.grant()
    proposal.open()
    proposal.vote(KEYS.first)
    proposal.close()
    assert (dao.row(proposal).state, Vote.objects.count()) == ("counting", 0)
    for _ in range(3):
        dao.economy.wait(1)
    assert dao.row(proposal).state == "passed"
    settings.CONFIRMATIONS = 0


def test_a_new_epoch_drops_what_was_orphaned(open_bank):
    dao = Dao(open_bank())
    dao.economy.give_shares(KEYS.first, 2)
    dao.follow()
    kept = Bridge.objects.values("indexed_block", "indexed_hash").get()
    with dao.economy.restored():
        dao.economy.give_shares(KEYS.second, 5)
        dao.follow()
        assert Mirror.objects.get().shares_sold == 7
    Bridge.note(epoch=1, **kept)
    follow_chain(timezone.now())
    assert list(Holder.objects.values_list("address", "shares")) == [(KEYS.first.address, 2)]


@pytest.mark.postgresql
def test_any_bytes_from_the_chain_stay_text_and_can_be_executed(dao):
    economy, fund = dao.economy, dao.economy.at.fund
    member = dao.visitor(KEYS.first, claimed=2000)

    def send(name, types, *arguments):
        data = keccak(text=f"{name}({types})")[:4] + encode(
            types.replace("string", "bytes").split(","), arguments
        )
        member.broadcast(
            {"to": fund, "data": data, "gas": 5_000_000, "chainId": economy.chain.identity.chain_id}
        )
        dao.follow()

    call = bytes.fromhex(economy.deployment.fund.encode_abi("payTokens", [KEYS.third.address, UNIT])[2:])
    text = b"<script>x</script>\xff\x00!\n<img src=x>" + b"a" * 60_000
    send("propose", "address[],uint256[],bytes[],string", [fund], [0], [call], text)
    row = Proposal.objects.get()
    assert (row.title, len(row.description), row.is_cut) == ("<script>x</script>\ufffd!", 10_000, True)
    economy.wait(DAY_S + 1)
    send(
        "castVoteWithReasonAndParams",
        "uint256,uint8,string,bytes",
        row.chain_id,
        1,
        b"<b>\x00\xc0" * 9000,
        b"p",
    )
    assert len(Vote.objects.get().reason) == 500
    for page in (member.read(row.get_absolute_url()), member.read("/dao/")):
        assert "&lt;script&gt;x" in page
        assert not any(raw in page for raw in ("<script>x", "<img src=x", "<b>\ufffd"))
    economy.wait(7 * DAY_S)
    member.act(f"{row.get_absolute_url()}queue/")
    economy.wait(2 * DAY_S + 1)
    member.act(f"{row.get_absolute_url()}execute/")
    assert economy.balances(economy.token, KEYS.third) == [UNIT]


def test_members_hear_of_a_proposal_and_those_yet_to_vote_of_its_close(dao):
    first, second = dao.visitor(KEYS.first, claimed=200), dao.visitor(KEYS.second, claimed=5)
    dao.visitor(KEYS.third)
    proposal = dao.grant(description="Cake")
    dao.follow()
    proposal.open()
    proposal.vote(KEYS.second)
    dao.economy.wait(6 * DAY_S + 60)
    dao.follow()
    dao.follow()
    assert list(Notification.objects.filter(kind="dao").order_by("pk").values_list("player", "text")) == [
        (second.player.pk, "A new proposal: “Cake”"),
        (first.player.pk, "The vote on “Cake” is about to close."),
    ]


def test_the_mirror_is_woken_by_new_blocks_and_when_a_proposal_is_due(dao):
    def rest_s():
        deadlines.work(FOLLOW)
        return (Deadline.objects.get(kind=FOLLOW).due_at - dao.bank.clock.now).total_seconds()

    dao.claim(KEYS.first, 200)
    row = dao.row(dao.grant())
    assert rest_s() == 30
    dao.bank.index()
    assert FOLLOW not in deadlines.due_kinds(now=dao.bank.clock.now)
    dao.economy.give_shares(KEYS.second, 5)
    dao.bank.index()
    rest_s()
    mirror = Mirror.objects.get()
    assert mirror.shares_sold == 5
    dao.bank.clock.move(seconds=(row.opens_at - mirror.chain_time(dao.bank.clock.now)).total_seconds() - 7)
    assert rest_s() == 7
    dao.bank.clock.move(seconds=7)
    rest_s()
    assert Proposal.objects.get().state == "active"
