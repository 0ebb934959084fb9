from uuid import uuid4

import pytest
from django.test import Client

from tests.factories import PlayerFactory
from tests.tournaments.conftest import arena  # noqa: F401


@pytest.fixture
def staff(db, request):
    """A superuser's client. It logs in after the clock is set."""
    request.getfixturevalue("arena")
    client = Client()
    client.force_login(player := PlayerFactory(username="boss", is_staff=True, is_superuser=True))
    client.player = player
    return client


@pytest.fixture
def member(request, client):
    client.force_login(player := request.getfixturevalue("arena").player())
    return player


def open_duel(client, tickets=1, **headers):
    form = {"once": uuid4(), "tickets": tickets, "duration_s": 60, "wait_s": 60}
    return client.post("/duel/", form, follow=True, **headers)
