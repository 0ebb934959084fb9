"""What holds for all of the arcade's games, and the pages that list them."""

import json
import subprocess
from io import BytesIO
from uuid import uuid4

import pytest
from django.conf import settings
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from PIL import Image
from pytest_django.asserts import assertContains, assertNotContains

from arcade.models import OutsideGame
from core.refusals import Refusal
from engine import games
from engine.bots.playing import planned
from engine.models import Mode, PaidGame, Prize
from engine.owners import Owner
from engine.rules import Skill
from engine.runs import log
from engine.runs.starting import LEAD, start_run
from ops.verifying import command
from rooms import joining, opening, starting
from rooms.models import Room
from rounds import days, plays
from tests.clock import work
from tests.rooms.conftest import open_boards
from tests.rooms.sockets import client_of
from tests.site import FIF
from wallet.amounts import UNIT
from wallet.ledger import books

GAMES = [each for each in games.installed().values() if type(each).__module__.startswith("arcade.")]
every_game = pytest.mark.parametrize("game", GAMES, ids=lambda game: game.key)


def wait(arena, seconds):
    arena.stay_up(seconds)
    work(arena.clock)


def play(run, last_level=30):
    stored = log.read(run)
    moves = list(planned(stored.rules, stored.state, Skill("hard", last_level), "test"))
    return log.append(run, stored, moves).standing.score


def play_daily(arena, game, player, tickets=1):
    now = arena.clock.now
    number = days.current(game.key, now=now).number
    days.buy(game_key=game.key, number=number, player=player, tickets=tickets, once=uuid4(), now=now)
    run = plays.begin(game_key=game.key, player=player, run_id=uuid4(), now=now)
    score = play(start_run(run_id=run.pk, player_bytes=bytes(16), now=now - LEAD))
    wait(arena, 200)
    return score


def test_each_game_has_its_own_pot_leader_best_score_and_past_winners(arena, client):
    players = [arena.player() for _ in GAMES]
    scores = [play_daily(arena, game, players[n], tickets=n + 1) for n, game in enumerate(GAMES)]
    rounds = [days.current(game.key, now=arena.clock.now) for game in GAMES]
    cards = client.get("/arcade/").text.split("<article")
    for n, (game, today) in enumerate(zip(GAMES, rounds, strict=True)):
        assert books.balance(today.takings) == (n + 1) * UNIT
        assert [(entry.player, entry.total) for entry in today.ranking] == [(players[n], scores[n])]
        bests = [Owner(player).best(game.key, Mode.DAILY) for player in players]
        assert [best and best.score for best in bests] == [
            scores[n] if p == players[n] else None for p in players
        ]
        [card] = [each for each in cards if f'href="/arcade/{game.key}/"' in each]
        assert f'"leader">p{n + 1}<' in card

    wait(arena, (rounds[0].closes_at - arena.clock.now).total_seconds() + 60)
    paid = {prize.contest: (prize.player, prize.units) for prize in Prize.objects.all()}
    assert paid == {today.contest: (players[n], (n + 1) * UNIT) for n, today in enumerate(rounds)}

    def winners(**chosen):
        text = client.get("/winners/", chosen).text
        return [player for player in players if f'"name">{player.username}<' in text]

    assert winners() == winners(day="2030-01-01") == players
    assert [winners(game=game.key, day="2030-01-01") for game in GAMES] == [[each] for each in players]
    assert winners(day="2030-01-02") == []


def test_a_duel_changes_the_rating_of_its_own_game_only(arena):
    first, second = arena.player(), arena.player()
    for number, game in enumerate(GAMES, 1):
        room = Room(id=uuid4(), game_key=game.key, mode=Mode.DUEL, tickets=1, duration_s=60, wait_s=300)
        room = opening.open_room(room, creator=first, now=arena.clock.now)
        joining.join_room(room_id=room.pk, player=second, now=arena.clock.now)
        for player in (first, second):
            starting.get_ready(room_id=room.pk, player=player, player_bytes=None, now=arena.clock.now)
        open_boards(room, arena.clock.now)
        play(first.runs.get(game__game_key=game.key))
        wait(arena, 80)
        assert dict(first.ratings.values_list("game_key", "games")) == {
            each.key: 1 for each in GAMES[:number]
        }
    arena.assert_all_accounted_for()


