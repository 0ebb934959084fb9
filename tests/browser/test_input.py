"""Keys in other layouts, and forms that keep what was put into them."""

import pytest
from playwright.sync_api import expect

from tests.browser.accounts import sign_up
from tests.browser.checks import assert_accessible

pytestmark = pytest.mark.lengthy

AZERTY = """
    const layout = new Map([["KeyQ", "a"], ["KeyW", "z"], ["KeyA", "q"]]);
    Object.defineProperty(navigator, "keyboard", { value: { getLayoutMap: async () => layout } });
"""
MESSAGE = "Two lines,\nboth mine."


def start_solo(page):
    page.goto("/")
    page.get_by_role("button", name="Play Solo").click()
    expect(page.locator("#board")).to_have_attribute("data-state", "playing")
    return page.locator("#board .slot")


def press(page, key, code):
    session = page.context.new_cdp_session(page)
    for kind in ("keyDown", "keyUp"):
        session.send("Input.dispatchKeyEvent", {"type": kind, "key": key, "code": code})


def test_the_default_keys_work_by_position_and_are_labelled_for_the_layout(page):
    page.add_init_script(AZERTY)
    slots = start_solo(page)
    expect(slots.first.locator("kbd")).to_have_text("a")
    expect(slots.first).to_have_accessible_name("Top picture 1, key a")
    for slot, key, code in [(0, "a", "KeyQ"), (1, "ц", "KeyW")]:
        press(page, key, code)
        expect(slots.nth(slot)).to_have_attribute("aria-pressed", "true")
    page.goto("/help/")
    expect(page.get_by_role("row", name="Top")).to_contain_text("a z e r t y")


def test_chosen_keys_are_the_characters_and_outlast_a_switch_to_cyrillic(page):
    page.goto("/settings/")
    page.get_by_label("Top deck").fill("azerty")
    page.get_by_label("Bottom deck").fill("qsdfgh")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_text("Settings saved.")).to_be_visible()
    slots = start_solo(page)
    for slot, key, code in [(0, "a", "KeyQ"), (2, "у", "KeyE")]:  # noqa: RUF001
        press(page, key, code)
        expect(slots.nth(slot)).to_have_attribute("aria-pressed", "true")


def test_a_live_refresh_keeps_the_chosen_bot_strength(page):
    sign_up(page, "chooser")
    page.goto("/wallet/connect/")
    page.get_by_role("button", name="Use a practice wallet").click()
    expect(page.locator("[data-balance=tickets]")).to_be_visible()
    page.goto("/potato/")
    page.get_by_label("I am 18 or over").check()
    page.locator("main form button").last.click()
    strength = page.get_by_label("Strength of the bots")
    strength.select_option("hard")
    strength.focus()
    page.evaluate("""async () => {
        const scripts = document.querySelector("script[src$='site.js']").src;
        const { markChanged } = await import(new URL("parts.js", scripts));
        const { refresh } = await import(new URL("live.js", scripts));
        const part = document.activeElement.closest("[data-live]");
        markChanged(part);
        refresh();
        await new Promise((resolve) => part.addEventListener("live:changed", resolve));
    }""")
    expect(strength).to_have_value("hard")
    expect(strength).to_be_focused()


def test_back_and_reload_keep_a_form_and_a_new_visit_does_not(page):
    sign_up(page, "returner")
    page.goto("/solo/custom/")
    level = page.get_by_label("Starting level")
    level.fill("123")
    page.get_by_role("link", name="Picture credits").click()
    page.go_back()
    expect(level).to_have_value("123")
    page.reload()
    expect(level).to_have_value("123")
    page.goto("/credits/")
    page.goto("/solo/custom/")
    expect(level).to_have_value("50")


def test_after_a_login_in_another_tab_one_press_leads_to_the_form_as_it_was(page):
    page.goto("/feedback/")
    page.get_by_label("Your message").fill(MESSAGE)
    sign_up(page.context.new_page(), "twotabs")
    page.get_by_role("button", name="Send").click()
    expect(page.get_by_text("You have logged in as twotabs")).to_be_visible()
    assert_accessible(page)
    page.get_by_role("link", name="Back to the form").click()
    expect(page.get_by_label("Your message")).to_have_value(MESSAGE)
    page.get_by_role("button", name="Send").click()
    expect(page.get_by_text("Your message is with the staff.")).to_be_visible()


def test_after_a_login_in_another_tab_a_dialog_works_at_the_second_press(page):
    page.goto("/credits/")
    page.get_by_role("link", name="Settings", exact=True).click()
    page.get_by_label("Dark").check()
    sign_up(page.context.new_page(), "dialogtabs")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("alert")).to_contain_text("Try again")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_text("Settings saved.")).to_be_visible()
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")


def test_a_file_too_large_to_send_is_refused_at_its_field(page, tmp_path):
    sign_up(page, "uploader")
    page.goto("/accounts/looks/")
    (tmp_path / "film.jpg").write_bytes(bytes(34 * 2**20))
    picture = page.get_by_label("Your own picture")
    picture.set_input_files(tmp_path / "film.jpg")
    page.get_by_role("button", name="Save").click()
    expect(picture).to_have_js_property("validationMessage", "That file is too large. The most is 32 MB.")
