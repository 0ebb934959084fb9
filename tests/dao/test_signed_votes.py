import json
import subprocess
from pathlib import Path

import pytest
from django.test import Client
from eth_keys.constants import SECPK1_N

from dao import relaying
from dao.models import SignedVote, Vote
from tests.contracts.economy import KEYS
from tests.contracts.proposals import AGAINST, FOR
from wallet.amounts import UNIT
from wallet.models import Bridge, Wallet
from wallet.practice import wallets

DAY_S = 24 * 3600
VOTER = KEYS.first


class Relay:
    """A client with no login, for one proposal."""

    def __init__(self, dao, proposal):
        self.proposal, self.url = proposal, dao.row(proposal).get_absolute_url()
        self.client = Client(enforce_csrf_checks=True)

    def ballot(self, key=VOTER, **fields):
        return self.client.get(
            f"{self.url}ballot.json", {"voter": key.address, "support": FOR} | fields
        ).json()

    def signed(self, key=VOTER, **fields):
        ballot = self.ballot(key, **fields)
        return ballot["message"] | {
            "signature": key.sign_typed_data(full_message=ballot).signature.to_0x_hex()
        }

    def post(self, body):
        return self.client.post(f"{self.url}vote.json", body, "application/json").json()

    def vote(self, key=VOTER, **fields):
        return self.post(self.signed(key, **fields))

    def status(self, key=VOTER):
        return self.client.get(f"{self.url}vote.json", {"voter": key.address}).json()


@pytest.fixture
def voter(dao):
    return dao.visitor(VOTER, claimed=200)


def open_votes(dao, count=1):
    proposals = [dao.grant(description=f"Cake {number}") for number in range(count)]
    proposals[-1].open()
    return [Relay(dao, proposal) for proposal in proposals]


def told(voter):
    return list(voter.player.notifications.filter(kind="dao").order_by("pk").values_list("text", flat=True))


def test_two_waiting_votes_take_two_nonces_and_cost_their_voter_no_gas(dao, voter):
    first, second = open_votes(dao, 2)
    gas, sent = dao.economy.chain.eth.get_balance(VOTER.address), dao.operator_nonce()
    too_early, signed = second.signed(), first.signed(reason="<b>Yes</b> ")
    assert first.post(signed) == first.post(signed) == {"status": "waiting", "support": FOR}
    assert first.ballot(support=AGAINST)["code"] == "waiting"
    assert second.post(too_early)["code"] == "wrong_nonce"
    assert second.vote(support=AGAINST)["status"] == "waiting"
    assert "The site is sending your vote" in voter.read(first.url)

    dao.run_errands(3)
    assert [each.status() for each in (first, second)] == [
        {"status": "counted", "support": support} for support in (FOR, AGAINST)
    ]
    assert (dao.economy.chain.eth.get_balance(VOTER.address), dao.operator_nonce()) == (gas, sent + 2)
    assert "&lt;b&gt;Yes" in voter.read(first.url)
    assert told(voter) == ["Your vote on “Cake 0” has arrived.", "Your vote on “Cake 1” has arrived."]
    assert first.ballot()["code"] == "voted"


def test_a_vote_that_the_fund_would_refuse_is_not_stored(dao, voter, monkeypatch):
    [relay] = open_votes(dao)
    good, ballot = relay.signed(), relay.ballot()
    raw = bytes.fromhex(good["signature"][2:])
    mirrored = raw[:32] + (SECPK1_N - int.from_bytes(raw[32:64])).to_bytes(32) + bytes([55 - raw[64]])

    def signed_by(key, **changes):
        message = ballot["message"] | changes
        signature = key.sign_typed_data(full_message=ballot | {"message": message}).signature
        return message | {"signature": signature.to_0x_hex()}

    for body, code in [
        (good | {"support": AGAINST}, "bad_signature"),
        (good | {"reason": "Added"}, "bad_signature"),
        (good | {"signature": "0x" + mirrored.hex()}, "bad_signature"),
        (good | {"signature": "0x" + "00" * 65}, "bad_signature"),
        (signed_by(KEYS.second), "bad_signature"),
        (signed_by(KEYS.second, voter=KEYS.second.address), "no_weight"),
        (signed_by(VOTER, nonce="1"), "wrong_nonce"),
        *((good | {name: "3x"}, "malformed") for name in ("voter", "support", "nonce", "signature")),
        *((good | {"reason": reason}, "malformed") for reason in ("x" * 501, "\0", "\ud800", [])),
        *((text, "malformed") for text in ("", "[]", "[" * 9000, b"\xff")),
    ]:
        assert relay.post(body)["code"] == code, body
    assert Client().get(f"/dao/proposals/{'0' * 64}/vote.json").status_code == 404
    with dao.economy.restored():
        dao.economy.rpc("anvil_setCode", VOTER.address, "0x00")
        assert "smart wallet" in relay.post(good)["error"]
    monkeypatch.setattr(relaying, "RATE", "0/day")
    assert "votes a day" in relay.post(good)["error"]
    assert (relay.status(), SignedVote.objects.count()) == ({"status": "none"}, 0)


