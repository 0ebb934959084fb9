"""A prepared query gives what the ORM would."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from uuid import UUID, uuid4

import pytest
from django.db.models import Count, F
from django.db.models.lookups import In
from django.forms import model_to_dict

from core import prepared
from players.models import Player
from rooms.models import Room, RoomSettings, Seat
from tests.rooms.conftest import chainless_hall  # noqa: F401

pytestmark = [pytest.mark.django_db, pytest.mark.postgresql]


@pytest.fixture
def hall(chainless_hall):  # noqa: F811
    return chainless_hall


@prepared.objects("room__game", "player__bot", "run__result", "stake")
def seats_in(room_id: UUID):
    return Seat.objects.filter(room=room_id)


@prepared.objects(defer=["removed_ids"])
def rooms_since(since: datetime, is_private: bool):
    return Room.objects.filter(created_at__gte=since, is_private=is_private).annotate(taken=Count("seats"))


@prepared.rows
def names_of(player_ids: Sequence[int], but: str):
    return Player.objects.filter(In(F("pk"), player_ids)).exclude(username=but).values_list("username")


def fields_of(instance):
    return {each.attname: getattr(instance, each.attname) for each in instance._meta.concrete_fields}


def whole(seat):
    rows = [seat, seat.room, seat.room.game, seat.player, seat.stake, seat.run, seat.run.result]
    return [fields_of(row) for row in rows], hasattr(seat.player, "bot")


def test_rows_and_their_relations_are_those_of_the_orm_in_one_query(hall, django_assert_num_queries):
    room = hall.finished_duel()
    expected = [whole(seat) for seat in room.seats.all()]
    with django_assert_num_queries(1):
        assert [whole(seat) for seat in seats_in(room.pk)] == expected


def test_a_missing_row_or_relation_is_none(hall, django_assert_num_queries):
    room = hall.open()
    assert prepared.first(seats_in(uuid4())) is None
    with django_assert_num_queries(1):
        assert prepared.first(seats_in(room.pk)).run is None


def test_each_call_reads_the_database_with_its_own_arguments(hall):
    now = hall.clock.now
    assert rooms_since(now, False) == []
    room = hall.open()
    assert [(each, each.taken) for each in rooms_since(now, False)] == [(room, 1)]
    assert rooms_since(now, True) == rooms_since(now + timedelta(microseconds=1), False) == []


def test_a_deferred_field_is_read_when_it_is_asked_for(hall):
    hall.open()
    (room,) = rooms_since(hall.clock.now, False)
    assert (room.get_deferred_fields(), room.removed_ids) == ({"removed_ids"}, [])


@pytest.mark.parametrize("count", [0, 1, 2, 3])
def test_a_sequence_may_have_any_length(hall, count):
    players = hall.players[:count]
    found = names_of([each.pk for each in players], hall.players[0].username)
    assert sorted(name for (name,) in found) == sorted(each.username for each in players[1:])


def test_a_singleton_is_made_once_and_then_read_afresh():
    RoomSettings.objects.all().delete()
    assert model_to_dict(RoomSettings.get_solo()) == model_to_dict(RoomSettings.objects.get())
    RoomSettings.objects.update(most_seats=7)
    assert RoomSettings.get_solo().most_seats == 7
