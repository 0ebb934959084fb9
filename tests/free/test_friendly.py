from uuid import uuid4

import pytest
from django.test import Client

from engine.models import Rating, Result
from engine.runs import log
from players.models import Player
from rooms.models import Room, Seat
from tests.factories import PASSWORD


def test_two_guests_play_and_the_record_verifies(park, verified):
    host, friend = Client(), Client()
    room, first, second = park.started(host, friend)
    assert (room.status, room.game_key, room.mode) == ("playing", "snatch", "duel")
    assert f"/ws/snatch/{room.pk}/" in friend.get(room.get_absolute_url()).text
    park.win(first, second)
    assert "You win by 1 point!" in host.get(room.get_absolute_url()).text
    assert f"{park.player_of(host)} wins" in friend.get(room.get_absolute_url()).text
    assert verified(room.game)["result"]["places"] == [1, 2]
    assert not Rating.objects.exists()


@pytest.mark.parametrize("is_rated", [True, False])
def test_a_guest_is_offered_a_rating_only_in_a_rated_game(park, monkeypatch, is_rated):
    room, *runs = park.started(guest := Client(), Client())
    monkeypatch.setattr(type(room.game_type), "is_rated", is_rated)
    park.win(*runs)
    page = guest.get(room.get_absolute_url()).text
    assert ("Sign up to keep your games" in page, "get a rating" in page) == (True, is_rated)


@pytest.mark.parametrize("game", ["snatch", "sprint", "pictures", "merge", "potato"])
def test_a_guest_can_play_any_game_against_a_bot_to_its_end(park, verified, game):
    guest = Client()
    room = park.room_at(guest.post(f"/friendly/bot/?game={game}", {"strength": "hard"}))
    park.begin(room)
    assert 'id="board"' in guest.get(room.get_absolute_url()).text
    for _ in range(60):
        park.wait(4)
    room.refresh_from_db()
    assert room.status == "finished"
    assert "Rematch" in guest.get(room.get_absolute_url()).text
    verified(room.game)
    assert park.press(guest, room, "rematch").status_code == 200
    assert Room.objects.get(pk=room.pk).rematch.status == "playing"


def test_pressing_play_a_friend_again_leads_to_the_same_room(park):
    host = Client()
    assert park.host(host) == park.host(host, "merge") == Room.objects.get(game_key="merge")


def test_only_the_host_starts_and_not_alone(park):
    host, friend = Client(), Client()
    room = park.host(host)
    assert "Wait for a friend" in park.press(host, room, "start").text
    park.join(friend, room)
    for button in ("start", "game", "bot"):
        assert "Only the host" in park.press(friend, room, button, strength="easy").text
    assert Room.objects.get().status == "open"


def test_a_removed_player_cannot_come_back(park):
    host, friend = Client(), Client()
    room = park.host(host)
    park.join(friend, room)
    assert "Only the host" in park.press(friend, room, "remove", player=park.player_of(host).pk).text
    park.press(host, room, "remove", player=park.player_of(friend).pk)
    assert "has removed you" in park.join(friend, room).text
    assert Seat.objects.get().player == park.player_of(host)


def test_a_host_who_leaves_hands_the_room_on_and_the_last_one_closes_it(park):
    host, friend = Client(), Client()
    room = park.host(host)
    park.join(friend, room)
    park.press(host, room, "leave")
    assert Room.objects.get().creator == park.player_of(friend)
    park.press(friend, room, "leave")
    assert Room.objects.get().status == "cancelled"


def test_a_rematch_starts_when_everyone_has_pressed_once(park):
    host, friend = Client(), Client()
    room, *runs = park.started(host, friend, game="sprint")
    park.win(*runs)
    park.press(friend, room, "rematch")
    assert "wants a rematch" in host.get(room.get_absolute_url()).text
    assert Room.objects.get(pk=room.pk).rematch.status == "open"
    assert 'id="board"' in park.press(host, room, "rematch").text
    assert Room.objects.get(pk=room.pk).rematch.game_key == "sprint"


def test_a_guest_who_logs_in_during_a_game_keeps_it(park):
    guest, player = Client(), park.account("Otter").player
    room, first, second = park.started(guest, Client())
    park.move(first)
    guest.post("/accounts/login/", {"login": "Otter", "password": PASSWORD})
    park.move(second, "quit")
    park.wait()
    assert Result.objects.get(place=1).player == player == Room.objects.get().creator
    assert "You win" in guest.get(room.get_absolute_url()).text


def test_free_games_have_a_rating_of_their_own_in_which_guests_and_bots_do_not_count(park):
    ann, bob = park.account("Ann"), park.account("Bob")
    room, *runs = park.started(ann, bob, Client())
    park.win(*runs)
    assert {(each.player, each.is_free, each.games) for each in Rating.objects.all()} == {
        (ann.player, True, 1),
        (bob.player, True, 1),
    }
    page = ann.get(room.get_absolute_url()).text
    assert f"+{Rating.objects.get(player=ann.player).points - 1500}</b>" in page
    assert "Provisional for 9 more games" in page
    assert "Nobody is on it yet" in ann.get("/leaderboards/snatch-free-rating/").text
    Rating.objects.update(games=9)
    park.win(*park.started(ann, bob)[1:])
    assert "at rank <b>1</b> of 1" in ann.get("/leaderboards/snatch-free-rating/").text


