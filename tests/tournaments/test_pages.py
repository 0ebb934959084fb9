from datetime import UTC, datetime
from uuid import uuid4

import icalendar
import pytest
from django.contrib.auth.models import Permission
from django.core.cache import cache
from django.db import connection
from django.test.utils import CaptureQueriesContext
from pytest_django.asserts import assertContains, assertNotContains

from players.models import Player
from tournaments import drawing
from tournaments.models import Event, Subscription

FORM = {
    "title": "<b>Cup</b>",
    "format": "knockout",
    "places": "8",
    "tickets": " 2 ",
    "wait_s": "60",
    "duration_s": "180",
    "zone": "Europe/Berlin",
    "start_1": "2030-03-30T20:00",
    "size": "2",
    "tour_percent": "30",
    "discount_percent": "25",
    "start_2": "2030-03-31T20:00",
}


@pytest.fixture
def member(arena, client):
    client.force_login(player := arena.player(5))
    return player


def test_a_tour_is_made_once_and_keeps_its_local_times_across_daylight_saving(client, member):
    form = FORM | {"once": uuid4()}
    client.post("/tours/new/", form)
    page = client.post("/tours/new/", form, follow=True)
    event = Event.objects.get()
    assertNotContains(page, "<b>Cup")
    for shown in ("Pay 4 and join", "Pay 9 for the whole tour", "1.50 a match", "<b>51.41</b>"):
        assertContains(page, shown)
    assertContains(client.get("/tours/"), "&lt;b&gt;Cup")
    assertNotContains(client.get("/tournaments/"), "Cup")
    calendar = icalendar.Calendar.from_ical(client.get(f"{event.get_absolute_url()}schedule.ics").content)
    assert [(entry["summary"], entry.start) for entry in calendar.events] == [
        ("<b>Cup</b> (1/2)", datetime(2030, 3, 30, 19, tzinfo=UTC)),
        ("<b>Cup</b> (2/2)", datetime(2030, 3, 31, 18, tzinfo=UTC)),
    ]


def test_bad_terms_are_named_and_what_was_typed_stays(client, member):
    for change, cause in [
        ({"start_1": "2029-12-31T20:00"}, "in the past"),
        ({"start_1": "0001-01-01T00:00"}, "in the past"),
        ({"start_2": "9999-12-31T23:59"}, "a year ahead"),
        ({"start_2": "2030-03-30T20:08"}, "at least 9 min after tournament 1"),
        ({"start_2": "2030-03-29T20:00"}, "does not fit"),
        ({"start_2": "2030-03-31T02:30"}, "may not exist"),
        ({"size": "3"}, "Give a date and a time"),
        ({"places": "257"}, "2 to 256 places"),
        ({"format": "groups", "places": "5"}, "6 to 256 places"),
        ({"discount_percent": "26"}, "from 0 to 25"),
        ({"title": "a\0b"}, "Null characters"),
        ({"zone": "../\0", "tickets": "101"}, "from 0 to 100"),
    ]:
        page = client.post("/tours/new/", FORM | {"once": uuid4()} | change)
        assertContains(page, cause, status_code=400)
        assertContains(page, f'value="{(FORM | change)["start_1"]}"', status_code=400)
    assert not Event.objects.exists()


def test_a_player_plans_at_most_five_and_may_call_off_one_that_nobody_entered(arena, client, member):
    empty, entered, *_ = (arena.create(creator=member) for _ in range(5))
    arena.subscribe(entered, arena.player())
    assertContains(client.post("/tournaments/new/", FORM | {"once": uuid4()}), "5 events", status_code=400)
    assertContains(client.post(f"{entered.get_absolute_url()}call-off/", follow=True), "until someone else")
    assertContains(client.post(f"{empty.get_absolute_url()}call-off/", follow=True), "creator called it off")
    assert client.post("/tournaments/new/", FORM | {"once": uuid4()}).status_code == 302


def test_a_refused_subscription_names_its_cause_and_costs_nothing(arena, client, member):
    def refused(event, cause, **form):
        assertContains(client.post(event.get_absolute_url(), form), cause, status_code=400)
        assert arena.tickets[0] == 3

    own, full, late = arena.create(), arena.create(places=2), arena.create()
    assertContains(client.post(own.get_absolute_url(), follow=True), "You are in")
    refused(own, "joined already")
    refused(arena.create(tickets=2), "You need 4 and have 3")
    refused(arena.create(starts_s=(60, 600)), "You need 6 and have 3", up_front="on")
    refused(late, "Only a tour", up_front="on")
    for _ in range(2):
        arena.subscribe(full, arena.player())
    refused(full, "All 2 places are taken")
    arena.stay_up(60)
    refused(late, "too late to join")
    client.logout()
    refused(late, "Log in first", adult="on")


