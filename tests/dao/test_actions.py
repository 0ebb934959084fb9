import re

from dao.models import Holder, Proposal
from tests.contracts.economy import KEYS
from tests.factories import PlayerFactory
from wallet.amounts import UNIT

NEW, BUY, SEND = "/dao/proposals/new/", "/dao/shares/buy/", "/dao/shares/send/"
DAY_S = 24 * 3600


def draft(*payments, title="Prizes"):
    fields = {"title": title, "description": "For **good** play"}
    for index, (to, amount, kind) in enumerate(payments):
        fields |= {f"pay{index}-to": to, f"pay{index}-amount": amount, f"pay{index}-kind": kind}
    return fields


def test_a_proposal_goes_from_its_form_to_its_payments_with_every_wrong_turn_refused(dao):
    economy = dao.economy
    first, second = dao.visitor(KEYS.first, claimed=2000), dao.visitor(KEYS.second)
    payments = [
        (second.player.username.upper(), "2,5", "tickets"),
        ("", "", "tickets"),
        (KEYS.third.address.lower(), " 3 ", "tokens"),
    ]
    url = first.act(NEW, **draft(*payments)).next_url
    page = first.read(url)
    assert f"Give <b>2.5 tickets</b> to <b>{second.player.username}</b>" in page
    assert "<strong>good</strong>" in page
    assert "#proposer" not in page
    assert "exactly this before" in first.refused(NEW, **draft(*payments))
    assert "Voting has not opened yet" in first.refused(f"{url}vote/", support=1)

    economy.wait(DAY_S + 1)
    assert "You had no votes when this was proposed" in second.refused(f"{url}vote/", support=1)
    assert "Only its proposer" in second.refused(f"{url}cancel/")
    assert "Voting is still open" in second.refused(f"{url}queue/")
    assert "valid choice" in first.refused(f"{url}vote/", support=3)
    first.act(f"{url}vote/", support=1, reason="Well earned")
    assert "Well earned" in second.read(url)
    assert "voted on this already" in first.refused(f"{url}vote/", support=0)

    economy.wait(7 * DAY_S)
    assert "Voting has closed" in second.refused(f"{url}vote/", support=1)
    second.act(f"{url}queue/")
    assert "time lock has not ended" in second.refused(f"{url}execute/")
    economy.wait(2 * DAY_S + 1)
    second.act(f"{url}execute/")
    assert (dao.bank.units(KEYS.second), *economy.balances(economy.token, KEYS.third)) == (
        2_500_000,
        3 * UNIT,
    )
    assert "executed already" in second.refused(f"{url}execute/")
    assert second.player.notifications.filter(text="The Fund has given you 2.5 tickets.").count() == 1
    for action in ("vote", "queue", "execute", "cancel"):
        assert f'action="{url}{action}/"' not in first.read(f"{url}{action}/")


def test_a_bad_proposal_is_refused_with_its_reason_and_keeps_what_was_typed(dao):
    # The claims put 6.2% of 2,010 in the Fund, as no share exists. Of that a quarter may be spent.
    member, minnow = dao.visitor(KEYS.first, claimed=2000), dao.visitor(KEYS.second, claimed=10)
    third = KEYS.third.address
    mistyped = third[:2] + third[2:].swapcase()
    for to, amount, reason in [
        (mistyped, "1", "wrong checksum"),
        (third[:-1], "1", "40 hexadecimal digits"),
        ("nobody", "1", "No player is called"),
        ("no\0body", "1", "Null characters"),
        (PlayerFactory().username, "1", "has not connected a wallet"),
        (dao.economy.at.game, "1", "would be lost"),
        (third, "0", "more than zero"),
        (third, "1,000", "thousands or decimals"),
        (third, "125", "holds only 124.62 tokens"),
        (third, "31.155001", "pay only 31.155 tokens"),
        ("", "", "required"),
    ]:
        page = member.refused(NEW, **draft((to, amount, "tokens")))
        assert reason in page
        assert all(typed in page for typed in ('value="Prizes"', "For **good** play", amount))
    assert "Votes needed to propose: 100. You have 9.18." in minnow.refused(
        NEW, **draft((third, "1", "tokens"))
    )
    assert "at most 100 characters" in member.refused(NEW, **draft((third, "1", "tokens"), title="x" * 101))

    url = member.act(NEW, **draft((third, "31.155", "tokens"))).next_url
    member.act(f"{url}cancel/")
    assert Proposal.objects.get().state == "cancelled"


