import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from allauth.account.models import EmailAddress
from django.template import Context, Template
from django.test import Client
from django.utils import translation
from pytest_django.asserts import assertContains, assertNotContains

from core import parts
from players import mailing
from players.models import Notification, Player
from players.preferences import Preferences, form_values
from tests.factories import PlayerFactory
from tests.tournaments.conftest import arena  # noqa: F401

ROOT = Path(__file__).parents[2]
SPANISH = {"Accept-Language": "es-MX,es;q=0.9,en;q=0.5"}


def choose(client, language):
    return client.post("/settings/", form_values(Preferences().stored) | {"language": language}, follow=True)


def test_the_committed_catalogues_are_whole_and_match_the_source(tmp_path, program):
    names = subprocess.check_output([program("git"), "ls-files"], cwd=ROOT, text=True).splitlines()
    for name in names:
        if name.endswith((".py", ".html", ".js", ".txt", ".po", "translations")):
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, tmp_path / name)
    subprocess.run(
        [tmp_path / "scripts/translations"], env=os.environ | {"PYTHON": sys.executable}, check=True
    )
    catalogues = list(tmp_path.rglob("*.po"))
    assert len(catalogues) > 5
    for catalogue in catalogues:
        for kind in ("--untranslated", "--only-fuzzy"):
            assert subprocess.check_output([program("msgattrib"), kind, catalogue], text=True) == ""
        compiled = catalogue.with_suffix(".mo")
        assert compiled.read_bytes() == (ROOT / compiled.relative_to(tmp_path)).read_bytes(), compiled


@pytest.mark.parametrize(
    ("asked", "language"),
    [("es-MX,en;q=0.5", "es"), ("fr, es;q=0.8", "es"), ("fr", "en"), ("\xff;;q=", "en")],
)
def test_a_page_follows_the_browser(db, client, asked, language):
    page = client.get("/help/", headers={"Accept-Language": asked})
    assertContains(page, f'<html lang="{language}"')
    assert ("Ajustes" in page.text) == (language == "es")
    assert "Accept-Language" in page["Vary"]


def test_a_guests_choice_beats_the_browser_until_it_is_taken_back(db, client):
    assertContains(choose(client, "es"), "Ajustes guardados")
    assertContains(client.get("/help/", headers={"Accept-Language": "en"}), 'lang="es"')
    assertContains(choose(client, ""), "Settings saved")
    assertContains(choose(client, "xx"), "not one of the available choices")


def test_a_players_choice_follows_them_to_another_browser(db, client):
    client.force_login(player := PlayerFactory())
    choose(client, "es")
    (other := Client()).force_login(player)
    other.get("/help/")
    assertContains(other.get("/help/"), 'lang="es"')
    assert Player.objects.get().language == "es"


def test_each_player_is_told_and_mailed_in_their_own_language(db, arena, client, mailoutbox):  # noqa: F811
    event, players = arena.create(), [arena.player(), arena.player()]
    client.force_login(players[0])
    client.get("/help/", headers=SPANISH)
    Player.objects.update(mail_kinds=["call"])
    for player in players:
        player.email = f"{player}@example.com"
        EmailAddress.objects.create(user=player, email=player.email, verified=True, primary=True)
        arena.subscribe(event, player)
    with translation.override("es"):  # Whoever sets it off does not decide.
        arena.wait(60)
    spanish, english = (Notification.objects.get(player=each, kind="call").text for each in players)
    assert (english.endswith("your match is waiting. Get ready."), "Get ready" in spanish) == (True, False)
    mailing.send_due(now=arena.clock.now)
    mails = {mail.to[0]: mail.body for mail in mailoutbox}
    assert spanish in mails[players[0].email]
    assert ["correo" in mails[each.email] for each in players] == [True, False]


def test_shared_parts_are_kept_for_each_language(db, arena, client, monkeypatch):  # noqa: F811
    monkeypatch.setitem(
        parts.latest, parts.key_of("/duel/"), parts.Rendering({"lobby": "<p>In English</p>"}, 0)
    )
    assertContains(client.get("/duel/"), "In English")
    assertNotContains(client.get("/duel/", headers=SPANISH), "In English")


def test_spanish_numbers_keep_the_point_that_styles_and_amounts_need():
    with translation.override("es"):
        shown = Template("{{ half }} {{ many|floatformat:'g' }}").render(Context({"half": 0.5, "many": 1234}))
    assert shown == "0.5 1\xa0234"
