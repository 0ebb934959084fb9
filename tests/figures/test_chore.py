import pytest
from django.db import connection
from django.http import HttpResponse
from django.test.utils import CaptureQueriesContext
from pytest_django.asserts import assertContains, assertNotContains

from core import deadlines
from figures import activity, chore, visits
from figures.models import SignUp
from players.models import Player
from tests.clock import work
from tests.factories import PlayerFactory

BROWSER = {"Accept": "text/html,*/*"}


def test_the_worker_counts_a_sign_up_within_two_minutes(staff, clock):
    deadlines.start_chores(now=clock.now)
    staff.count()
    PlayerFactory()
    for seconds in [0, 1, 60, 1]:
        clock.move(seconds=seconds)
        work(clock, "figures.count")
    assert staff.day("2030-01-01")["Sign-ups"] == "1"


def test_an_idle_site_costs_a_few_reads(staff, clock):
    staff.count()
    with CaptureQueriesContext(connection) as queries:
        assert chore.catch_up(clock.now) is None
    assert [query["sql"].split()[0] for query in queries] == ["SELECT"] * 6


def test_an_existing_site_is_counted_in_bounded_steps_and_the_page_says_so(staff, clock, monkeypatch):
    monkeypatch.setattr(chore, "MAX_ROWS", 2)
    Player.objects.bulk_create(Player(username=f"old{number}") for number in range(30))
    chore.catch_up(clock.now)
    clock.move(minutes=1)
    for _ in range(3):
        assert chore.catch_up(clock.now)
    assert SignUp.objects.count() <= 4
    assertContains(staff.get(), "still being counted")
    staff.count()
    assertNotContains(staff.get(), "still being counted")
    assert staff.day("2030-01-01")["Sign-ups"] == "30"


def test_a_row_that_commits_after_a_newer_one_is_counted(staff, clock):
    staff.count()
    PlayerFactory(pk=staff.player.pk + 2)
    while chore.catch_up(clock.now):
        pass
    PlayerFactory(pk=staff.player.pk + 1)
    staff.count()
    assert staff.day("2030-01-01")["Sign-ups"] == "2"


def test_rows_that_two_processes_read_are_counted_once(staff, play, clock, monkeypatch):
    def read_while_another_counts(*ids):
        monkeypatch.setitem(chore.TABLES, "records", records)
        chore.catch_up(clock.now)
        return activity.read_games(*ids)

    records = chore.TABLES["records"]
    monkeypatch.setitem(chore.TABLES, "records", (records[0], read_while_another_counts))
    play(PlayerFactory())
    staff.count()
    assert staff.day("2030-01-01")["Games"] == "1"


def test_a_visit_makes_no_query_and_sets_no_cookie(rf, clock):
    """The test has no database."""
    response = visits.CountVisits(lambda request: HttpResponse())(rf.get("/", headers=BROWSER))
    assert (visits.waiting(clock.now), response.cookies) == ({clock.now.date(): 1}, {})


def test_a_visit_before_midnight_is_stored_once_for_its_own_day(staff, client, clock):
    client.get("/help/", headers=BROWSER)
    clock.move(days=1)
    staff.count()
    assert [staff.day(day)["Visits"] for day in ("2030-01-01", "2030-01-02")] == ["1", "0"]


@pytest.mark.parametrize(
    ("path", "headers"),
    [
        ("/help/", BROWSER | {"Cookie": "csrftoken=x"}),
        ("/help/", BROWSER | {"HX-Request": "true"}),
        ("/help/", {"Accept": "*/*"}),
        ("/nowhere/", BROWSER),
        ("/manifest.webmanifest", BROWSER),
        ("/admin/login/", BROWSER),
    ],
)
def test_other_requests_are_no_visits(db, client, clock, path, headers):
    client.get(path, headers=headers)
    assert visits.waiting(clock.now) == {}