def test_a_voter_who_overtakes_the_operator_costs_it_nothing_and_signs_the_next_vote_again(dao, voter):
    first, second = open_votes(dao, 2)
    first.vote(), second.vote()
    sent = dao.operator_nonce()
    voter.act(f"{first.url}vote/", support=AGAINST)
    dao.run_errands()
    assert (first.status(), dao.operator_nonce()) == ({"status": "counted", "support": AGAINST}, sent)
    assert "Vote again." in second.status()["problem"]
    assert "has not arrived" in voter.read(second.url)
    second.vote()
    dao.run_errands()
    assert second.status()["status"] == "counted"


def test_a_voter_is_told_to_send_it_themselves_when_the_operator_cannot(dao, voter, settings):
    first, second = open_votes(dao, 2)
    first.vote()
    Bridge.note(halted="A test")
    assert second.ballot()["code"] == "send_yourself"
    Bridge.note(halted="")

    key, settings.OPERATOR_KEY = settings.OPERATOR_KEY, ""
    dao.run_errands()
    assert "send it yourself" in voter.read(first.url)
    assert "cannot send" in first.status()["problem"]
    page = voter.refused(f"{second.url}vote/", support=FOR, is_relayed="on")
    assert (page.count("Send yours yourself"), 'name="is_relayed"' in page) == (1, False)

    dao.economy.wait(3605)
    dao.follow()
    assert told(voter)[-1].startswith("Your vote on “Cake 0” has not arrived. The site cannot send")

    settings.OPERATOR_KEY = key
    dao.run_errands()
    second.vote()
    dao.economy.wait(7 * DAY_S - 2 * 3600)
    dao.follow()
    assert "Send it yourself before voting closes" in told(voter)[-1]
    assert "closes too soon" in second.ballot()["error"]
    voter.act(f"{first.url}vote/", support=FOR)
    assert first.status()["status"] == "counted"


def test_only_a_practice_wallet_signs_on_the_server(dao, voter, monkeypatch):
    [relay] = open_votes(dao)
    monkeypatch.setattr(wallets, "key_of", lambda player: VOTER)
    fields = {"support": FOR, "reason": "1234\r\n" * 99 + "12345"}
    for is_practice in (False, True):
        Wallet.objects.update(is_practice=is_practice)
        review = voter.client.post(f"{relay.url}vote/", fields | {"is_relayed": "on"}).text
        assert ("<browser-wallet" not in review) == is_practice
        voter.client.post(f"{relay.url}vote/practice/", fields)
        assert SignedVote.objects.exists() == is_practice
    dao.run_errands()
    assert len(Vote.objects.get().reason) == 500


@pytest.mark.lengthy
@pytest.mark.django_db(transaction=True)
def test_viem_signs_votes_that_the_site_gets_onto_the_chain(dao, voter, live_server, program):
    if not (Path(__file__).parents[2] / "contracts/node_modules/viem").exists():
        pytest.skip("needs viem")
    economy, script = dao.economy, Path(__file__).with_name("sign_vote.mjs")
    for relay, reason in zip(open_votes(dao, 2), ("", "Très bien"), strict=True):
        places = f"http://{economy.chain.host}", economy.at.fund, live_server.url + relay.url
        command = [program("node"), script, *places, VOTER.key.to_0x_hex(), reason]
        result = subprocess.run(command, capture_output=True, text=True, timeout=60)
        assert result.returncode == 0, result.stderr
        assert json.loads(result.stdout) == {"status": "waiting", "support": FOR}
        dao.run_errands()
        assert economy.read(economy.fund.proposalVotes(relay.proposal.id)) == [0, 1836 * UNIT // 10, 0]
    assert Vote.objects.latest("pk").reason == "Très bien"
