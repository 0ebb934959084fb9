import re
from types import SimpleNamespace

import pytest
from allauth.mfa.totp.internal.auth import TOTP, generate_totp_secret
from django.contrib.auth import get_user
from django.urls import reverse
from pytest_django.asserts import assertContains, assertNotContains

from core import brand
from tests.contracts.economy import KEYS
from tests.factories import PASSWORD, PlayerFactory
from tests.players.authenticator import code_for
from tests.wallet.visitors import Visitor
from wallet import signin
from wallet.models import Wallet


@pytest.fixture
def newcomer(open_bank):
    return Visitor(open_bank(), KEYS.first, PlayerFactory())


@pytest.fixture
def guest(open_bank):
    bank = open_bank()
    bank.player(KEYS.first)
    return Visitor(bank, KEYS.first)


def test_message_follows_eip_4361(newcomer):
    assert re.fullmatch(
        rf"http://testserver wants you to sign in with your Ethereum account:\n{KEYS.first.address}\n\n"
        r"[ -~]+\n\nURI: http://testserver/\nVersion: 1\nChain ID: 31337\nNonce: [0-9a-f]{32}\n"
        r"Issued At: 2030-01-01T00:00:00Z\nExpiration Time: 2030-01-01T00:10:00Z",
        newcomer.challenge(KEYS.first.address.lower()),
    )


def test_a_spanish_message_logs_in_whatever_the_language_of_the_answer(guest):
    message = guest.challenge(headers={"Accept-Language": "es"})
    assert message.splitlines()[3] == "Entra en Find it First. No cuesta nada."
    assert " wants you to sign in with your Ethereum account:\n" in message
    assert "redirect" in guest.verify(guest.sign(message))


@pytest.mark.parametrize(
    ("name", "translation", "statement"),
    [
        ("Ñandú", "Entra en {site}.", "Entra en testserver."),
        ("Two\nlines", "Entra en {site}.", "Entra en testserver."),
        ("Otter", "Inicia sesión en {site}.", "Log in to Otter. This costs nothing."),
        ("Otter", "Entra en {sitio}.", "Log in to Otter. This costs nothing."),
        ("Otter", "Entra.\n", "Log in to Otter. This costs nothing."),
    ],
)
def test_a_name_or_translation_that_the_standard_forbids_is_left_out(
    db, clock, monkeypatch, name, translation, statement
):
    monkeypatch.setattr(brand, "current", lambda: SimpleNamespace(name=name))
    monkeypatch.setattr(signin, "_", lambda english: translation)
    asked = signin.challenge(
        address=KEYS.first.address, player=None, origin="http://testserver", chain_id=1, now=clock.now
    )
    assert asked.message.splitlines()[2:5] == ["", statement, ""]


@pytest.mark.parametrize(
    ("lower_v_by", "wanted", "reached"),
    [(0, "/highscore/", "/highscore/"), (27, "//example.com/", "/wallet/")],
)
def test_signature_links_the_wallet_and_leads_on_within_the_site(newcomer, lower_v_by, wanted, reached):
    signature = newcomer.sign(newcomer.challenge())
    assert newcomer.verify(signature[:64] + bytes([signature[64] - lower_v_by]), next=wanted) == {
        "redirect": reached
    }
    assert Wallet.objects.get(player=newcomer.player).address == KEYS.first.address


def test_signature_for_another_domain_or_by_another_key_or_malformed_is_refused(newcomer):
    forgeries = [
        lambda message: newcomer.sign(message.replace("testserver", "example.com")),
        Visitor(newcomer.bank, KEYS.second).sign,
        lambda message: b"",
        lambda message: bytes(65),
        lambda message: b"\xff" * 65,
        lambda message: newcomer.sign(message)[:64] + b"\x05",
    ]
    for forge in forgeries:
        assert "not this wallet’s" in newcomer.verify(forge(newcomer.challenge()))["error"]
    elsewhere = newcomer.challenge(headers={"host": "localhost"})
    assert "expired or was used" in newcomer.verify(newcomer.sign(elsewhere))["error"]
    assert not Wallet.objects.exists()


