"""Texts that are stored in English, or made outside a page, and reach a player in Spanish."""

from itertools import product

import pytest
from django.utils import translation
from django.utils.translation import gettext_lazy
from pytest_django.asserts import assertContains, assertNotContains

from dao import demo_texts
from dao.models import Proposal
from engine.bots import hiring
from engine.models import Strength
from game.pictures import builtin, editions, titles
from game.pictures.models import Picture
from players import keys, names, visitors
from players.preferences import Preferences, form_values
from race import art, traits
from race.art.artwork import Picker
from race.art.spells import NAMES as SPELLS
from race.art.wizards.portrait import TITLES
from race.collection import chores
from race.models import Item, Wizard
from rooms import muting
from tests.factories import PlayerFactory
from tournaments import creating
from tournaments.models import Event
from wallet.actions.reasons import reason_for
from wallet.chain.client import Reverted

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


def test_only_the_demos_events_have_their_titles_translated(in_spanish):
    assert [str(Event(title="Otter Cup", is_demo=each)) for each in (True, False)] == [
        "Copa Nutria",
        "Otter Cup",
    ]
    assert str(Event(title="Broom heats")) == "Mangas de escobas"


def test_only_the_demos_proposals_are_translated(in_spanish):
    assert str(Proposal(title="A rematch for Easy bot 3")) == "Una revancha para Bot fácil 3"
    for text in ("A rematch for Ann", "Settings", "The Fund can spare this. I think."):
        assert demo_texts.translated(text) == text


def test_every_trait_and_word_of_a_name_in_the_collection_has_its_spanish(monkeypatch):
    needed, pick = {("Title", each) for each in TITLES} | {("Spell", each) for each in SPELLS}, Picker.trait

    def noted(picker, name, table):
        needed.update({("trait", name), *((name, value) for value in table)})
        return pick(picker, name, table)

    monkeypatch.setattr(Picker, "trait", noted)
    for kind in range(5):
        artworks = (art.wizard(kind, 1, 1), art.spell(kind, kind, 1, 1, 1), art.broom(1, 1, 1))
        needed.update(("pattern", each.name_pattern) for each in artworks)
    assert set(traits.translations("es")) == needed


def test_an_items_name_has_the_word_order_of_its_language():
    broom = Item(is_spell=False, look=7, strength=1, level=1)
    assert str(broom) == "Willow Plume"
    with translation.override("es"):
        assert str(broom) == "Penacho de Sauce"


def test_a_wizards_metadata_is_in_the_requests_language(db, client):
    Wizard.objects.create(token_id=1, kind=4, look=7)
    answer = client.get("/race/tokens/wizards/1", headers=SPANISH)
    english, spanish = client.get("/race/tokens/wizards/1").json(), answer.json()
    assert (english["name"], spanish["name"]) == ("Ravessa Farflyer #1", "Ravessa Vuelalejos #1")
    assert spanish["description"].startswith("Un mago")
    assert {"trait_type": "Tipo", "value": "Bruja"} in spanish["attributes"]
    assert (len(spanish["attributes"]), spanish["image"]) == (len(english["attributes"]), english["image"])
    assert "Accept-Language" in answer["Vary"]


def test_the_verifiers_get_the_catalogues_of_the_site_and_its_games(db, client):
    spanish = client.get("/catalogue.json", headers=SPANISH).json()["catalog"]
    assert (spanish["{where}: it is missing."], spanish["no_potato"]) == (
        "{where}: falta.",
        "no tenía la papa",
    )
    assert "no_potato" not in client.get("/catalogue.json").json()["catalog"]


def test_a_contracts_unexpected_refusal_is_told_in_spanish(in_spanish):
    assert reason_for(Reverted("TooLate", {"by": 3})) == "El contrato lo rechaza: TooLate(by=3)."


def test_a_mute_gives_its_reason_in_the_players_language(db, clock):
    muting.mute(player := PlayerFactory(language="es"), why=gettext_lazy("Settings"), now=clock.now)
    assert player.notifications.get().text.endswith("Ajustes")


def test_the_manifest_is_asked_for_with_the_cookie_that_holds_the_chosen_language(db, client):
    assertContains(client.get("/help/"), 'manifest.webmanifest" crossorigin="use-credentials"')
    assert {"Accept-Language", "Cookie"} <= set(client.get("/manifest.webmanifest")["Vary"].split(", "))
