from io import BytesIO

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser import wallets
from tests.browser.accounts import sign_up
from tests.browser.board import Table
from tests.browser.checks import assert_accessible, assert_on_first_screen
from tests.browser.chromium import DESKTOP, LANDSCAPE, PHONE


def buy(page, item):
    page.goto("/store/")
    page.get_by_role("link", name=f"Buy {item}").click()
    dialog = page.get_by_role("dialog")
    expect(dialog.get_by_text("It costs")).to_be_visible()
    for box in dialog.get_by_label("I am 18 or over").all():
        box.check()
    dialog.get_by_role("button", name="Buy it").dblclick()
    expect(page.get_by_text(f"Bought: {item}.")).to_be_visible()


def assert_board_fits(page, device):
    page.set_viewport_size(device["viewport"])
    parts = page.locator("[data-slot], [data-shuffle], [data-power-up], [data-sound]")
    boxes = parts.evaluate_all("(all) => all.map((part) => part.getBoundingClientRect().toJSON())")
    assert len(boxes) == 16
    for box in boxes:
        assert 0 <= box["left"] <= box["right"] - 43 <= device["viewport"]["width"] - 43
        assert 0 <= box["top"] <= box["bottom"] - 43 <= device["viewport"]["height"] - 43


@pytest.mark.lengthy
def test_what_is_bought_shows_on_the_board_and_power_ups_work_by_button_and_key(page, site):
    sign_up(page, "shopper")
    wallets.connect_practice_wallet(page)
    wallets.buy_tickets(page, 9)
    for item in ("3 time boosts", "5 hints", "Jungle card backs"):
        buy(page, item)
    expect(page.locator("[data-stock]")).to_have_text(["4", "3", "5"])
    assert_accessible(page)

    table = Table(page, site).start()
    assert "repeating" in page.locator("[data-deck=top]").evaluate(
        "(deck) => getComputedStyle(deck).backgroundImage"
    )
    for device in (PHONE, LANDSCAPE, DESKTOP):
        assert_board_fits(page, device)
    boost, strip = page.get_by_role("button", name="Time boost"), page.get_by_role("status")
    boost.click()
    expect(strip.get_by_text("Press again")).to_be_visible()
    assert table.moves == []
    table.and_wait(boost.click)
    expect(boost).to_be_disabled()
    table.and_wait(page.keyboard.press, "n")
    expect(strip.get_by_text("This deal has a twin")).to_be_visible()
    table.shuffle()
    expect(strip.get_by_text("This deal has a twin")).to_be_hidden()
    table.quit()
    page.goto("/store/")
    expect(page.locator("[data-stock]")).to_have_text(["4", "2", "4"])


@pytest.mark.lengthy
def test_a_game_brings_a_milestone_a_profile_and_a_rank_with_the_players_own_picture(visitor, site):
    page = visitor(PHONE, color_scheme="dark")
    sign_up(page, "climber")
    table = Table(page, site).start()
    for _ in range(5):
        table.find(table.type)
    table.quit()
    expect(page.locator(".toast", has_text="Milestone: Seeing double")).to_be_attached()
    # A phone shows one toast at a time.
    page.get_by_role("link", name="Milestone:").click()
    expect(page.get_by_role("heading", name="Reached")).to_be_visible()
    assert_accessible(page)

    page.get_by_role("link", name="climber").click()
    expect(page.locator("[data-figure=level]")).to_have_text("13")
    page.get_by_role("link", name="Your look").click()
    photo = BytesIO()
    Image.new("RGB", (300, 200), "teal").save(photo, "PNG")
    for content, answer in [
        (b"<svg onload='alert(1)'/>", "not a picture"),
        (photo.getvalue(), "new look is on"),
    ]:
        page.get_by_label("Your own picture").set_input_files(
            {"name": "me.png", "mimeType": "image/png", "buffer": content}
        )
        page.get_by_role("button", name="Save").click()
        expect(page.get_by_text(answer)).to_be_visible()
        assert_accessible(page)

    page.goto("/leaderboards/solo/?span=day")
    picture = page.get_by_role("row", name="climber").locator("img")
    picture.scroll_into_view_if_needed()
    expect(picture).to_have_js_property("naturalWidth", 256)
    expect(page.get_by_text("You are at rank")).to_be_visible()
    assert_accessible(page)


def test_a_phone_shows_the_leader_and_the_chosen_leaderboard_without_scrolling(visitor, site):
    sign_up(page := visitor(PHONE), "leader")
    table = Table(page, site).start()
    table.find()
    table.quit()
    page.goto("/leaderboards/solo/")
    assert_on_first_screen(page.locator(".ranking tbody tr").first)
    page.get_by_role("link", name="FIF level").click()
    expect(page.locator(".pills [aria-current]", has_text="FIF level")).to_be_in_viewport(ratio=0.9)
    assert_accessible(page)
