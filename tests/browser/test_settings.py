import re

import pytest
from playwright.sync_api import expect

from tests.browser import chromium
from tests.browser.checks import assert_accessible

pytestmark = pytest.mark.lengthy

COUNT_NOTES = """
    window.notes = 0;
    const start = OscillatorNode.prototype.start;
    OscillatorNode.prototype.start = function (...when) { window.notes += 1; start.apply(this, when); };
"""


def open_settings(page):
    page.get_by_role("link", name="Settings", exact=True).click()
    expect(page.get_by_role("dialog", name="Settings")).to_be_visible()


def test_theme_is_previewed_and_kept_only_when_saved(page):
    page.goto("/credits/")
    html = page.locator("html")
    open_settings(page)
    page.get_by_label("Dark").check()
    expect(html).to_have_attribute("data-theme", "dark")
    assert_accessible(page)
    page.keyboard.press("Escape")
    expect(html).to_have_attribute("data-theme", "system")
    expect(page.get_by_role("link", name="Settings", exact=True)).to_be_focused()

    open_settings(page)
    page.get_by_label("Dark").check()
    page.get_by_label("Play sounds").uncheck()
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_text("Settings saved.")).to_be_focused()
    expect(page).to_have_url("/credits/")
    expect(html).to_have_attribute("data-theme", "dark")
    expect(html).to_have_attribute("data-volume", "0")


def test_clashing_key_is_named_at_its_field_and_the_rest_is_kept(visitor):
    page = visitor(chromium.PHONE)
    page.goto("/settings/")
    page.get_by_label("Top deck").fill("1,2,3,4,5,6")
    shuffle = page.get_by_label("Shuffle")
    shuffle.fill("a")
    shuffle.press("Enter")
    expect(shuffle).to_have_accessible_description("A is already a key of the bottom deck.")
    expect(shuffle).to_be_focused()
    error, save = page.get_by_role("alert").bounding_box(), page.get_by_text("Save").bounding_box()
    assert 0 < error["y"] < save["y"] - error["height"]
    assert_accessible(page)
    shuffle.fill("space")
    shuffle.press("Enter")
    expect(page.get_by_label("Top deck")).to_have_value("1 2 3 4 5 6")


def test_moving_the_volume_plays_a_sound(page):
    page.add_init_script(COUNT_NOTES)
    page.goto("/credits/")
    open_settings(page)
    assert page.evaluate("notes") == 0
    page.get_by_label("Volume").click(delay=100)
    page.wait_for_function("() => notes > 0")


def test_every_time_zone_on_offer_is_known_to_the_browser(page):
    page.goto("/settings/")
    unknown = page.get_by_label("Time zone").evaluate(
        """(select) => [...select.options].map((option) => option.value).filter((timeZone) => {
            try { new Date().toLocaleString("en", { timeZone: timeZone || undefined }); }
            catch { return true; }
        })"""
    )
    assert unknown == []


def test_settings_do_not_open_on_top_of_themselves(page):
    page.goto("/settings/?first")
    page.get_by_role("link", name="Settings", exact=True).click()
    expect(page).to_have_url(re.compile("/settings/$"))
    expect(page.get_by_label("Top deck")).to_have_count(1)