def test_signature_logs_in_once_in_its_own_session_and_in_time(guest, clock):
    late = guest.sign(guest.challenge())
    clock.move(minutes=10)
    assert "expired" in guest.verify(late)["error"]
    signature = guest.sign(guest.challenge())
    other = Visitor(guest.bank, KEYS.first)
    other.challenge()
    assert "error" in other.verify(signature)
    assert guest.verify(signature, next="/help/") == {"redirect": "/help/"}
    assert get_user(guest.client) == Wallet.objects.get().player
    guest.client.logout()
    assert "used already" in guest.verify(signature)["error"]
    assert get_user(guest.client).is_anonymous


def test_login_with_a_wallet_still_needs_the_second_factor(guest):
    secret = generate_totp_secret()
    TOTP.activate(Wallet.objects.get().player, secret)
    assert guest.sign_in() == {"redirect": reverse("mfa_authenticate")}
    assert get_user(guest.client).is_anonymous
    guest.client.post(reverse("mfa_authenticate"), {"code": code_for(secret)})
    assert get_user(guest.client).is_authenticated


def test_unknown_wallet_and_closed_account_do_not_log_in(guest):
    assert "No account has this wallet" in Visitor(guest.bank, KEYS.second).sign_in()["error"]
    player = Wallet.objects.get().player
    player.is_active = False
    player.save()
    assert guest.sign_in() == {"redirect": reverse("account_inactive")}
    assert get_user(guest.client).is_anonymous


def test_wallet_of_another_account_cannot_be_linked(guest):
    assert "already linked" in Visitor(guest.bank, KEYS.first, PlayerFactory()).sign_in()["error"]


def test_linking_long_after_the_login_asks_for_the_password(newcomer, clock):
    clock.move(hours=1)
    answer = newcomer.client.post(reverse("wallet_challenge"), {"address": KEYS.first.address}).json()
    assert newcomer.client.post(answer["redirect"], {"password": PASSWORD}).url == reverse("wallet_connect")
    assert newcomer.sign_in() == {"redirect": "/wallet/"}


def test_contract_wallet_signs_in_and_buys_with_an_approval(newcomer, mock):
    bank = newcomer.bank
    contract = mock(newcomer.chain, "SigningWallet", KEYS.first.address)
    stranger = Visitor(bank, KEYS.second)
    assert "error" in newcomer.verify(stranger.sign(newcomer.challenge(contract.address)))
    assert "redirect" in newcomer.verify(newcomer.sign(newcomer.challenge(contract.address)))

    bank.economy.donate(contract.address, 5_000_000)
    operation = newcomer.propose("wallet_buy", amount="5")
    for _ in operation.plan["steps"]:
        call = newcomer.ask(operation)["transaction"]
        receipt = newcomer.chain.send(contract.functions.execute(call["to"], call["data"]), KEYS.first)
        newcomer.report(operation, receipt["transactionHash"].to_0x_hex())
        newcomer.look(operation)
    assert (operation.status, bank.units(contract)) == ("confirmed", 5_000_000)


def test_wallet_is_kept_while_its_tickets_are_at_stake(bank):
    visitor = Visitor(bank, KEYS.first, bank.player(tickets=1))
    run = bank.start(visitor.player)
    assertContains(visitor.client.post(reverse("wallet_disconnect"), follow=True), "at stake")
    bank.move(run, "quit")
    bank.judge()
    assertContains(visitor.client.post(reverse("wallet_disconnect"), follow=True), "Disconnected")
    assert not Wallet.objects.exists()


def test_other_chains_offer_no_practice_wallet_and_keep_their_node_private(newcomer, settings):
    settings.PUBLIC_CHAIN_URL = "https://rpc.example.com"
    page = newcomer.client.get(reverse("wallet_connect"))
    assertContains(page, "https://rpc.example.com")
    assertNotContains(page, newcomer.chain.host)
    assertNotContains(page, "Use a practice wallet")
    assert newcomer.client.post(reverse("wallet_practice")).status_code == 404
