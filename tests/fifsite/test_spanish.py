"""Texts that are stored in English, or made outside a page, and reach a player in Spanish."""

from itertools import product

import pytest
from django.utils import translation
from pytest_django.asserts import assertContains, assertNotContains

from engine.bots import hiring
from engine.models import Strength
from game.pictures import builtin, editions, titles
from game.pictures.models import Picture
from players import keys, names, visitors
from players.preferences import Preferences, form_values
from race.collection import chores
from tournaments import creating
from tournaments.models import Event

SPANISH = {"Accept-Language": "es"}


@pytest.fixture
def in_spanish():
    with translation.override("es"):
        yield


def test_every_built_in_picture_has_a_spanish_title_and_category(in_spanish):
    translated = titles.translations()
    assert list(translated) == [drawing.key for drawing in builtin.catalogue()]
    assert all(row["title"] and row["category"] for row in translated.values())


def test_only_a_built_in_pictures_title_is_translated(in_spanish):
    drawing, photo = (Picture(key=key, title="Otter") for key in ("fontawesome:otter", "0a1b2c"))
    assert (drawing.shown_title, photo.shown_title) == ("Nutria", "Otter")


def test_the_credits_are_searched_in_spanish_whatever_the_accents(db, client):
    editions.install_builtin()
    page = client.get("/credits/", {"q": "MURCIELAGO"}, headers=SPANISH)
    assert [picture.title for picture in page.context["page"]] == ["Bat"]
    assertContains(page, "Murciélago")
    assertContains(page, "Dibujos")
    assertNotContains(client.get("/credits/", {"q": "bat"}), "Murciélago")


def test_the_credits_are_sorted_by_their_spanish_titles(db, client):
    editions.install_builtin()
    page = client.get("/credits/", headers=SPANISH).context["page"]
    # A con serifa, Ábaco, Abanico
    assert [picture.title for picture in page[:3]] == ["Serif A", "Abacus", "Folding hand fan"]


def test_a_guest_who_arrives_in_spanish_gets_a_spanish_name(db, rf, client, in_spanish, monkeypatch):
    monkeypatch.setattr(visitors, "choice", lambda words: words[0])
    request = rf.post("/")
    request.user, request.session = None, client.session
    assert visitors.welcome(request).username == "Abeja Afable"


@pytest.mark.parametrize("language", ["en", "es"])
def test_every_guests_name_has_room_for_a_number_of_six_digits(language):
    with translation.override(language):
        pairs = product(visitors.MOODS.split(), visitors.ANIMALS.split())
    assert max(len(f"{mood} {animal} 999999") for mood, animal in pairs) <= names.LONGEST


def test_a_bots_name_is_stored_in_english_and_shown_in_spanish(db, client, clock, in_spanish):
    bot = hiring.create(Strength.EASY, now=clock.now)
    assert (bot.username, str(bot)) == ("Easy bot 1", "Bot fácil 1")
    assertContains(client.get(bot.get_absolute_url(), headers=SPANISH), "<h1>Bot fácil 1")


@pytest.mark.parametrize("name", ["Player", "Easy_bot_1", "Fuzzy Otter 12"])
def test_other_names_are_shown_as_they_are(name, in_spanish):
    assert names.shown_name(name) == name


def test_the_space_key_is_spelled_in_spanish_and_read_in_either_language(in_spanish):
    assert keys.spell("q ") == "Q Espacio"
    assert [keys.read(text) for text in ("Q Espacio", "Q Space", "q spacebar")] == ["q "] * 3


def test_settings_that_were_drawn_in_spanish_can_be_saved_in_english(db, client):
    with translation.override("es"):
        values = form_values(Preferences().stored)
    assert values["shuffle_key"] == "Espacio"
    assertContains(client.post("/settings/", values, follow=True), "Settings saved")


def test_the_daily_race_is_titled_in_each_readers_language(db, client, clock):
    with translation.override("es"):
        chores.set_up_daily_heats()
    creating.schedule_daily_heats(clock.now)
    page = Event.objects.get().get_absolute_url()
    assertContains(client.get(page), "The daily broom race")
    assertNotContains(spanish := client.get(page, headers=SPANISH), "The daily broom race")
    assertContains(spanish, "La carrera de escobas diaria")


def test_a_title_that_someone_wrote_is_not_translated(in_spanish):
    assert str(Event(title="Settings")) == "Settings"
