import re
from concurrent.futures import ThreadPoolExecutor
from uuid import uuid4

import pytest
from django.db import connection
from django.test import Client

from core import deadlines
from engine import games
from engine.models import Game, LoggedMove, Mode, Result, Run
from engine.owners import Owner
from engine.practice.closing import close_run
from engine.practice.opening import open_run
from engine.runs import log
from engine.runs.starting import LEAD, create_run, start_run
from engine.sockets import writer
from game import rules
from game.pictures.editions import install_builtin
from progress import counting, inventory
from tests.clock import work
from tests.factories import PASSWORD, PlayerFactory
from tests.game import playing
from tests.game.playing import find

pytestmark = pytest.mark.django_db


def started(run, clock):
    start_run(run_id=run.pk, player_bytes=None, now=clock.now - LEAD)
    return Run.objects.get(pk=run.pk)


def new_run(owner, clock):
    return create_run(Game(mode=Mode.SOLO), owner, now=clock.now)


def store(run, make_move):
    playing.store(run, make_move(log.read(run).state))


def finish(run, clock, *, find_ms=2000):
    """One find, and then the clock takes every life."""
    store(started(run, clock), lambda state: find(state, find_ms))
    clock.move(minutes=10)
    work(clock)


def play(client, path="/solo/", **data):
    return Run.objects.get(pk=client.post(path, data).url.split("/")[2])


@pytest.fixture
def run(clock):
    return started(new_run(Owner(guest=uuid4()), clock), clock)


@pytest.fixture
def player(client, clock):
    player = PlayerFactory()
    client.force_login(player)
    return player


def test_an_abandoned_run_ends_at_its_third_deadline_and_not_before(run, clock):
    end_ms = sum(1000 * rules.clock_seconds(bytes(run.game.seed), 8, attempt) + 300 for attempt in range(3))
    began = clock.now
    clock.move(milliseconds=end_ms - 1)
    work(clock)
    assert not Result.objects.exists()
    clock.move(seconds=2)
    work(clock)
    result = Result.objects.get()
    assert (result.ending, (result.ended_at - began).total_seconds()) == ("out_of_lives", end_ms / 1000)


def test_a_run_whose_browser_never_connected_is_closed_after_60_seconds(clock):
    new_run(Owner(guest=uuid4()), clock)
    clock.move(seconds=60)
    work(clock)
    assert not Result.objects.exists()
    clock.move(seconds=1)
    work(clock)
    assert Result.objects.values_list("ending", "score").get() == ("closed", 0)


def test_finished_runs_cost_a_worker_one_query(run, clock, django_assert_num_queries):
    finish(run, clock)
    with django_assert_num_queries(1):
        deadlines.work_until_idle(now=clock.now)


def test_one_broken_run_does_not_keep_the_others_open(run, clock):
    broken = started(new_run(Owner(guest=uuid4()), clock), clock)
    broken.moves.create(number=0, kind="drop", at_ms=0)
    clock.move(minutes=10)
    deadlines.work_until_idle(now=clock.now)
    assert Result.objects.get().run == run


def test_a_move_that_lands_while_the_log_is_being_sealed_still_counts(run, clock, monkeypatch):
    seal = log.seal

    def overtaken(run, stored, closing):
        if stored.length == 0:
            store(run, lambda state: find(state, 2000))
        return seal(run, stored, closing)

    monkeypatch.setattr(log, "seal", overtaken)
    clock.move(minutes=10)
    work(clock)
    assert Result.objects.get().score == 8050_00


def test_one_conflict_does_not_fail_the_other_moves_of_its_commit(run, clock):
    other = new_run(Owner(guest=uuid4()), clock)
    rows = [writer.Row(each.pk, None, 0, "shuffle", 0, {}) for each in (run, run, other)]
    assert writer.store_each(rows) == [True, False, True]
    assert LoggedMove.objects.count() == 2


def at_once(job, times):
    def on_own_connection(_):
        try:
            return job()
        finally:
            connection.close()

    with ThreadPoolExecutor(times) as threads:
        return list(threads.map(on_own_connection, range(times)))


@pytest.mark.django_db(transaction=True)
@pytest.mark.postgresql
def test_closing_in_parallel_records_one_result(run, clock):
    clock.move(minutes=10)
    assert at_once(lambda: close_run(run_id=run.pk, now=clock.now), 5) == [True] * 5
    assert (Result.objects.count(), run.moves.count()) == (1, 1)


@pytest.mark.django_db(transaction=True)
@pytest.mark.postgresql
def test_many_clicks_at_once_open_one_run(clock):
    install_builtin()
    owner = Owner(player=PlayerFactory())
    assert (
        len(
            set(
                at_once(
                    lambda: open_run(game_type=games.default(), owner=owner, network="", now=clock.now), 5
                )
            )
        )
        == 1
    )


def test_play_solo_returns_to_the_running_game_until_it_is_over(client, clock):
    run = started(play(client), clock)
    assert play(client) == run
    clock.move(minutes=10)
    assert play(client) != run


def test_guests_cannot_open_runs_without_limit_by_dropping_their_cookies(settings):
    settings.NEW_RUN_RATE = "3/minute"
    answers = [Client().post("/solo/") for _ in range(4)]
    assert [answer.status_code for answer in answers] == [302, 302, 302, 429]
    assert "a lot of new games" in answers[-1].text
    assert Run.objects.count() == 3
    assert Client(REMOTE_ADDR="127.0.0.2").post("/solo/").status_code == 302


def test_a_run_is_its_owners_alone(client):
    address = play(client).get_absolute_url()
    stranger = Client()
    play(stranger)
    assert [each.get(address).status_code for each in (client, stranger, Client())] == [200, 404, 404]


