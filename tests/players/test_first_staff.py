from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from threading import Barrier

import pytest
import time_machine
from django.contrib.auth import get_user
from django.db import connection
from django.urls import reverse
from django.utils import timezone
from pytest_django.asserts import assertContains, assertRedirects

from core.refusals import Refusal
from players.first_staff import appoint, first_staff_path
from players.models import FirstStaffLink, Player
from tests.factories import PASSWORD, PlayerFactory

pytestmark = pytest.mark.django_db
ACCOUNT = {"username": "admin", "email": "admin@example.com", "password1": PASSWORD}


def token_of(path):
    return path.split("/")[-2]


def test_link_makes_one_staff_account_and_leads_to_the_admin(client):
    path = first_staff_path()
    assertRedirects(client.post(path, ACCOUNT), reverse("admin:index"))
    assert get_user(client).is_superuser
    client.logout()
    again = client.post(path, ACCOUNT | {"username": "second", "email": "second@example.com"})
    assertContains(again, "has a staff account already", status_code=404)
    assert Player.objects.count() == 1
    assert first_staff_path() is None


def test_link_promotes_the_logged_in_player_only_when_they_confirm(client):
    client.force_login(PlayerFactory(username="otter"))
    path = first_staff_path()
    assertContains(client.get(path), "Make otter staff")
    assert not get_user(client).is_staff
    assertRedirects(client.post(path), reverse("admin:index"))


def test_refused_form_does_not_use_up_the_link(client):
    path = first_staff_path()
    assertContains(client.post(path, ACCOUNT | {"password1": "short"}), "too short")
    assertRedirects(client.post(path, ACCOUNT), reverse("admin:index"))


def test_neither_a_wrong_token_nor_the_stored_value_works(client):
    token = token_of(first_staff_path())
    stored = FirstStaffLink.objects.get().digest
    for guess in (token[:-1], stored):
        assert client.post(reverse("first_staff", args=[guess]), ACCOUNT).status_code == 404
    assert not Player.objects.exists()


def test_link_outlives_a_restart_but_not_a_day(client):
    path = first_staff_path()
    assert first_staff_path() != path
    assert client.get(path).status_code == 200
    with time_machine.travel(timezone.now() + timedelta(hours=25)):
        assertContains(client.get(path), "more than a day old", status_code=404)


def test_used_link_stays_dead_when_its_staff_is_demoted(client):
    path = first_staff_path()
    client.post(path, ACCOUNT)
    Player.objects.update(is_staff=False)
    assert client.post(path).status_code == 404


@pytest.mark.django_db(transaction=True)
@pytest.mark.postgresql
def test_links_used_at_once_make_one_account():
    tokens = [token_of(first_staff_path()), token_of(first_staff_path())] * 3
    start = Barrier(len(tokens))

    def use(token):
        start.wait()
        try:
            return appoint(token, PlayerFactory)
        except Refusal:
            return None
        finally:
            connection.close()

    with ThreadPoolExecutor(len(tokens)) as pool:
        appointed = [player for player in pool.map(use, tokens) if player]
    assert appointed == [Player.objects.get()]
