import json

import pytest
from django.conf import settings
from django.test import Client

from engine.models import Record, Result, Run
from game.sprint.models import Attempt
from tests.factories import PASSWORD
from tests.fairplay.test_verify import in_python


def play_today(park, client, finds):
    run = park.alone(client.post("/today/"))
    for _ in range(finds):
        park.move(run)
    park.wait(62)
    return Run.objects.get(pk=run.pk)


def test_everyone_gets_the_same_puzzle_once_and_sees_how_they_compare(park):
    ann, bob = Client(), Client()
    first, second = play_today(park, ann, 1), play_today(park, bob, 3)
    assert bytes(first.game.seed) == bytes(second.game.seed)
    assert ann.post("/today/").url == ann.get("/today/").url == first.get_absolute_url()
    page = bob.get("/today/", follow=True).text
    assert "You beat <b>100%</b>" in page
    assert "1 Jan: 720 🟩🟩🟩" in page
    assert not Result.objects.filter(ranked=True).exists()


def test_a_puzzle_is_secret_until_its_day_is_over_everywhere(park, verified):
    ann = Client()
    game = (run := play_today(park, ann, 2)).game
    files = [f"/games/{game.uid}/{name}" for name in ("record.json", "replay/", "replay.json")]
    park.wait(36 * 3600)
    assert [ann.get(each).status_code for each in files] == [404] * 3
    page = ann.get(run.get_absolute_url()).text
    assert bytes(game.secret).hex() not in page
    assert "/pictures/" not in page
    assert ann.post(f"/games/{game.uid}/beat/0/").url == "/today/"
    park.wait(3600)
    assert [ann.get(each).status_code for each in files] == [200] * 3
    assert bytes(game.secret).hex() in ann.get(run.get_absolute_url()).text
    verified(game)


def test_the_day_is_the_visitors_own(park):
    for zone in ("Pacific/Auckland", "America/Lima", "../nonsense"):
        client = Client()
        client.cookies["zone"] = zone
        client.post("/today/")
    assert [each.puzzle_id.day for each in Attempt.objects.order_by("pk")] == [1, 31, 1]


def test_a_streak_grows_by_the_day_and_a_missed_day_ends_it(park):
    ann, streaks = Client(), []
    for days in (0, 1, 1, 2):
        park.wait(days * 86400)
        page = ann.get(play_today(park, ann, 0).get_absolute_url()).text
        streaks.append(page.split('data-stat="streak">')[1][0])
    assert streaks == ["1", "2", "3", "1"]


def test_a_second_try_as_a_guest_does_not_replace_the_accounts(park):
    own, guest = play_today(park, park.account("Ann"), 1), Client()
    play_today(park, guest, 3)
    guest.post("/accounts/login/", {"login": "Ann", "password": PASSWORD})
    assert Attempt.objects.get().run == own


def test_a_puzzle_whose_board_never_opened_can_still_be_played(park):
    ann = Client()
    unseen = ann.post("/today/").url
    park.wait(70)
    assert ann.post("/today/").url != unseen


def test_a_ghost_of_a_match_has_its_deals_and_its_time_and_is_never_ranked(park, verified):
    room, first, second = park.started(Client(), Client(), game="sprint")
    link, rival = f"/games/{room.pk}/beat/0/", Client()
    assert rival.get(link).status_code == 404
    park.win(first, second)
    assert "You have 4 s" in rival.get(link).text
    run = park.alone(rival.post(link))
    assert bytes(run.game.seed) == bytes(room.game.seed)
    assert '{"at_ms": 2000, "score": 120}' in rival.get(run.get_absolute_url()).text
    park.move(run, after_s=1)
    park.wait(5)
    assert "You beat the ghost!" in rival.get(run.get_absolute_url()).text
    record = verified(run.game)
    assert (record["result"], record["players"][0]["result"]["ended_ms"]) == ({"ranked": False}, 4000)
    assert in_python(record | {"mode": "solo"}).startswith("seed:")


ARCADE = [f"/arcade/{app.split('.')[1]}/" for app in settings.INSTALLED_APPS if app.startswith("arcade.")]


@pytest.mark.parametrize("page", ["/solo/", *ARCADE])
def test_any_solo_run_has_a_ghost(park, verified, page):
    ann = Client()
    run = park.alone(ann.post(page))
    park.move(run, "quit")
    park.wait()
    again = park.alone(ann.post(f"/games/{run.game.uid}/beat/0/"))
    park.move(again, "quit")
    park.wait()
    assert verified(again.game)["seed"] == json.loads(Record.objects.get(game=run.game).text)["seed"]
