import pytest
from django.urls import reverse
from pytest_django.asserts import assertContains, assertNotContains

from players.models import Player
from tests.factories import PASSWORD, PlayerFactory

pytestmark = pytest.mark.django_db


def test_staff_find_and_open_a_player(admin_client):
    otter, heron = PlayerFactory(username="otter"), PlayerFactory(username="heron")
    found = admin_client.get(reverse("admin:players_player_changelist"), {"q": "otter"})
    assertContains(found, otter.email)
    assertNotContains(found, heron.email)
    assertContains(admin_client.get(reverse("admin:players_player_change", args=[otter.pk])), otter.email)


@pytest.mark.parametrize(("name", "added"), [("heron", True), ("OTTER", False), ("no spaces", False)])
def test_admin_keeps_the_rules_for_names(admin_client, name, added):
    PlayerFactory(username="otter")
    no_addresses = {"emailaddress_set-TOTAL_FORMS": 0, "emailaddress_set-INITIAL_FORMS": 0}
    account = {"username": name, "password1": PASSWORD, "password2": PASSWORD}
    admin_client.post(reverse("admin:players_player_add"), account | no_addresses)
    assert Player.objects.filter(username=name).exists() == added


def test_player_is_kept_out_of_the_admin(client):
    client.force_login(PlayerFactory())
    assertContains(client.get(reverse("admin:index"), follow=True), "Not for this account", status_code=403)


def test_making_an_account_inactive_asks_first(admin_client):
    otter = PlayerFactory(username="otter")
    path = reverse("admin:players_player_change", args=[otter.pk])
    form = {"username": "otter", "emailaddress_set-TOTAL_FORMS": 0, "emailaddress_set-INITIAL_FORMS": 0}
    assert admin_client.post(path, form | {"is_active": "on"}).status_code == 302
    assertContains(admin_client.post(path, form), "Are you sure?")
    assert Player.objects.get(pk=otter.pk).is_active
    admin_client.post(path, form | {"confirmed": "yes"})
    assert not Player.objects.get(pk=otter.pk).is_active
