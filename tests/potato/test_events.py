"""Hot Potato as the game of an event."""

import json
from uuid import uuid4

import pytest
from pytest_django.asserts import assertContains, assertNotContains

from core.refusals import Refusal
from engine import games, record_format
from engine.models import Mode, Record
from game.potato import hosting, pausing, rules
from game.potato.models import Table
from progress import boards
from rooms import closing
from rooms.models import Stop
from tests.fairplay.test_verify import changed, in_browser_code, in_python, is_accepted  # noqa: F401
from tests.rooms.sockets import client_of
from tests.tournaments.conftest import verified
from tournaments.models import Event, Slot, Status

POTATO = {"game_key": "potato", "duration_s": 300}


def light(arena):
    """Everyone who is called gets ready, and the first potatoes land."""
    for room in arena.rooms:
        for seat in room.seats.all():
            arena.ready(room, seat.player)
    arena.wait(5)
    return list(Table.objects.filter(ended_at=None))


def test_every_game_has_tournaments():
    assert games.fitting(Mode.TOURNAMENT) == list(games.installed().values())


@pytest.mark.parametrize(("seats", "hands"), [(2, 3), (3, 3), (4, 2), (5, 2), (6, 1), (9, 1)])
def test_a_match_has_as_many_hands_as_burn_down_in_five_minutes(seats, hands):
    assert rules.match_hands(seats) == hands
    assert 5 + 32 * (seats * hands - 1) <= 300


@pytest.mark.parametrize(("style", "field"), [("arena", 3), ("swiss", 3), ("double", 3), ("heats", 4)])
def test_an_event_is_played_paid_and_verified(arcade, arena, style, field):
    event = arena.create(format=style, places=field, arena_s=600 * (style == "arena"), **POTATO)
    for player in [*arena.players, arena.player()][:field]:
        arena.subscribe(event, player)
    arena.wait(60)
    while not Event.objects.get().ended_at:
        for table in light(arena):
            arcade.throw(table)
        arena.wait(300)
        arena.wait(10)
    event.refresh_from_db()
    assert event.status == Status.FINISHED
    assert Slot.objects.filter(score__gt=0).exists()
    assert "their pairings and winners" in verified(event.record)
    arena.assert_all_accounted_for()


def test_both_verifiers_check_a_match(arcade, arena, in_browser_code):  # noqa: F811
    arena.started(2, tickets=5, **POTATO)
    [table] = light(arena)
    arcade.throw(table)
    arena.wait(300)
    record = json.loads(Record.objects.get(game=table.game).text)
    assert [player["hands"] for player in record["players"]] == [3, 3]
    forged = [
        changed(record, ("result", "places"), lambda places: places[::-1]),
        changed(record, ("players", 0, "result", "score"), lambda score: score + 1),
        changed(record, ("players", 1, "hands"), lambda hands: 2),
        changed(record, ("moves", 0, "kind"), lambda kind: "quit"),
        changed(record, ("moves",), lambda moves: moves[:-2] + moves[-1:]),
    ]
    for each in forged:
        each["checksum"] = record_format.checksum(each)
    for first, *others in (map(in_python, [record, *forged]), in_browser_code([record, *forged])):
        assert first == record_format.sha256(record)
        assert not any(map(is_accepted, others))


def test_a_match_is_not_a_table_of_the_lobby(arena, client):
    event = arena.started(2, **POTATO)
    own, page = client_of(arena.players[0]), arena.rooms[0].get_absolute_url()
    assertContains(own.get(page), "Time to get ready")
    [table] = light(arena)
    assertContains(own.get(page), f'href="{event.get_absolute_url()}"')
    assertNotContains(client.get("/potato/"), page)
    with pytest.raises(Refusal, match="cannot be paused"):
        pausing.pause(table_id=table.pk, now=arena.clock.now)
    arena.wait(300)
    assertContains(own.get(page), "Potato by potato")
    with pytest.raises(Refusal, match="can open the next"):
        hosting.again(table_id=table.pk, player=arena.players[0], now=arena.clock.now)


def test_a_heat_that_starts_without_a_player_shows_only_the_others(arena):
    arena.started(4, format="heats", **POTATO)
    [room] = arena.rooms
    for player in arena.players[1:]:
        arena.ready(room, player)
    arena.wait(30)
    own, page = client_of(arena.players[1]), room.get_absolute_url()
    ring = [(seat.player.username, hands) for seat, hands in own.get(page).context["ring"]]
    assert ring == [("p2", [0, 1]), ("p3", [2, 3]), ("p4", [4, 5])]
    arena.wait(300)
    assertContains(result := own.get(page), "Potato by potato")
    assertNotContains(result, "go by score")


def test_a_stopped_match_is_called_again_for_the_same_fee(arena):
    arena.started(2, **POTATO)
    [table] = light(arena)
    tickets = arena.tickets
    closing.close_if_over(room_id=table.pk, now=arena.clock.now, abort=Stop.STAFF)
    arena.wait()
    assert (arena.called, arena.tickets) == ([[1, 2]], tickets)
    assert in_python(json.loads(Record.objects.get(game=table.game).text)) == table.game.record.sha256


def test_tables_and_tournaments_have_leaderboards_of_their_own():
    found = {
        board.slug: str(board.title)
        for board in boards.all_boards()
        if board.game_type == games.get("potato")
    }
    assert found == {"potato": "Hot Potato", "potato-tournament": "Hot Potato: Tournament"}


@pytest.mark.parametrize(
    ("terms", "words"),
    [
        ({"starts_s": (60, 6000)}, "has tournaments, but no tours"),
        ({"duration_s": 60}, "A match of Hot Potato can last 5 min"),
        ({"min_rating": 1400}, "has no ratings"),
    ],
)
def test_terms_that_do_not_fit_the_game_are_refused_with_the_cause(arena, terms, words):
    with pytest.raises(Refusal, match=words):
        arena.create(**POTATO | terms)


def test_the_form_takes_the_only_duration_that_the_game_has(arena):
    fields = {"once": uuid4(), "title": "Mash", "game": "potato", "format": "knockout", "places": 4}
    fields |= {"tickets": 0, "wait_s": 60, "duration_s": 180, "start_1": "2030-02-01T12:00"}
    assert client_of(arena.player()).post("/tournaments/new/", fields).status_code == 302
    assert Event.objects.get().duration_s == 300
