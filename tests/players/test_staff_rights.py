"""No permission lets staff who are not superusers gain rights, or get into someone's account."""

import pytest
from allauth.account.models import EmailAddress
from allauth.mfa.models import Authenticator
from django.contrib import admin
from django.contrib.auth.models import Group, Permission
from django.urls import reverse
from pytest_django.asserts import assertContains, assertNotContains

from ops.models import Measure
from players import avatars
from players.models import Player
from tests.factories import PASSWORD, PlayerFactory

pytestmark = pytest.mark.django_db
PLAYERS = "/admin/players/player/"
NO_ADDRESSES = {"emailaddress_set-TOTAL_FORMS": 0, "emailaddress_set-INITIAL_FORMS": 0}
NEW_PASSWORD = {"password1": "nine-other-herons", "password2": "nine-other-herons", "usable_password": "true"}
STAFF = [{"is_staff": True}, {"is_staff": True, "is_superuser": True}, {"is_superuser": True}]
LOGIN_MODELS = [
    model
    for model in admin.site._registry
    if model._meta.app_label in ("auth", "sessions", "account", "mfa", "socialaccount")
]


@pytest.fixture
def moderator(client):
    """Logged in on `client`, with every permission that can be given."""
    player = PlayerFactory(is_staff=True)
    player.user_permissions.set(Permission.objects.all())
    client.force_login(player)
    return player


def change(client, player, **fields):
    form = {"username": player.username, "is_active": "on", "confirmed": "yes"} | NO_ADDRESSES | fields
    answer = client.post(f"{PLAYERS}{player.pk}/change/", {name: v for name, v in form.items() if v != ""})
    player.refresh_from_db()
    return answer


def rights_of(player):
    return [player.is_staff, player.is_superuser, player.groups.exists(), player.user_permissions.exists()]


def test_only_a_superuser_gives_rights(client, moderator, admin_client):
    otter = PlayerFactory()
    rights = {"is_staff": "on", "is_superuser": "on", "groups": Group.objects.create(name="Referees").pk}
    rights["user_permissions"] = Permission.objects.get(codename="change_hold").pk
    change(client, otter, **rights)
    assert rights_of(otter) == [False] * 4
    change(admin_client, otter, **rights)
    assert rights_of(otter) == [True] * 4


def test_a_moderator_cannot_promote_themselves(client, moderator):
    assert change(client, moderator, is_staff="on", is_superuser="on").status_code == 403
    assert not moderator.is_superuser


@pytest.mark.parametrize("rights", STAFF)
def test_only_a_superuser_changes_a_staff_account(client, moderator, admin_client, rights):
    other = PlayerFactory(**rights)
    assert change(client, other, username="heron", is_active="").status_code == 403
    assert change(admin_client, other, username="heron").status_code == 302


@pytest.mark.parametrize("rights", STAFF)
@pytest.mark.parametrize("kind", ["ban", "mute", "name"])
def test_no_measure_is_taken_against_staff(client, moderator, kind, rights):
    page = f"/admin/fifsite/case/{PlayerFactory(**rights).pk}/change/"
    assertContains(client.post(page, {"kind": kind, "reason": "No", "confirmed": "yes"}), "member of staff")
    assert not Measure.objects.exists()


def test_a_moderator_renames_and_bans_a_player(client, moderator):
    change(client, otter := PlayerFactory(), username="heron", is_active="")
    assert (otter.username, otter.is_active) == ("heron", False)


def test_only_a_superuser_sets_a_password(client, moderator, admin_client):
    otter = PlayerFactory()
    page = f"{PLAYERS}{otter.pk}/password/"
    assert client.post(page, NEW_PASSWORD).status_code == 403
    assert Player.objects.get(pk=otter.pk).check_password(PASSWORD)
    assertNotContains(client.get(f"{PLAYERS}{otter.pk}/change/"), "field-password")
    assert admin_client.post(page, NEW_PASSWORD).status_code == 302


def test_only_a_superuser_sets_an_address(client, moderator, admin_client):
    otter, new = PlayerFactory(username="otter"), "new@example.com"
    form = {"email": new, "emailaddress_set-TOTAL_FORMS": 1, "emailaddress_set-0-email": new}
    change(client, otter, **form)
    assert (otter.email, EmailAddress.objects.filter(email=new).exists()) == ("otter@example.com", False)
    change(admin_client, otter, **form)
    assert (otter.email, EmailAddress.objects.filter(email=new).exists()) == (new, True)


def test_a_moderator_neither_adds_nor_deletes_an_account(client, moderator, admin_user):
    client.post(f"{PLAYERS}add/", {"username": "heron"} | NEW_PASSWORD | NO_ADDRESSES)
    client.post(f"{PLAYERS}{admin_user.pk}/delete/", {"post": "yes"})
    client.post(PLAYERS, {"action": "delete_selected", "_selected_action": admin_user.pk, "post": "yes"})
    assert set(Player.objects.all()) == {moderator, admin_user}


def test_a_moderator_removes_the_avatars_of_players_but_not_of_staff(client, moderator, admin_user):
    for player in (otter := PlayerFactory(), admin_user):
        avatars.store(player, b"picture")
    form = {"action": "remove_avatars", "_selected_action": [otter.pk, admin_user.pk], "confirmed": "yes"}
    assertContains(client.post(PLAYERS, form, follow=True), "someone else must change this account")
    assert list(Player.objects.exclude(avatar_digest="")) == [admin_user]


@pytest.mark.parametrize("model", LOGIN_MODELS)
@pytest.mark.parametrize("view", ["changelist", "add"])
def test_groups_and_ways_to_log_in_are_for_superusers(client, moderator, admin_client, model, view):
    page = reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_{view}")
    assert (client.get(page).status_code, admin_client.get(page).status_code) == (403, 200)
    assertNotContains(client.get("/admin/"), page)


def test_only_a_superuser_sees_or_removes_a_second_factor(client, moderator, admin_client):
    factor = Authenticator.objects.create(user=PlayerFactory(), type="totp", data={"secret": "ABC"})
    page = f"/admin/mfa/authenticator/{factor.pk}/"
    assert client.get(f"{page}change/").status_code == 403
    assert client.post(f"{page}delete/", {"post": "yes"}).status_code == 403
    admin_client.post(f"{page}delete/", {"post": "yes"})
    assert not Authenticator.objects.exists()
