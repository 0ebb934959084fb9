import time

import pytest
from allauth.account.authentication import AUTHENTICATION_METHODS_SESSION_KEY
from django.core.exceptions import ImproperlyConfigured
from django.urls import reverse
from pytest_django.asserts import assertContains

from players.social import social_providers
from tests.factories import PlayerFactory


def test_a_provider_takes_one_app_or_a_list():
    expected = {"github": {"APPS": [{"client_id": "a"}]}}
    assert social_providers('{"github": {"client_id": "a"}}') == expected
    assert social_providers('{"github": [{"client_id": "a"}]}') == expected
    assert social_providers(" ") == {}


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("github", "must be JSON"),
        ('["github"]', "must be JSON"),
        ('{"gitbub": {"client_id": "a"}}', "gitbub.* no provider"),
        ('{"github": "a"}', "client_id"),
        ('{"openid_connect": {"client_id": "a"}}', "provider_id"),
    ],
)
def test_bad_setting_is_named(text, reason):
    with pytest.raises(ImproperlyConfigured, match=reason):
        social_providers(text)


@pytest.mark.django_db
@pytest.mark.parametrize("page", ["account_set_password", "mfa_activate_totp"])
@pytest.mark.parametrize(("age_s", "heading"), [(60, "Set "), (3600, "Is it you?")])
def test_player_without_a_password_needs_a_fresh_login_to_secure_the_account(client, page, age_s, heading):
    client.force_login(PlayerFactory(password=None))
    session = client.session
    session[AUTHENTICATION_METHODS_SESSION_KEY] = [{"method": "socialaccount", "at": time.time() - age_s}]
    session["account_authentication_methods_user"] = session["_auth_user_id"]
    session.save()
    assertContains(client.get(reverse(page), follow=True), f"<h1>{heading}")
