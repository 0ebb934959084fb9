import pytest
from asgiref.sync import sync_to_async
from channels.layers import get_channel_layer
from django.test import Client
from django.urls import reverse

from players.sessions import session_group
from tests.factories import PlayerFactory


@pytest.mark.django_db(transaction=True)
async def test_logout_is_announced_to_that_session_and_no_other():
    player, layer = await sync_to_async(PlayerFactory)(), get_channel_layer()
    browsers = {"laptop": Client(), "phone": Client()}
    for channel, browser in browsers.items():
        await browser.aforce_login(player)
        await layer.group_add(session_group(browser.cookies["sessionid"].value), channel)
    await sync_to_async(browsers["laptop"].post)(reverse("account_logout"))
    for channel in browsers:
        await layer.send(channel, {"type": "marker"})
    first = {channel: (await layer.receive(channel))["type"] for channel in browsers}
    await layer.flush()
    assert first == {"laptop": "session.ended", "phone": "marker"}


def test_group_name_does_not_give_the_session_key_away():
    assert "secretkey" not in session_group("secretkey")
