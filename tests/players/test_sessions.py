import pytest
from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer
from django.test import Client
from django.urls import reverse

from players.sessions import session_group
from tests.factories import PlayerFactory


@pytest.mark.django_db
def test_logout_is_announced_to_that_session_and_no_other():
    player, layer = PlayerFactory(), get_channel_layer()
    browsers = {"laptop": Client(), "phone": Client()}
    for channel, browser in browsers.items():
        browser.force_login(player)
        async_to_sync(layer.group_add)(session_group(browser.session.session_key), channel)
    browsers["laptop"].post(reverse("account_logout"))
    for channel in browsers:
        async_to_sync(layer.send)(channel, {"type": "marker"})
    first = {channel: async_to_sync(layer.receive)(channel)["type"] for channel in browsers}
    async_to_sync(layer.flush)()
    assert first == {"laptop": "session.ended", "phone": "marker"}


def test_group_name_does_not_give_the_session_key_away():
    assert "secretkey" not in session_group("secretkey")
