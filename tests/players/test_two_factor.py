import re
from datetime import timedelta

import pytest
import time_machine
from django.contrib.auth import get_user
from django.urls import reverse
from django.utils import timezone
from pytest_django.asserts import assertContains, assertRedirects

from tests.factories import PASSWORD, PlayerFactory
from tests.players.authenticator import code_for

pytestmark = pytest.mark.django_db
CREDENTIALS = {"login": "keeper", "password": PASSWORD}


@pytest.fixture
def secret(client):
    """Of a logged-out staff member who turned two-factor on without confirming their address."""
    player = PlayerFactory(username="keeper", is_staff=True)
    player.emailaddress_set.update(verified=False)
    client.post(reverse("account_login"), CREDENTIALS)
    client.post(reverse("account_reauthenticate"), {"password": PASSWORD})
    secret = client.get(reverse("mfa_activate_totp")).context["form"].secret
    client.post(reverse("mfa_activate_totp"), {"code": code_for(secret)})
    client.logout()
    return secret


def give_code(client, code):
    return client.post(reverse("mfa_authenticate"), {"code": code})


def test_admin_needs_the_code_as_well_as_the_password(client, secret):
    client.post(reverse("admin:login"), {"username": "keeper", "password": PASSWORD})
    assert get_user(client).is_anonymous
    client.post(reverse("account_login"), CREDENTIALS)
    assertContains(give_code(client, "12345"), "Incorrect code")
    assert client.get(reverse("admin:index")).status_code == 302
    give_code(client, code_for(secret))
    assert client.get(reverse("admin:index")).status_code == 200


def test_code_may_be_typed_with_the_space_that_apps_show(client, secret):
    client.post(reverse("account_login"), CREDENTIALS)
    code = code_for(secret)
    give_code(client, f"{code[:3]} {code[3:]}")
    assert get_user(client).username == "keeper"


def test_recovery_code_works_once(client, secret):
    client.post(reverse("account_login"), CREDENTIALS)
    give_code(client, code_for(secret))
    client.post(reverse("account_reauthenticate"), {"password": PASSWORD})
    code = client.get(reverse("mfa_download_recovery_codes")).text.split()[0]
    for accepted in (True, False):
        client.logout()
        client.post(reverse("account_login"), CREDENTIALS)
        give_code(client, code)
        assert get_user(client).is_authenticated == accepted


@pytest.mark.usefixtures("secret")
def test_password_reset_does_not_skip_the_code(client, mailoutbox):
    client.post(reverse("account_reset_password"), {"email": "keeper@example.com"})
    form_url = client.get(re.search(r"http://\S+", mailoutbox[-1].body)[0]).url
    response = client.post(form_url, {"password1": "nine-plump-herons", "password2": "nine-plump-herons"})
    assertRedirects(response, reverse("mfa_authenticate"))
    assert get_user(client).is_anonymous


def test_turning_it_off_later_asks_for_the_password_again(client, secret):
    client.post(reverse("account_login"), CREDENTIALS)
    give_code(client, code_for(secret))
    client.post(reverse("account_reauthenticate"), {"password": PASSWORD})
    with time_machine.travel(timezone.now() + timedelta(hours=1)):
        asked = client.post(reverse("mfa_deactivate_totp"))
        assertContains(client.post(asked.url, {"password": "wrong"}), "Incorrect password")
        assert get_user(client).authenticator_set.exists()
        client.post(asked.url, {"password": PASSWORD})
        assert not get_user(client).authenticator_set.exists()
