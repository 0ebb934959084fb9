import pytest
from allauth.account.models import EmailAddress
from django.contrib.auth import get_user
from django.core.cache import cache
from django.test import Client
from pytest_django.asserts import assertContains, assertNotContains

from engine.review.banning import ban
from players.alerts import alert_staff
from tests.factories import PASSWORD, PlayerFactory
from tests.players.test_accounts import link_in, log_in, sign_up

pytestmark = pytest.mark.django_db
TYPO = "stranger@example.com"


def change_email(client, email):
    client.post("/accounts/reauthenticate/", {"password": PASSWORD})
    return client.post("/accounts/email/", {"action_add": "", "email": email}, follow=True)


def reset_links(email, mailoutbox):
    mailoutbox.clear()
    Client().post("/accounts/password/reset/", {"email": email})
    return [link_in(mail) for mail in mailoutbox if "/reset/key/" in mail.body]


@pytest.fixture
def otter(client, mailoutbox):
    """Has a confirmed address, and has mistyped a new one."""
    player = PlayerFactory(username="otter")
    log_in(client, "otter")
    change_email(client, TYPO)
    assert player.emailaddress_set.filter(email=TYPO, verified=False).exists()
    return player


def test_only_the_confirmed_address_resets_the_password(otter, mailoutbox):
    assert reset_links(TYPO, mailoutbox) == []
    assert len(reset_links("Otter@example.com", mailoutbox)) == 1


def test_only_the_confirmed_address_logs_in(otter):
    assertContains(log_in(browser := Client(), TYPO), "do not match")
    assert get_user(browser).is_anonymous
    log_in(browser, "otter@example.com")
    assert get_user(browser) == otter


def test_only_the_account_can_confirm_its_new_address(mailoutbox, otter, client):
    link = link_in(mailoutbox[-1])
    assertContains(Client().post(link, follow=True), "Log in to confirm")
    assert otter.emailaddress_set.get(verified=True).email == "otter@example.com"
    client.post(link)
    assert [(each.email, each.verified) for each in otter.emailaddress_set.all()] == [(TYPO, True)]


def test_an_unconfirmed_address_does_not_keep_its_owner_from_signing_up(otter, mailoutbox):
    cache.clear()  # An address is sent one link in three minutes.
    assertContains(sign_up(Client(), "heron", email=TYPO), "Welcome, heron!")
    Client().post(link_in(mailoutbox[-1]))
    assert EmailAddress.objects.get(email=TYPO, verified=True).user.username == "heron"


def test_whoever_confirms_an_address_takes_it_from_an_account_that_only_gave_it(mailoutbox):
    sign_up(squatter := Client(), "squatter", email=TYPO)
    sign_up(Client(), "heron", email=TYPO, password1="nine-plump-herons")
    assert len(reset_links(TYPO, mailoutbox)) == 2
    EmailAddress.objects.filter(user__username="heron").update(verified=True)
    assert len(reset_links(TYPO, mailoutbox)) == 1
    assert "heron" in mailoutbox[0].body
    assertContains(log_in(Client(), TYPO), "do not match")
    assertContains(change_email(squatter, "mine@example.com"), "mine@example.com")


def test_another_accounts_confirmed_address_is_refused(otter, client, mailoutbox):
    mailoutbox.clear()
    assertContains(change_email(client, PlayerFactory().email.upper()), "Another account has this email")
    assert mailoutbox == []


def test_a_reset_confirms_the_address_of_an_account_that_had_none_confirmed(client, mailoutbox):
    sign_up(Client(), "otter")
    [link] = reset_links("otter@example.com", mailoutbox)
    assert not EmailAddress.objects.get().verified
    client.post(client.get(link).url, {"password1": "nine-plump-herons", "password2": "nine-plump-herons"})
    assert (get_user(client).username, EmailAddress.objects.get().verified) == ("otter", True)


def test_alerts_and_ban_notices_go_only_to_confirmed_addresses(
    mailoutbox, django_capture_on_commit_callbacks
):
    staff, players = ([PlayerFactory(is_staff=each, confirmed=c) for c in (True, False)] for each in (1, 0))
    alert_staff("A win is held", "Look at it.")
    with django_capture_on_commit_callbacks(execute=True):
        for player in players:
            ban(player, lambda: "A script.")
    assert [mail.to for mail in mailoutbox] == [[staff[0].email], [players[0].email]]


@pytest.mark.parametrize(("confirmed", "check"), [(False, assertContains), (True, assertNotContains)])
def test_staff_who_would_get_no_alerts_are_told(client, confirmed, check):
    client.force_login(PlayerFactory(is_staff=True, confirmed=confirmed))
    check(client.get("/admin/"), "Confirm yours")
