import re

import pytest
from django.test import Client

from game.rules import one_twin
from game.screen import gallery_of


def pictures_shown(client, room):
    return [int(pk) for pk in re.findall(r"/pictures/(\d+)\.", client.get(room.get_absolute_url()).text)]


def deal(room, number):
    top, bottom = one_twin.deal(bytes(room.game.seed), 120, number)
    return [gallery_of(room.game).order[place].pk for place in top + bottom]


def test_a_spectator_sees_only_boards_that_the_slowest_player_has_left(park, client):
    room, quick, slow = park.started(Client(), Client(), game="sprint")
    for _ in range(3):
        park.move(quick)
    park.wait()
    assert pictures_shown(client, room) == []
    park.move(slow)
    park.wait()
    assert pictures_shown(client, room) == deal(room, 0) * 2


def test_a_spectator_of_snatch_sees_the_deal_before(park, client):
    room, first, _ = park.started(Client(), Client())
    assert pictures_shown(client, room) == []
    park.move(first)
    assert pictures_shown(client, room) == deal(room, 0)


@pytest.mark.parametrize("game", ["pictures", "merge"])
def test_an_idle_player_keeps_a_rivals_board_hidden(park, client, game):
    room = park.room_at(Client().post(f"/friendly/bot/?game={game}", {"strength": "hard"}))
    park.begin(room)
    park.wait(10)
    assert room.game.runs.get(seat=1).moves.exists()
    assert "The first board comes in a moment" in client.get(room.get_absolute_url()).text


def test_a_spectator_of_an_action_game_is_promised_no_board(park, client):
    room = park.room_at(Client().post("/friendly/bot/?game=flap", {"strength": "hard"}))
    park.begin(room)
    page = client.get(room.get_absolute_url()).text
    assert "You see only the scores" in page
    assert "The first board" not in page
