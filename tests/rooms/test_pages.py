from uuid import uuid4

import pytest
from django.contrib.auth.models import Permission
from django.test import Client

from core.refusals import Refusal
from players.models import Notification, Player
from rooms import chat
from rooms.models import Mute, Report, Room
from tests.factories import PlayerFactory

FORM = {"tickets": "1", "duration_s": 180, "wait_s": 300, "reclaim_s": 60, "size": "3"}


@pytest.fixture
def clients(hall):
    made = [Client() for _ in hall.players]
    for client, player in zip(made, hall.players, strict=True):
        client.force_login(player)
    return made


def test_the_form_quotes_the_winnings_keeps_bad_input_and_charges_a_double_click_once(hall, clients):
    post = clients[0].post
    quote = post("/multiplayer/quote/", FORM | {"tickets": " 2 ", "size": "10"}).text
    assert all(text in quote for text in ("18.36", "1 min", "the host gets 1.84 back"))
    refused = post("/multiplayer/", FORM | {"once": uuid4(), "size": "51"})
    assert (refused.status_code, "Choose from 3 to 50" in refused.text, 'value="51"' in refused.text) == (
        400,
        True,
        True,
    )
    twice = FORM | {"once": uuid4()}
    assert post("/multiplayer/", twice).url == post("/multiplayer/", twice).url
    assert hall.tickets == ["4", "5", "5"]


def test_the_lobby_filters_by_stake_and_lists_a_private_room_only_to_those_invited(hall, clients, client):
    public, private = hall.open(0, tickets=3), hall.open(1, is_private=True)

    def listed(viewer, query=""):
        page = (
            viewer.get(f"/duel/{query}").text.partition("Open a room</h2>")[0].partition("Open rooms</h2>")[2]
        )
        return [room for room in (public, private) if room.get_absolute_url() in page]

    assert listed(client) == listed(clients[2]) == listed(client, "?least=2&most=3") == [public]
    assert listed(client, "?most=2") == []
    invite = f"/rooms/{private.pk}/invite/"
    assert "Nobody is called “&lt;b&gt;”" in clients[1].post(invite, {"name": "<b>"}).text
    assert "Only the players" in clients[2].post(invite, {"name": hall.players[2].username}).text
    clients[1].post(invite, {"name": f" @{hall.players[2].username.upper()} "})
    assert set(listed(clients[2])) == {public, private}
    assert "invites you to 1 vs 1 for 1 ticket" in clients[2].get("/").text


def test_chat_is_for_the_seated_stays_text_and_is_limited(hall, clients):
    room = hall.open()
    hall.join(room, 1)
    log, say = f"/rooms/{room.pk}/chat/", f"/rooms/{room.pk}/chat/say/"
    assert (clients[2].get(log).status_code, clients[2].post(say, {"text": "hi"}).status_code) == (404, 400)
    assert "1 to 200 characters" in clients[0].post(say, {"text": "x" * 201}).text
    answers = [clients[0].post(say, {"text": "<script>\0alert(1)</script>"}) for _ in range(6)]
    assert [answer.status_code for answer in answers] == [200] * 5 + [400]
    assert clients[1].get(log).text.count("&lt;script&gt; alert(1)") == 5


def test_mute_report_and_block(hall, clients, admin_client):
    room = hall.open(size=4)
    hall.join(room, 1)
    rude, reader = hall.players[:2]
    message = chat.say(
        channel=chat.Channel("room", room.pk), player=rude, text="rude words", now=hall.clock.now
    )
    page, complain = room.get_absolute_url(), f"/messages/{message.pk}/"
    assert "rude words" not in clients[1].post(f"{page}chat/mute/", {"mute": ""}, follow=True).text
    assert "rude words" in clients[1].post(f"{page}chat/mute/", follow=True).text

    assert clients[2].post(complain, {"report": ""}).status_code == 404
    clients[1].post(complain, {"report": ""})
    assert "rude words" in admin_client.get("/admin/rooms/report/").text
    clients[1].post(complain, {"block": ""})
    assert "rude words" not in clients[1].get(page).text
    clients[1].post("/accounts/blocked/", {"name": rude.username})
    assert "rude words" in clients[1].get(page).text

    stranger = PlayerFactory()
    chat.block(player=stranger, other=rude)
    with pytest.raises(Refusal, match="cannot be invited"):
        chat.invite(room=room, player=rude, name=stranger.username, now=hall.clock.now)
    assert not Notification.objects.filter(player=stranger).exists()

    assert Report.objects.get().reporter == reader


