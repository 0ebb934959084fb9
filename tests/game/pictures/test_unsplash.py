from contextlib import closing
from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.core.management import CommandError
from django.template.loader import render_to_string
from django.utils import timezone, translation

from game.models import Bank, Picture
from game.pictures import editions, unsplash
from game.pictures.models import UnsplashFill
from game.pictures.unsplash_api import Api
from game.screen import credit_of
from tests.game.pictures.mock_unsplash import KEY, MockUnsplash

pytestmark = pytest.mark.usefixtures("db", "few_drawings", "server")
REFERRAL = "utm_source=find_it_first&utm_medium=referral"


@pytest.fixture(autouse=True)
def _small_bank_is_playable(monkeypatch):
    monkeypatch.setattr(unsplash, "PLAYABLE", 20)


@pytest.fixture
def later(time_machine):
    return lambda **span: time_machine.move_to(timezone.now() + timedelta(**span))


def photos():
    return Picture.objects.filter(bank__slug="unsplash")


def in_use():
    return editions.solo_edition().bank.slug


def test_import_takes_distinct_photos_reports_each_once_and_plays_with_them(pictures, server):
    server.photos = server.photos[:50]
    assert "New games use Unsplash: 40 pictures" in pictures("unsplash", "--count", 40)
    assert sorted(server.downloads) == sorted(photos().values_list("key", flat=True))
    assert len(set(server.downloads)) == 40


def test_photo_is_hotlinked_and_credited_as_the_guidelines_ask(pictures, server):
    server.photos = server.photos[:8]
    pictures("unsplash", "--count", 8)
    photo = photos().get(key="p3")
    assert photo.image_url == (
        "https://images.unsplash.com/photo-3?ixid=ix3&w=224&h=224&fit=crop&crop=entropy&fm=webp&q=60"
    )
    assert (photo.title, photo.description, photo.author) == ("A boat on lake 3", "Holiday 3", "Zoë Ash")
    assert photo.author_url == f"https://unsplash.com/@zoe?{REFERRAL}"
    assert photo.source_url == f"https://unsplash.com/photos/p3?{REFERRAL}"
    assert (photo.licence, photo.licence_url) == ("Unsplash", f"https://unsplash.com/?{REFERRAL}")
    assert "/photos/p3/download?ixid=ix3" in server.requests


def test_sparse_photos_are_taken_and_paid_or_senseless_ones_are_not(pictures, server):
    server.photos = [*server.photos[:11], None, {"id": "bare"}, {"id": 7, "urls": []}]
    server.photos[0] |= {"description": None, "alt_description": None, "user": {"name": None}}
    server.photos[1] |= {"alt_description": None, "description": "nul\0 " * 900, "links": None}
    server.photos[2]["urls"]["raw"] = "https://plus.unsplash.com/premium_photo-2?ixid=ix2"
    server.faults["/photos/p3/download"] = (404, "{}")
    with pytest.raises(CommandError, match=r"no new photos.* the 9 so far"):
        pictures("unsplash", "--count", 14)
    assert {photo.key for photo in photos()} == {f"p{number}" for number in range(11)} - {"p2", "p3"}
    assert (photos().get(key="p0").title, photos().get(key="p0").author_url) == ("Untitled photo", "")
    assert photos().get(key="p1").title == ("Nul " + "nul " * 29)[:119] + "…"


@pytest.mark.parametrize(
    ("language", "texts"),
    [
        ("en", ("Untitled photo", "Unknown photographer")),
        ("es", ("Foto sin título", "Fotógrafo desconocido")),
    ],
)
def test_a_missing_title_and_author_are_shown_in_the_players_language(pictures, server, language, texts):
    server.photos = server.photos[:8]
    server.photos[0] |= {"description": None, "alt_description": None, "user": None}
    pictures("unsplash", "--count", 8)
    photo = photos().get(key="p0")
    with translation.override(language):
        credit, line = credit_of(photo), render_to_string("game/credit.html", {"picture": photo})
    assert (credit["title"], credit["author"]) == texts
    assert all(text in line for text in texts)


def test_key_is_not_sent_to_another_host_that_an_answer_names(pictures, server):
    with MockUnsplash() as other:
        server.photos = other.photos
        pictures("unsplash", "--count", 8)
    assert (other.requests, len(server.downloads)) == ([], 8)


@pytest.mark.parametrize("downloads_count", [True, False])
def test_import_stops_before_the_limit_and_carries_on_where_it_was(pictures, server, downloads_count):
    server.downloads_count, server.remaining = downloads_count, 1
    assert "hourly limit is used up" in pictures("unsplash", "--count", 12, "--no-wait")
    assert (len(server.requests), in_use()) == (1, "builtin")
    server.remaining = 50
    pictures("unsplash")
    assert (len(server.requests), photos().count(), in_use()) == (13, 12, "unsplash")


def test_import_waits_out_the_limit_behind_a_progress_bar(pictures, server, later, monkeypatch, capsys):
    def pass_the_hour(seconds):
        later(minutes=61)
        server.remaining = 5

    monkeypatch.setattr("game.management.commands.pictures.time", SimpleNamespace(sleep=pass_the_hour))
    server.remaining = 5
    shown = []
    monkeypatch.setattr("tqdm.tqdm.display", lambda bar, *args, **options: shown.append(str(bar)))
    assert pictures("unsplash", "--count", 12).count("Waiting") == 2
    assert "12/12" in shown[-1]
    assert len(server.requests) == 13


