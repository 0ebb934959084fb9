"""Asking for a game while the process is behind."""

import re
from uuid import uuid4

import pytest

from engine import capacity
from rooms import rematch
from rooms.models import Room, Seeker
from tests.rooms.sockets import client_of

pytestmark = pytest.mark.django_db

TERMS = {"tickets": "1", "duration_s": "30", "wait_s": "30"}


@pytest.fixture
def hall(chainless_hall, monkeypatch):
    monkeypatch.setattr(capacity, "load", capacity.Load())
    return chainless_hall


def spend(seconds, *, is_late):
    for _ in range(4 * seconds):
        capacity.load.note(0.25, is_late=is_late)


@pytest.mark.parametrize(("page", "made"), [("/duel/", Room), ("/duel/quick/", Seeker)])
def test_a_refusal_writes_nothing_and_its_button_sends_the_same_form_again(
    hall, page, made, django_assert_max_num_queries
):
    client, form = client_of(hall.players[0]), TERMS | {"once": str(uuid4())}
    client.get(page)  # The operator's settings are read once a minute.
    spend(4, is_late=True)
    with django_assert_max_num_queries(7) as queries:
        refusal = client.post(page, form)
    assert all(each["sql"].startswith("SELECT") for each in queries)
    assert (refusal.status_code, "Nothing was charged" in refusal.text) == (400, True)
    again = dict(re.findall(r'<input type="hidden" name="(?!csrf)(\w+)" value="([^"]*)"', refusal.text))
    assert (again, hall.tickets[0]) == (form, "5")

    spend(5, is_late=False)
    assert client.post(page, again).status_code == 302
    assert (made.objects.count(), hall.tickets[0]) == (1, "4")


@pytest.mark.parametrize("page", ["/duel/", "/duel/quick/"])
def test_a_form_that_was_paid_for_is_not_refused_when_it_comes_again(hall, page):
    client, form = client_of(hall.players[0]), TERMS | {"once": str(uuid4())}
    first = client.post(page, form)
    spend(4, is_late=True)
    assert (client.post(page, form).url, hall.tickets[0]) == (first.url, "4")


def test_a_rematch_counts_as_one_game(hall):
    room = hall.finished_duel()
    spend(60, is_late=True)
    spend(5, is_late=False)
    offers = [rematch.accept(room_id=room.pk, player=each, now=hall.clock.now) for each in hall.players[:2]]
    assert (offers[1].status, capacity.load.admit()) == ("full", False)