def test_a_mute_needs_its_permission_spares_staff_keeps_the_account_and_can_be_lifted(hall, clients, client):
    room, clerk = hall.open(size=4), PlayerFactory(is_staff=True)
    hall.join(room, 1)
    rude, colleague, reader = hall.players[:3]
    Player.objects.filter(pk=colleague.pk).update(is_staff=True)
    for writer, text in [(rude, "100% rude"), (rude, "ruder"), (colleague, "curt")]:
        message = chat.say(
            channel=chat.Channel("room", room.pk), player=writer, text=text, now=hall.clock.now
        )
        Report.objects.create(message=message, reporter=reader, created_at=hall.clock.now)
    client.force_login(clerk)

    def muted_after(model, action, *permissions):
        clerk.user_permissions.set(Permission.objects.filter(codename__in=permissions))
        chosen = {"action": action, "_selected_action": list(model.objects.values_list("pk", flat=True))}
        client.post(f"/admin/rooms/{model.__name__.lower()}/", chosen)
        return [mute.player for mute in Mute.objects.all()]

    def may_write():
        return clients[0].post(f"/rooms/{room.pk}/chat/say/", {"text": "hi"}).status_code == 200

    assert muted_after(Report, "mute", "change_report") == []
    assert muted_after(Report, "mute", "view_report", "change_player") == []
    for _ in range(2):
        assert muted_after(Report, "mute", "change_report", "change_player") == [rude]
    assert Report.objects.get(handled_by=None).message.player == colleague
    assert clients[0].get("/notifications/").text.count("“100% rude”, “ruder”") == 1
    assert "Staff have muted you, so" in clients[0].get(room.get_absolute_url()).text
    assert (may_write(), hall.wait(room), hall.tickets[0]) == (False, "open", "4")

    assert muted_after(Mute, "lift", "view_mute") == [rude]
    assert muted_after(Mute, "lift", "change_report", "change_player") == []
    assert (may_write(), "lifted your mute" in clients[0].get("/").text) == (True, True)


def test_no_page_shows_the_secret_before_the_match_is_over_for_everyone(hall, clients, client):
    room, first, second = hall.duel()
    secret = bytes(room.game.secret).hex()
    hall.move(first, "quit")
    assert hall.wait(room) == "playing"
    for viewer in (*clients, client):
        for page in (room.get_absolute_url(), first.get_absolute_url(), f"/games/{room.pk}/record.json"):
            assert secret not in viewer.get(page, follow=True).text
    hall.move(second, "find")
    hall.wait(room)
    result = client.get(room.get_absolute_url()).text
    assert secret in result
    assert f"{hall.players[1].username} wins" in result


def test_bots_are_refused_on_a_real_chain(hall, clients):
    room = hall.open()
    page = clients[0].post(f"/rooms/{room.pk}/bots/", {"strength": "easy"}, follow=True).text
    assert ("only on the practice chain" in page, "Fill with bots" in page) == (True, False)
    assert Room.objects.get().bots_wanted == ""


def test_staff_change_the_settings_and_read_rooms(hall, admin_client):
    room = hall.finished_duel()
    for page in (
        "rooms/room/",
        f"rooms/room/{room.pk}/change/",
        "game/entry/",
        "game/table/",
        "engine/heartbeat/",
    ):
        assert admin_client.get(f"/admin/{page}", follow=True).status_code == 200
    chosen = {"most_seats": 60, "fee_per_mille": 10, "rating_reach": 300, "provisional_tickets": 10}
    admin_client.post("/admin/rooms/roomsettings/1/change/", chosen)
    assert hall.open(size=60).fee_units == 10_000