def test_a_guest_never_reaches_a_staked_seat(park):
    guest = Client()
    staked = park.host(Client())
    park.host(guest)
    Room.objects.filter(pk=staked.pk).update(tickets=1, is_friendly=False)
    terms = {"once": uuid4(), "adult": "on", "tickets": 1, "duration_s": 60, "wait_s": 60}
    for page in (f"/rooms/{staked.pk}/", "/duel/", "/duel/quick/"):
        assert guest.post(page, terms).status_code == 400
    assert staked.seats.count() == 1
    assert "/accounts/login/" in guest.get("/accounts/profile/").url


def test_guests_open_and_join_a_public_room_and_are_paired_for_free(park):
    ann, bob = Client(), Client()
    room = park.room_at(ann.post("/duel/", {"once": uuid4(), "tickets": 0, "duration_s": 60, "wait_s": 60}))
    assert str(room.pk) in bob.get("/").text
    park.join(bob, room)
    for each in (ann, bob):
        park.press(each, room, "ready")
        each.post("/duel/quick/", {"once": uuid4(), "tickets": " 0 "})
    park.wait()
    assert sorted(Room.objects.values_list("is_quick", "status")) == [(False, "playing"), (True, "full")]


def test_new_guests_rooms_and_challenges_are_limited_also_without_cookies(park):
    assert [Client().post("/friendly/").status_code for _ in range(61)][-2:] == [302, 429]
    assert Room.objects.count() == Player.objects.count() == 60
    ann, bob = park.account("Ann"), park.account("Bob")
    answers = [bob.post("/players/Ann/challenge/", follow=True).text for _ in range(4)]
    assert "a lot in a short time" in answers[-1]
    assert ann.player.notifications.get().text == "Bob challenges you to a free game."


def test_guests_chat_until_they_are_too_fast(park):
    guest = Client()
    room = park.host(guest)
    assert [park.press(guest, room, "chat/say", text="<hi>").status_code for _ in range(6)][-2:] == [200, 400]
    assert "&lt;hi&gt;" in guest.get(f"/rooms/{room.pk}/chat/").text


def test_a_room_has_a_qr_code_and_a_drawn_preview(park, client):
    room = park.host(Client())
    assert b"<svg" in client.get(f"/rooms/{room.pk}/qr.svg").content
    page = client.get(room.get_absolute_url()).text
    assert f'og:title" content="{room.creator} invites you to Snatch"' in page
    picture = page.split('og:image" content="')[1].split('"')[0]
    assert client.get(picture).content.startswith(b"\x89PNG")
    assert client.get(picture.replace(".png", "x.png")).status_code == 404


def test_a_free_tournament_of_a_guest_and_bots_has_a_champion(park):
    ann, guest = park.account("Ann"), Client()
    terms = {"title": "Cup", "game": "sprint", "format": "knockout", "places": 4, "tickets": 0}
    times = {"wait_s": 30, "duration_s": 30, "start_1": "2030-01-01T00:02", "zone": "UTC"}
    page = ann.post("/tournaments/new/", {"once": uuid4(), **terms, **times}).url
    assert "You are in" in guest.post(page, follow=True).text
    ann.post(f"{page}bots/", {"strength": "easy"})
    for _ in range(30):
        park.wait(10)
    assert "Champion" in guest.get(page).text


def test_a_guest_who_logs_in_to_a_rival_in_the_same_event_leaves_their_seat_behind(park):
    ann, guest = park.account("Ann"), Client()
    terms = {"title": "Cup", "game": "sprint", "format": "knockout", "places": 4, "tickets": 0}
    times = {"wait_s": 30, "duration_s": 30, "start_1": "2030-01-01T00:02", "zone": "UTC"}
    page = ann.post("/tournaments/new/", {"once": uuid4(), **terms, **times}).url
    for each in (ann, guest, Client(), Client()):
        each.post(page)
    park.wait(121)
    guest.post("/accounts/login/", {"login": "Ann", "password": PASSWORD})
    assert (Seat.objects.count(), ann.player.seats.count()) == (4, 1)


def test_free_rooms_leave_part_of_the_site_to_other_games(park, settings):
    settings.MOST_LIVE_RUNS, guest = 5, Client()
    first, again = (guest.post("/friendly/bot/", {"strength": "easy"}).url for _ in range(2))
    assert first == again
    park.started(Client(), Client())
    assert [Client().post(page).status_code for page in ("/friendly/", "/solo/")] == [429, 302]


@pytest.mark.parametrize(("each_s", "is_flagged"), [(0.3, True), (0.9, False)])
def test_a_snatch_won_faster_than_a_person_can_look_shows_a_sign(park, each_s, is_flagged):
    _, run, _ = park.started(Client(), Client())
    for _ in range(10):
        park.move(run, after_s=each_s)
    assert bool(run.game.game_type.signs(run, log.moves_of(run), ended_at=park.clock.now)) == is_flagged