def test_the_secret_is_shown_only_when_the_run_is_over(client, clock):
    run = play(client)
    board = client.get(run.get_absolute_url()).text
    finish(run, clock)
    assert run.game.commitment in board
    assert bytes(run.game.secret).hex() not in board
    assert bytes(run.game.secret).hex() in client.get(run.get_absolute_url()).text


def test_the_best_score_is_the_highest_not_the_latest(client, clock):
    finish(play(client), clock, find_ms=1000)
    finish(play(client), clock, find_ms=2000)
    assert client.get("/").context["best"].score == 8100_00


def test_a_guests_best_score_and_running_game_move_to_the_account_at_sign_up(client, clock):
    finish(play(client), clock)
    running = play(client)
    client.post("/accounts/signup/", {"username": "otter", "email": "o@example.com", "password1": PASSWORD})
    elsewhere = Client()
    elsewhere.post("/accounts/login/", {"login": "otter", "password": PASSWORD})
    assert elsewhere.get("/").context["best"].score == 8050_00
    assert play(elsewhere) == running


def test_a_custom_run_keeps_its_terms_and_stays_off_the_leaderboard(client, player, clock):
    run = play(client, "/solo/custom/", first_difficulty=" 11 ", fixed_clock_s="20.0")
    finish(run, clock)
    tries = log.read(Run.objects.get()).state.tries
    assert [(each.difficulty, each.clock_s) for each in tries] == [(11, 20), (12, 20), (12, 20), (12, 20)]
    page = client.get("/solo/").context
    assert (page["own"], page["lines"], len(page["recent"])) == (None, [], 1)


SOLO, TRAINING = ("/solo/", {}), ("/solo/custom/", {"first_difficulty": 8})


@pytest.mark.parametrize(
    ("running", "wanted"),
    [
        (SOLO, TRAINING),
        (TRAINING, SOLO),
        (TRAINING, ("/solo/custom/", {"first_difficulty": 1000, "fixed_clock_s": 9})),
    ],
)
def test_a_game_on_other_terms_asks_before_it_ends_the_running_one(client, player, running, wanted):
    old = play(client, running[0], **running[1])
    assert play(client, running[0], **running[1]) == old
    question = client.post(*wanted).text
    assert ("End your running game?" in question, Result.objects.count()) == (True, 0)
    form = dict(re.findall(r'name="(\w+)" value="(\w*)"', question))
    new = play(client, wanted[0], **form)
    assert Result.objects.get(run=old).ending == "closed"
    assert new.game.terms["first_difficulty"] == wanted[1].get("first_difficulty", 8)
    assert new.game.terms["fixed_clock_s"] == wanted[1].get("fixed_clock_s")


def test_a_game_that_has_run_out_is_not_asked_about(client, player, clock):
    old = started(play(client), clock)
    clock.move(minutes=10)
    assert play(client, "/solo/custom/", first_difficulty=50) != old


@pytest.mark.parametrize(("game", "ranked"), [(SOLO, True), (TRAINING, False)])
def test_training_on_the_standard_terms_is_not_ranked(client, player, clock, game, ranked):
    run = play(client, game[0], **game[1])
    finish(run, clock)
    assert Result.objects.get().ranked == ranked
    assert ("/solo/custom/" in client.get(run.get_absolute_url()).text) != ranked


@pytest.mark.parametrize(
    ("boosts", "find_ms", "shown"),
    [(1, 13_210, "13.21 of 18 s"), (0, 8000, "8.00 of 8 s"), (0, 8200, "8.20 s, just in time")],
)
def test_a_try_never_shows_more_time_than_it_had(client, player, clock, boosts, find_ms, shown):
    inventory.give(player.pk, boosts=1)
    run = started(play(client, "/solo/custom/", first_difficulty=8, fixed_clock_s=8), clock)
    if boosts:
        store(run, lambda state: rules.Move(rules.MoveKind.BOOST, 100))
    store(run, lambda state: find(state, find_ms))
    clock.move(minutes=10)
    work(clock)
    assert shown in client.get(run.get_absolute_url()).text


@pytest.mark.parametrize(
    ("level", "clock_s"),
    [("7", ""), ("1901", ""), ("8.5", ""), ("many", ""), ("", ""), ("8", "2"), ("8", "301")],
)
def test_custom_terms_out_of_range_are_refused_with_what_was_typed(client, player, level, clock_s):
    answer = client.post("/solo/custom/", {"first_difficulty": level, "fixed_clock_s": clock_s})
    assert answer.status_code == 400
    assert answer.context["form"].errors
    assert answer.context["form"]["first_difficulty"].value() == level
    assert not Run.objects.exists()


def test_guests_get_no_custom_terms(client):
    assert client.post("/solo/custom/", {"first_difficulty": 50}).url.startswith("/accounts/login/")
    assert not play(client, first_difficulty=50).game.is_training


def test_the_leaderboard_ranks_each_players_best_and_shares_a_tied_rank(client, player, clock):
    fast, equal = PlayerFactory.create_batch(2)
    for who, find_ms in [(player, 4000), (fast, 1000), (fast, 5000), (equal, 1000), (None, 500)]:
        finish(new_run(Owner(who, None if who else uuid4()), clock), clock, find_ms=find_ms)
    counting.catch_up(now=clock.now)
    page = client.get("/solo/").context
    assert [(line.rank, line.value) for line in page["lines"]] == [
        (1, 8100_00),
        (1, 8100_00),
        (3, 8025_00),
    ]
    assert page["own"].rank == 3
