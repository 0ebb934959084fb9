import pytest
from playwright.sync_api import expect

from tests.browser import chromium
from tests.browser.checks import assert_accessible

pytestmark = pytest.mark.lengthy


@pytest.mark.parametrize(("device", "scheme"), [(chromium.PHONE, "light"), (chromium.DESKTOP, "dark")])
def test_visitor_pages_through_the_credits_and_finds_a_picture(visitor, device, scheme):
    page = visitor(device, color_scheme=scheme)
    page.goto("/credits/")
    assert_accessible(page)
    page.get_by_role("link", name="Next", exact=True).click()
    expect(page.get_by_text("Page 2 of")).to_be_visible()

    page.get_by_role("searchbox").fill("giraffe")
    page.keyboard.press("Enter")
    expect(page.locator(".credited li")).to_have_count(1)
    expect(page.locator(".credited li")).to_contain_text("CC BY-SA 4.0")
    expect(page.locator(".credited img")).not_to_have_js_property("naturalWidth", 0)