@pytest.mark.parametrize("key", ["wrong-key", "clé", "two\nlines"])
def test_wrong_key_is_named_and_changes_nothing(pictures, key):
    with pytest.raises(CommandError, match="does not accept the access key"):
        pictures("unsplash", "--key", key, "--count", 8)
    assert (in_use(), photos().count(), UnsplashFill.objects.get().wanted) == ("builtin", 0, 1900)


def test_key_comes_from_the_option_when_the_environment_has_none(pictures, settings):
    settings.UNSPLASH_KEY = ""
    with pytest.raises(CommandError, match="--key"):
        pictures("unsplash")
    assert "8 of 8 photos" in pictures("unsplash", "--key", f" {KEY} ", "--count", 8)


def test_too_few_photos_leave_the_bank_in_use(pictures, server):
    server.photos = server.photos[:7]
    with pytest.raises(CommandError, match="Too few pictures"):
        pictures("unsplash")
    assert in_use() == "builtin"


@pytest.mark.parametrize("fault", [(503, "Down"), (200, "<html>"), (200, "{}"), (404, "[]")])
def test_failing_service_is_reported(pictures, server, fault):
    server.faults["/photos/random"] = fault
    with pytest.raises(CommandError, match="cannot be reached, or its answer makes no sense"):
        pictures("unsplash")


def test_unreachable_service_is_reported(pictures, server):
    server.shutdown()
    server.server_close()
    with pytest.raises(CommandError, match="cannot be reached"):
        pictures("unsplash")


def test_without_a_key_the_background_does_nothing(server, settings):
    settings.UNSPLASH_KEY = ""
    unsplash.fill_in_background()
    assert (server.requests, Bank.objects.count()) == ([], 0)


def test_background_displaces_the_drawings_only_with_enough_photos_and_only_once(server, later):
    def an_hour_of(requests):
        later(minutes=61)
        server.remaining = requests
        unsplash.fill_in_background()
        return photos().count(), in_use()

    assert an_hour_of(20) == (19, "builtin")
    assert an_hour_of(1) == (20, "unsplash")
    editions.choose(Bank.objects.get(slug="builtin"), now=timezone.now())
    assert an_hour_of(2) == (22, "builtin")


def test_choice_made_while_the_bank_was_still_small_stands(server, later):
    server.remaining = 10
    unsplash.fill_in_background()
    editions.choose(Bank.objects.get(slug="builtin"), now=timezone.now())
    later(minutes=61)
    server.remaining = 30
    unsplash.fill_in_background()
    assert photos().count() > unsplash.PLAYABLE
    assert in_use() == "builtin"


@pytest.mark.parametrize("status", [403, 429])
def test_background_asks_nothing_for_an_hour_after_a_refusal(server, later, status):
    server.remaining, server.over_limit_status = 0, status
    unsplash.fill_in_background()
    later(minutes=59)
    unsplash.fill_in_background()
    assert len(server.requests) == 1
    later(minutes=2)
    server.remaining = 3
    unsplash.fill_in_background()
    assert photos().count() == 2


def test_background_leaves_a_wrong_key_alone_but_tries_a_new_one_at_once(server, settings, later, caplog):
    settings.UNSPLASH_KEY, server.remaining = "wrong-key", 3
    unsplash.fill_in_background()
    later(hours=5)
    unsplash.fill_in_background()
    assert len(server.requests) == 1
    assert "does not accept the access key" in caplog.text
    settings.UNSPLASH_KEY = KEY
    unsplash.fill_in_background()
    assert photos().count() == 2


def test_full_bank_asks_nothing_until_a_photo_is_retired(pictures, server):
    pictures("unsplash", "--count", 9)
    server.requests.clear()
    unsplash.fill_in_background()
    assert (server.requests, editions.solo_edition().number) == ([], 1)
    editions.retire(photos()[:1], now=timezone.now())
    unsplash.fill_in_background()
    assert (photos().count(), editions.solo_edition().size) == (10, 9)


def test_photo_whose_report_keeps_failing_does_not_block_the_rest(server, later):
    server.remaining = 1
    unsplash.fill_in_background()
    first = UnsplashFill.objects.get().offers[0]["picture"]["key"]
    server.faults[f"/photos/{first}/download"] = (500, "Oops")
    server.remaining = 3
    for _ in range(2):
        later(minutes=61)
        unsplash.fill_in_background()
    assert photos().count() == 3


def test_second_worker_stands_back_while_the_first_is_at_work(server):
    def intrude(fill):
        before = len(server.requests)
        unsplash.fill_in_background()
        intrusions.append(len(server.requests) - before)

    intrusions, server.remaining = [], 3
    with closing(Api(KEY)) as api:
        unsplash.take_turn(api, on_progress=intrude)
    assert intrusions == [0, 0, 0]


def test_work_of_a_killed_worker_is_taken_up_after_a_minute(server, later):
    unsplash.current_fill()
    UnsplashFill.objects.update(claimed_until=timezone.now() + unsplash.CLAIM)
    server.remaining = 3
    later(seconds=61)
    unsplash.fill_in_background()
    assert photos().count() == 2
