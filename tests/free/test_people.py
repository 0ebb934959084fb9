import threading
from datetime import timedelta
from http.server import BaseHTTPRequestHandler, HTTPServer
from uuid import uuid4

import httpx
import jwt
import pytest
from cryptography.hazmat.primitives.asymmetric import ec
from django.test import Client
from django.utils.http import urlsafe_base64_decode

from players import push
from players.models import Follow, Presence, PushTarget
from progress.models import Announcement, Feedback


def test_players_are_found_by_a_part_of_their_name_but_guests_are_not(park, client):
    park.account("SeaOtter")
    park.host(guest := Client())
    assert "/players/SeaOtter/" in client.get("/players/", {"q": " @otter "}).text
    assert "Nobody has" in client.get("/players/", {"q": park.player_of(guest).username}).text
    assert "Nobody has" in client.get("/players/", {"q": "%\0"}).text


def test_those_one_follows_show_as_online_or_playing_and_have_a_leaderboard(park):
    ann, bob, cat = map(park.account, ("Ann", "Bob", "Cat"))
    ann.post("/players/Bob/follow/")
    assert ">Online<" not in ann.get("/players/").text
    Presence.objects.create(process=uuid4(), player_ids=[bob.player.pk], strangers=2, seen_at=park.clock.now)
    assert ">Online<" in ann.get("/players/").text
    assert "<b>3</b> players online" in ann.get("/").text
    _, first, second = park.started(cat, bob, game="sprint")
    assert ">Playing<" in ann.get("/players/").text
    park.move(second)
    park.move(first)
    park.win(first, second)
    for each in (bob, cat):
        each.get("/leaderboards/")
    board = ann.get("/leaderboards/sprint-duel/?by=score&following").text
    assert ("/players/Bob/" in board, "/players/Cat/" in board) == (True, False)
    park.wait(60)
    assert ">Online<" not in ann.get("/players/").text


def test_a_profile_has_the_record_between_the_two(park):
    ann, bob = park.account("Ann"), park.account("Bob")
    for winner, loser in ((ann, bob), (ann, bob), (bob, ann), (ann, Client())):
        park.win(*park.started(winner, loser)[1:])
    assert "won <b>2</b>, tied <b>0</b> and lost <b>1</b>" in ann.get("/players/Bob/").text


def test_a_block_ends_following_and_challenges(park):
    ann, bob = park.account("Ann"), park.account("Bob")
    bob.post("/players/Ann/follow/")
    ann.post("/players/Bob/block/")
    assert "cannot follow" in bob.post("/players/Ann/follow/", follow=True).text
    assert "cannot be invited" in bob.post("/players/Ann/challenge/", follow=True).text
    assert (Follow.objects.count(), ann.player.notifications.count()) == (0, 0)


def test_a_report_reaches_staff_with_the_player_that_it_is_about(park):
    ann, bob = park.account("Ann"), park.account("Bob")
    ann.post("/feedback/?about=Bob", {"key": uuid4(), "text": "Rude."})
    assert Feedback.objects.get(topic="player", player=ann.player).about == bob.player


def test_the_home_page_has_no_zeros_when_empty_and_then_shows_what_happens(park, client):
    page = client.get("/").text
    assert ("Play a bot" in page, "Today’s puzzle" in page, "players online" in page) == (True, True, False)
    Announcement.objects.create(text="Cup <tonight>", send_at=park.clock.now)
    Announcement.objects.create(text="Not yet", send_at=park.clock.now + timedelta(hours=1))
    room, *runs = park.started(park.account("Ann"), Client())
    assert str(room.pk) not in client.get("/").text
    type(room).objects.update(is_private=False)
    assert "Live games" in client.get("/").text
    park.win(*runs)
    page = client.get("/").text
    assert ("/players/Ann/" in page, "Cup &lt;tonight&gt;" in page, "Not yet" in page) == (True, True, False)


@pytest.mark.django_db
def test_the_site_can_be_installed(client):
    manifest = client.get("/manifest.webmanifest").json()
    assert {icon["sizes"] for icon in manifest["icons"]} == {"192x192", "512x512"}
    assert b"notificationclick" in client.get("/worker.js").content


@pytest.fixture
def push_service(monkeypatch):
    class Service(BaseHTTPRequestHandler):
        def do_POST(self):
            server.heard.append(self.headers)
            self.send_response(server.status)
            self.end_headers()

    with HTTPServer(("127.0.0.1", 0), Service) as server:
        server.heard, server.status, server.url = [], 201, f"http://127.0.0.1:{server.server_port}"
        monkeypatch.setattr(push, "SERVICES", f"{server.url}/")
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        threading.Thread(target=server.serve_forever).start()
        yield server
        server.shutdown()


def test_an_invitation_is_pushed_with_a_signature_until_the_browser_is_gone(park, push_service):
    ann = park.account("Ann")
    assert ann.post("/notifications/push/", {"endpoint": f"{push_service.url}/ann"}).status_code == 204
    park.account("Bob").post("/players/Ann/challenge/")
    park.wait()
    token, key = push_service.heard[0]["Authorization"].removeprefix("vapid t=").split(", k=")
    assert key in ann.get("/settings/").text
    public = ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), urlsafe_base64_decode(key))
    assert jwt.decode(token, public, ["ES256"], audience=push_service.url)
    assert ann.get("/notifications/newest.json").json()["text"] == "Bob challenges you to a free game."
    push_service.status = 410
    park.account("Cat").post("/players/Ann/challenge/")
    park.wait()
    assert (len(push_service.heard), PushTarget.objects.count()) == (2, 0)


@pytest.mark.parametrize(
    ("endpoint", "status"),
    [
        ("https://fcm.googleapis.com/fcm/send/abc", 204),
        ("https://updates.push.services.mozilla.com/wpush/v2/abc", 204),
        ("https://web.push.apple.com/abc", 204),
        ("https://fcm.googleapis.com.example.com/abc", 400),
        ("https://example.com/.push.apple.com/abc", 400),
        ("http://fcm.googleapis.com/abc", 400),
    ],
)
def test_only_the_addresses_of_known_push_services_are_stored(park, endpoint, status):
    assert park.account("Ann").post("/notifications/push/", {"endpoint": endpoint}).status_code == status


def test_pages_give_the_present_key_to_a_player_who_wants_pushes(park, settings):
    settings.SECRET_KEY, old_key = "another " * 8, push.public_key()
    ann = park.account("Ann")
    assert "data-push-renewal" not in ann.get("/help/").text
    ann.post("/notifications/push/", {"endpoint": "https://web.push.apple.com/abc"})
    assert push.public_key() != old_key
    assert f'data-key="{push.public_key()}"' in ann.get("/help/").text


def test_a_push_address_that_is_no_address_is_forgotten(park, monkeypatch):
    monkeypatch.setattr(push.httpx, "post", lambda url, **options: httpx.URL(url).host)
    park.account("Ann").post("/notifications/push/", {"endpoint": "https://xn--a.push.apple.com/a"})
    assert PushTarget.objects.exists()
    park.account("Bob").post("/players/Ann/challenge/")
    park.wait()
    assert not PushTarget.objects.exists()
