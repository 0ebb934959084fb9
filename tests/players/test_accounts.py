import re
import socket

import pytest
from allauth.account.models import EmailAddress
from django.contrib.auth import get_user
from django.urls import reverse
from pytest_django.asserts import assertContains, assertNotContains, assertRedirects

from players.adapter import AccountAdapter
from players.models import Player
from tests.factories import PASSWORD, PlayerFactory

pytestmark = pytest.mark.django_db


def sign_up(client, name, **fields):
    data = {"username": name, "email": "otter@example.com", "password1": PASSWORD} | fields
    return client.post(reverse("account_signup"), data, follow=True)


def log_in(client, login, password=PASSWORD):
    return client.post(reverse("account_login"), {"login": login, "password": password}, follow=True)


def link_in(mail):
    return re.search(r"http://\S+", mail.body)[0]


@pytest.fixture
def mail_server_down(settings):
    with socket.socket() as not_listening:
        not_listening.bind(("127.0.0.1", 0))
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = not_listening.getsockname()
        yield


@pytest.mark.parametrize("name", ["Fox", "a" * 20, "quick_fox-7", " padded ", "Badminton"])
def test_sign_up_logs_in_under_the_name_as_typed(client, name):
    assertContains(sign_up(client, name), f"Welcome, {name.strip()}!")
    assert get_user(client).username == name.strip()


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("ox", "3 to 20 characters. This one has 2."),
        ("a" * 21, "3 to 20 characters. This one has 21."),
        ("red fox", "no spaces"),
        ("fox@example.com", "Use only the letters A to Z"),
        ("f\N{CYRILLIC SMALL LETTER O}x", "Use only the letters A to Z"),
        ("fox\0", "Use only the letters A to Z"),
        ("Admin_2", "reserved"),
        ("Find-it-First", "reserved"),
        ("HERON", "taken"),
    ],
)
def test_refused_name_says_why_and_keeps_what_was_typed(client, name, reason):
    PlayerFactory(username="Heron")
    response = sign_up(client, name)
    [error] = response.context["form"].errors["username"]
    assert reason in error
    assertContains(response, 'value="otter@example.com"')
    assertContains(response, f'value="{PASSWORD}"')
    assert "no-store" in response["Cache-Control"]
    assert Player.objects.count() == 1


def test_loser_of_a_race_for_a_name_is_told_it_is_taken(client, monkeypatch):
    def rival_signs_up_after_the_check(adapter, request):
        PlayerFactory(username="OTTER")
        return Player()

    monkeypatch.setattr(AccountAdapter, "new_user", rival_signs_up_after_the_check)
    assertContains(sign_up(client, "otter"), "That name is taken")
    assert [player.username for player in Player.objects.all()] == ["OTTER"]


def test_an_email_has_one_account(client):
    PlayerFactory(email="otter@example.com")
    assertContains(sign_up(client, "otter", email="Otter@Example.com"), "An account has this email already")


def test_weak_password_is_refused(client):
    assertContains(sign_up(client, "otter", password1="password"), "too common")


def test_sign_ups_from_one_address_are_limited(client, settings):
    settings.ACCOUNT_RATE_LIMITS = {"signup": "1/m/ip"}
    assert sign_up(client, "x").status_code == 200
    assertContains(sign_up(client, "otter"), "Not so fast", status_code=429)


@pytest.mark.parametrize("login", ["Otter", "otter", " OTTER@example.com "])
def test_login_takes_name_or_email_in_any_case(client, login):
    player = PlayerFactory(username="Otter", email="otter@example.com")
    assertContains(log_in(client, login, "not-the-password"), "do not match")
    log_in(client, login)
    assert get_user(client) == player


def test_closed_account_cannot_log_in(client):
    assertContains(log_in(client, PlayerFactory(is_active=False).username), "This account is closed")
    assert get_user(client).is_anonymous


def test_mail_names_the_game_and_its_link_confirms_the_address_once(client, mailoutbox):
    sign_up(client, "otter")
    [mail] = mailoutbox
    assert mail.subject == "[Find it First] Confirm your email"
    assert "otter gave this address on Find it First" in mail.body
    client.post(link_in(mail))
    assert EmailAddress.objects.get().verified
    assertContains(client.get(link_in(mail)), "used already")


def test_unconfirmed_address_can_be_corrected(client, mailoutbox):
    sign_up(client, "otter", email="typo@example.com")
    asked = client.post(reverse("account_email"), {"action_add": "", "email": "otter@example.com"})
    assertContains(client.get(reverse("profile")), "typo@example.com")
    client.post(asked.url, {"password": PASSWORD})
    assertContains(client.get(reverse("profile")), "otter@example.com")
    client.logout()
    for email in ("typo@example.com", "otter@example.com"):
        client.post(reverse("account_reset_password"), {"email": email})
    assert [mail.subject for mail in mailoutbox[-2:]] == [
        "[Find it First] No account has this email",
        "[Find it First] Choose a new password",
    ]


@pytest.mark.usefixtures("mail_server_down")
def test_sign_up_works_while_the_mail_server_is_down(client, caplog):
    assertContains(sign_up(client, "otter"), "did not go out")
    assert get_user(client).username == "otter"
    assert "Check EMAIL_URL" in caplog.text


@pytest.mark.usefixtures("mail_server_down")
@pytest.mark.parametrize("email", ["otter@example.com", "unknown@example.com"])
def test_password_reset_admits_that_the_mail_server_is_down(client, email):
    PlayerFactory(username="otter")
    response = client.post(reverse("account_reset_password"), {"email": email})
    assertContains(response, "cannot send mail", status_code=503)


def test_only_a_site_that_prints_its_mail_says_so(client, settings):
    assertNotContains(client.get(reverse("account_reset_password_done")), "terminal")
    settings.EMAIL_BACKEND = "django.core.mail.backends.console.EmailBackend"
    assertContains(client.get(reverse("account_reset_password_done")), "terminal")


def test_password_change_needs_the_current_password(client):
    player = PlayerFactory()
    client.force_login(player)
    new = {"password1": "nine-plump-herons", "password2": "nine-plump-herons"}
    url = reverse("account_change_password")
    assertContains(client.post(url, new | {"oldpassword": "wrong"}), "not your current password")
    assertRedirects(client.post(url, new | {"oldpassword": PASSWORD}), reverse("profile"))
    player.refresh_from_db()
    assert player.check_password("nine-plump-herons")


def test_profile_needs_a_login_and_offers_the_admin_only_to_staff(client):
    assertRedirects(client.get(reverse("profile")), "/accounts/login/?next=/accounts/profile/")
    client.force_login(PlayerFactory())
    assertNotContains(client.get(reverse("profile")), "Open the admin")
    assertNotContains(client.get(reverse("profile")), "Connections")
    client.force_login(PlayerFactory(is_staff=True))
    assertContains(client.get(reverse("profile")), "Open the admin")
