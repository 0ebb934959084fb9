import pytest
from django.contrib import auth

from players.models import Player
from tests.factories import PlayerFactory

pytestmark = pytest.mark.django_db


@pytest.fixture
def player(client):
    client.force_login(player := PlayerFactory())
    assert client.get("/help/").wsgi_request.user == player
    return player


@pytest.mark.parametrize("change", [{"password": "another"}, {"is_active": False}])
def test_a_new_password_or_a_ban_ends_a_session(client, player, change):
    Player.objects.filter(pk=player.pk).update(**change)
    assert client.get("/help/").wsgi_request.user.is_anonymous


def test_a_session_from_an_unknown_backend_is_nobodys(client, player):
    session = client.session
    session[auth.BACKEND_SESSION_KEY] = "gone.Backend"
    session.save()
    assert client.get("/help/").wsgi_request.user.is_anonymous