def test_shares_are_bought_at_the_quoted_cost_sent_and_paid_out(dao):
    economy = dao.economy
    buyer, friend = dao.visitor(KEYS.first), dao.visitor(KEYS.second)
    assert "your wallet has 0 PLAY" in buyer.refused(BUY, amount="10")
    economy.send(economy.reserve.faucet(KEYS.first.address), KEYS.first)
    assert "Shares are whole" in buyer.refused(BUY, amount="1.5")
    assert "100000 shares still for sale" in buyer.refused(BUY, amount="100001")
    assert "10.045" in buyer.read("/dao/shares/quote/?amount=10")
    with economy.gains(economy.token, KEYS.author, economy.at.fund) as gained:
        buyer.act(BUY, amount="10")
    assert gained == [0, 10_045_000]

    assert "more than the 10 shares" in buyer.refused(SEND, to=friend.player.username, amount="11")
    assert "would be lost" in buyer.refused(SEND, to=economy.at.fund, amount="1")
    buyer.act(SEND, to=friend.player.username, amount="4")
    assert "no dividends" in friend.refused("/dao/shares/withdraw/")
    dao.claim(KEYS.third, 20)
    friend.act("/dao/shares/withdraw/")
    assert economy.balances(economy.token, KEYS.second) == [336_000]  # Four tenths of 0.84.
    assert Holder.objects.get(pk=KEYS.second.address).withdrawn_units == 336_000


def test_a_price_that_moved_is_told_before_even_the_allowance_is_sent(dao):
    dao.economy.give_tokens(KEYS.first, 20 * UNIT)
    buyer = dao.visitor(KEYS.first)
    operation = buyer.review(BUY, amount="10")
    assert len(operation.plan["steps"]) == 2
    dao.economy.give_shares(KEYS.second, 1)
    assert "the price has gone up" in buyer.ask(operation)["error"]
    page = buyer.look(operation).text
    assert "<browser-wallet" not in page
    assert 'value="10"' in buyer.read(re.search(r'href="([^"]+)">Start again', page)[1])


def test_a_draft_is_kept_until_it_is_sent(dao):
    member, third = dao.visitor(KEYS.first, claimed=2000), KEYS.third.address
    typed = ('value="Prizes"', "For **good** play", 'value="2,5"', 'value="3"', f'value="{third}"')
    operation = member.review(NEW, **draft((third, "2,5", "tickets"), (third, "3", "tokens")))
    back = re.search(r'href="([^"]+)">Back<', member.look(operation).text)[1]
    for url in (back, NEW):  # The browser's Back button asks for the second.
        assert all(each in member.read(url) for each in typed)
    assert "Prizes" not in member.read(f"{NEW}?empty")
    assert member.client.get(operation.next_url).status_code == 404
    member.step(operation)
    assert "Prizes" not in member.read(NEW)


def test_only_those_with_enough_votes_are_offered_a_proposal(dao):
    member, minnow = dao.visitor(KEYS.first, claimed=200), dao.visitor(KEYS.second, claimed=10)
    assert [f'href="{NEW}"' in each.read("/dao/") for each in (member, minnow)] == [True, False]
    assert [f'action="{NEW}"' in each.read(NEW) for each in (member, minnow)] == [True, False]
    assert "Votes needed to propose: 100. You have 9.18." in minnow.read(NEW)
