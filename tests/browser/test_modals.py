import pytest
from playwright.sync_api import expect

from tests.browser.checks import assert_accessible

pytestmark = pytest.mark.lengthy


@pytest.fixture
def settings_form(page):
    page.goto("/credits/")
    page.get_by_role("link", name="Settings", exact=True).click()
    page.get_by_label("Top deck").fill("123456")
    return page.get_by_role("dialog")


@pytest.mark.parametrize("target", ["#modal-body", "#main"])
def test_error_page_that_answers_htmx_is_seen_and_replaces_nothing(page, target):
    page.goto("/credits/")
    before = page.locator("#main").inner_text()
    page.evaluate("(target) => htmx.ajax('GET', '/no-such-page/', target)", target)
    expect(page.get_by_role("dialog", name="Nothing to find here")).to_be_visible()
    assert_accessible(page)
    assert page.locator("#main").inner_text() == before


@pytest.mark.parametrize(
    ("trouble", "reason"),
    [
        (lambda page: page.context.clear_cookies(name="csrftoken"), "blocks cookies. Try again"),
        (lambda page: page.context.set_offline(True), "cannot be reached"),
        (
            lambda page: page.route("**/settings/", lambda route: route.fulfill(status=502)),
            "could not do that",
        ),
    ],
    ids=["stale page", "offline", "bad gateway"],
)
def test_form_that_cannot_be_sent_says_why_and_keeps_what_was_typed(page, settings_form, trouble, reason):
    trouble(page)
    settings_form.get_by_role("button", name="Save").click()
    expect(settings_form.get_by_role("alert")).to_contain_text(reason)
    expect(settings_form.get_by_role("alert")).to_be_in_viewport()
    expect(settings_form.get_by_label("Top deck")).to_have_value("123456")


def test_back_to_a_page_that_was_since_fetched_as_a_modal_gives_the_whole_page(page):
    page.goto("/accounts/password/reset/")
    page.goto("/credits/")
    page.get_by_role("link", name="Log in").click()
    page.get_by_role("link", name="Forgot your password?").click()
    expect(page.get_by_role("dialog", name="Forgot your password?")).to_be_visible()
    page.go_back()
    expect(page).to_have_title("Forgot your password? · Find it First")
    expect(page.get_by_role("banner")).to_be_visible()
