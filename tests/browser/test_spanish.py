import pytest
from playwright.sync_api import expect

from engine import games
from tests.browser.board import Table
from tests.browser.checks import assert_accessible
from tests.browser.chromium import PHONE

pytestmark = pytest.mark.lengthy


def test_a_spanish_browser_plays_and_can_choose_english(visitor, site):
    page = visitor(PHONE, locale="es-MX")
    for path in ("/duel/", "/daily/", *(each.get_absolute_url() for each in games.installed().values()), "/"):
        page.goto(path)
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), path
    page.get_by_role("button", name="Jugar Solo", exact=True).click()
    table = Table(page, site).wait_until_playing()
    table.find()
    expect(table.stat("level")).to_have_text("9")
    assert_accessible(page)
    page.goto("/help/")
    page.get_by_role("link", name="Ajustes", exact=True).click()
    page.get_by_label("Idioma").select_option(label="English")
    page.get_by_role("button", name="Guardar").click()
    expect(page.get_by_text("Settings saved.")).to_be_visible()
    expect(page.locator("html")).to_have_attribute("lang", "en")