@every_game
def test_on_a_real_chain_a_game_is_free_only_until_staff_list_it(arena, settings, game):
    settings.CHAIN_URL, player = "http://127.0.0.1:1", arena.player()
    terms = {"game_key": game.key, "number": days.current(game.key, now=arena.clock.now).number, "tickets": 1}
    with pytest.raises(Refusal, match="only played free"):
        days.buy(**terms, player=player, once=uuid4(), now=arena.clock.now)
    PaidGame.objects.create(game_key=game.key)
    assert days.buy(**terms, player=player, once=uuid4(), now=arena.clock.now).plays_left == 10


def test_the_history_has_game_date_address_and_points(arena):
    player, (one, other) = arena.player(), GAMES[:2]
    scores = [play_daily(arena, game, player) for game in (one, other)]
    client = client_of(player)
    newest, oldest = client.get("/history/").text.split("<tr>")[2:]
    for row, game, score in ((oldest, one, scores[0]), (newest, other, scores[1])):
        for part in (f">{game}</a>", 'datetime="2030-01-01', player.wallet.address, f"<b>{score:,}</b>"):
            assert part in row
    [only] = client.get("/history/", {"game": one.key}).text.split("<tr>")[2:]
    assert f">{one}</a>" in only
    assertNotContains(client_of(arena.player()).get("/history/"), "<tr>")
    assertContains(Client().get("/history/"), "Nothing yet")


@pytest.mark.parametrize(
    ("chosen", "words"), [({"day": "31/1/30"}, "year-month-day"), ({"game": "<b>"}, "&lt;b&gt; is not one")]
)
def test_a_bad_choice_of_winners_is_named(db, client, chosen, words):
    assertContains(client.get("/winners/", chosen), words, status_code=400)


def picture():
    Image.new("RGB", (600, 400), "red").save(encoded := BytesIO(), "PNG")
    return SimpleUploadedFile("picture.png", encoded.getvalue())


def add_outside(admin_client, **changes):
    fields = {"title": "<b>Golf</b>", "address": "https://games.example/golf", "picture": picture()}
    return admin_client.post("/admin/arcade/outsidegame/add/", fields | changes)


def test_staff_add_an_outside_game_which_opens_only_on_its_own_page(admin_client, client):
    assert add_outside(admin_client).status_code == 302
    game, catalogue = OutsideGame.objects.get(), client.get("/arcade/")
    assertContains(catalogue, "&lt;b&gt;Golf")
    assertNotContains(catalogue, "games.example")
    assert "frame-src" not in catalogue["Content-Security-Policy"]
    assert Image.open(BytesIO(client.get(game.picture_url).content)).size == (256, 256)
    assertContains(client.get(game.get_absolute_url()), 'src="https://games.example/golf"')


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"address": "javascript:alert(1)"}, "begins with https://"),
        ({"address": "http://games.example/"}, "begins with https://"),
        ({"address": "https://LOCALHOST:8443/"}, "own host"),
        ({"picture": ""}, "Choose a picture"),
        ({"picture": SimpleUploadedFile("a.svg", b"<svg onload='x()'/>")}, "not a picture that we can use"),
    ],
)
def test_a_bad_outside_game_is_refused_with_the_cause(admin_client, changes, words):
    assertContains(add_outside(admin_client, **changes), words)
    assert not OutsideGame.objects.exists()


@pytest.mark.lengthy
@every_game
@pytest.mark.parametrize("mode", ["daily", "duel", "knockout"])
def test_bots_play_and_are_paid_and_their_records_verify(tmp_path, game, mode):
    def fif(*arguments):
        environment = {"FIF_DATA_DIR": str(tmp_path / "data")}
        ran = subprocess.run([*FIF, *arguments], env=environment, capture_output=True, text=True)
        assert ran.returncode == 0, ran.stdout + ran.stderr
        return ran.stdout

    terms = ["--game", game.key, "--mode", mode, "--players", "2" if mode == "daily" else "4"]
    report = json.loads(fif("simulate", *terms, "--records", str(tmp_path / "records"), "--json"))
    assert report["ok"]
    assert report["claimed_units"] == report["won_units"] > 0
    paths = list((tmp_path / "records").iterdir())
    assert len(paths) >= report["games"] >= 2
    assert {json.loads(path.read_text())["game"] for path in paths} == {game.key}
    for path in paths:
        assert command.main([str(path), "--matches", str(tmp_path / "records")], settings.GAMES) == 0
