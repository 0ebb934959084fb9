"""Whatever ends a session closes its sockets."""

import pytest
from asgiref.sync import sync_to_async
from django.contrib.sessions.models import Session
from django.core import mail
from django.test import Client

from engine.sockets import guarded
from fifsite import sockets as routes
from players.models import Player
from tests.factories import PASSWORD, PlayerFactory
from tests.fifsite.test_live import listening
from tests.game.test_socket import Tab, tabs  # noqa: F401
from tests.players.test_accounts import link_in, log_in

pytestmark = pytest.mark.django_db(transaction=True)
NEW = {"password1": "nine-plump-herons", "password2": "nine-plump-herons"}


def browser_of(name):
    log_in(browser := Client(), name)
    return browser


def staff_post(path, form):
    PlayerFactory(username="owner", is_staff=True, is_superuser=True)
    assert browser_of("owner").post(path, form).status_code == 302


def change_password(player):
    browser_of("otter").post("/accounts/password/change/", NEW | {"oldpassword": PASSWORD})


def reset_password(player):
    (browser := Client()).post("/accounts/password/reset/", {"email": player.email})
    browser.post(browser.get(link_in(mail.outbox[-1])).url, NEW)


def set_password_in_the_admin(player):
    staff_post(f"/admin/players/player/{player.pk}/password/", NEW | {"usable_password": "true"})


def deactivate_in_the_admin(player):
    addresses = {"emailaddress_set-TOTAL_FORMS": 0, "emailaddress_set-INITIAL_FORMS": 0}
    staff_post(
        f"/admin/players/player/{player.pk}/change/", {"username": "otter", "confirmed": "yes"} | addresses
    )


def close_account(player):
    (browser := browser_of("otter")).post("/accounts/reauthenticate/", {"password": PASSWORD})
    assert browser.post("/accounts/data/", {"name": "otter"}).url == "/"


async def opened(tabs):  # noqa: F811
    """Otter's board and page on one device, and a bystander's page."""
    player, __ = [await sync_to_async(PlayerFactory)(username=name) for name in ("otter", "heron")]
    phone, bystander = [await sync_to_async(browser_of)(name) for name in ("otter", "heron")]
    pages = [Tab(await listening(tabs, each), each, "") for each in (phone, bystander)]
    return player, await tabs.playing(phone), *pages


async def assert_closed(tab):
    while "code" not in (heard := await tab.hear()):
        assert "closed" not in heard
    assert (heard["code"], await tab.hear()) == ("logged_out", {"closed": 4401})


@pytest.mark.parametrize(
    "end",
    [change_password, reset_password, set_password_in_the_admin, deactivate_in_the_admin, close_account],
)
async def test_the_accounts_sockets_close_and_no_others(tabs, end):  # noqa: F811
    player, board, page, bystander = await opened(tabs)
    await sync_to_async(end)(player)
    await assert_closed(board)
    await assert_closed(page)
    assert await bystander.say({"type": "ping"}) == {"type": "pong"}


async def test_saving_an_account_or_logging_in_elsewhere_closes_nothing(tabs):  # noqa: F811
    player, board, *__ = await opened(tabs)
    await player.asave()
    await sync_to_async(browser_of)("otter")
    assert (await board.drop(0))["level"] == 9


@pytest.mark.parametrize("ending", ["password", "expiry"])
async def test_an_ending_that_nobody_announces_is_noticed(tabs, monkeypatch, ending):  # noqa: F811
    monkeypatch.setattr(guarded, "SESSION_CHECK_S", 0.05)
    player, board, __, bystander = await opened(tabs)
    if ending == "password":
        await Player.objects.filter(pk=player.pk).aupdate(password="set by another process")
    else:
        session = Session.objects.filter(pk=board.client.cookies["sessionid"].value)
        await session.aupdate(expire_date=tabs.clock.now)
    await assert_closed(board)
    assert await bystander.say({"type": "ping"}) == {"type": "pong"}


def test_every_kind_of_socket_ends_with_its_session():
    kinds = [each for path, each, _ in routes._consumers if path.startswith("ws/")]
    assert len(kinds) >= 6
    for kind in kinds:
        assert kind.websocket_connect is guarded.GuardedSocket.websocket_connect
        assert kind.session_ended is guarded.GuardedSocket.session_ended