def test_other_staked_games_warn_of_a_match_that_may_collide(arena, client, member):
    event = arena.create(starts_s=[7200], places=4)
    for player in (member, *(arena.player() for _ in range(3))):
        arena.subscribe(event, player)
    assertNotContains(client.get("/highscore/"), "data-collision")
    assertContains(client.get(arena.create(starts_s=[7260]).get_absolute_url()), "may overlap")
    assertNotContains(client.get(arena.create(starts_s=[9000]).get_absolute_url()), "may overlap")
    arena.wait(3600)
    assertContains(client.get("/highscore/"), "data-collision")
    arena.wait(3600)
    assertContains(client.get("/duel/"), "you may be called")
    arena.play(lambda seed: int(seed == 4))
    assertNotContains(client.get("/duel/"), "data-collision")


def test_the_bracket_links_each_match_and_names_the_viewers_path(arena, client, member):
    event = arena.create()
    for player in (member, *(arena.player() for _ in range(3))):
        arena.subscribe(event, player)
    arena.wait(60)
    rooms = arena.rooms
    arena.play()
    page = client.get(event.get_absolute_url())
    assertContains(page, f'data-viewer="{member.pk}"')
    assertContains(page, f'class="entrant" data-player="{member.pk}"', count=2)
    for room in rooms:
        assertContains(page, f'href="{room.get_absolute_url()}" class="match"')
    assertContains(page, f'href="{arena.rooms[0].get_absolute_url()}" class="match live"')
    arena.play()
    assertContains(client.get(event.get_absolute_url()), 'data-stat="prize">5.51<')
    assert len(client.get(f"{event.get_absolute_url()}record.json").json()["tournaments"][0]["matches"]) == 3
    client.logout()
    assertContains(client.get(event.get_absolute_url(), {"round": "x", "tournament": "\0"}), 'data-viewer=""')


@pytest.mark.parametrize("style", ["knockout", "groups", "heats", "double", "swiss", "arena"])
def test_showing_and_making_a_draw_take_as_many_queries_for_any_field(arena, client, style):
    players = Player.objects.bulk_create(Player(username=f"p{number}") for number in range(256))
    making, showing = {}, {}
    for field in (10, 80, 256):
        event = arena.create(format=style, places=field, status="running")
        Subscription.objects.bulk_create(Subscription(event=event, player=each) for each in players[:field])
        with CaptureQueriesContext(connection) as made:
            drawing.start(event.tournaments.get(), now=arena.clock.now)
        making[field] = len(made)
        client.get(event.get_absolute_url())  # The very first page also makes rows of settings.
        cache.clear()
        with CaptureQueriesContext(connection) as shown:
            assertContains(client.get(event.get_absolute_url()), f">p{field - 1}<")
        showing[field] = len(shown)
    assert showing[10] == showing[80] == showing[256]
    assert making[10] == making[80]  # SQLite takes the rows of a larger one in a few batches.


def test_only_staff_with_the_right_can_disqualify_and_cancel(arena, client):
    event = arena.started(4)
    staff = Player.objects.create(username="staff", is_staff=True)
    client.force_login(staff)

    def act(right):
        staff.user_permissions.set(
            Permission.objects.filter(codename__in=[f"{right}_event", f"{right}_subscription"])
        )
        chosen = event.subscriptions.get(player=arena.players[0])
        for model, action, pk in (("subscription", "disqualify", chosen.pk), ("event", "cancel", event.pk)):
            form = {"action": action, "_selected_action": pk, "confirmed": "yes"}
            assert client.post(f"/admin/tournaments/{model}/", form, follow=True).status_code == 200
        arena.wait()
        return Event.objects.get().status, event.subscriptions.filter(is_disqualified=True).count()

    assert act("view") == ("running", 0)
    assert act("change") == ("cancelled", 1)
    assert arena.tickets == [20] * 4
    assertContains(client.get(f"/admin/tournaments/event/{event.pk}/change/"), "Staff called it off")


def test_a_full_event_offers_no_subscription(arena, client):
    event = arena.create(places=2)
    client.force_login(arena.player())
    for offered in (True, True, False):
        assert ("and join" in client.get(event.get_absolute_url()).text) == offered
        if offered:
            arena.subscribe(event, arena.player())


def test_a_knockout_match_that_seeding_decides_names_its_winner(arena, client):
    arena.started(2)
    (room,) = arena.rooms
    arena.play()
    page = client.get(room.get_absolute_url()).text
    assert ("p1 wins" in page, "A tie" in page, "the better seed" in page) == (True, False, True)


@pytest.mark.parametrize(
    ("seconds", "shown"), [(65, "1:05"), (86_399, "23:59:59"), (478 * 3600 + 2901, "19 d 22 h")]
)
def test_a_countdown_is_first_written_as_the_script_goes_on(arena, client, seconds, shown):
    assertContains(client.get(arena.create(starts_s=[seconds]).get_absolute_url()), f">{shown}</b>")


def test_the_planned_end_allows_for_slow_boards(arena, client):
    event = arena.create(places=4, wait_s=30, duration_s=60)
    (entry,) = icalendar.Calendar.from_ical(
        client.get(f"{event.get_absolute_url()}schedule.ics").content
    ).events
    assert (entry.end - entry.start).total_seconds() == 2 * (30 + 20 + 5 + 60)
