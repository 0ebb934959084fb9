import re

import pytest
from playwright.sync_api import expect

from tests.browser import chromium
from tests.browser.accounts import sign_up
from tests.browser.checks import assert_accessible
from tests.browser.identity_provider import identity_provider
from tests.factories import PASSWORD
from tests.players.authenticator import code_for
from tests.site import Site

pytestmark = pytest.mark.lengthy


@pytest.fixture(scope="module")
def site(tmp_path_factory, cards):
    """A site of its own: it has social login, no staff yet, and rate limits that no other test draws on."""
    with (
        identity_provider() as social_login,
        Site(tmp_path_factory.mktemp("accounts"), cards=cards, FIF_SOCIAL_LOGIN=social_login) as site,
    ):
        yield site
    assert "Traceback" not in site.output


def front(page):
    """What the player can reach: the modal while it is open, and otherwise the page."""
    return page.locator("dialog[open], body:not(:has(dialog[open])) main")


def arrive(page, heading):
    expect(front(page).get_by_role("heading", name=heading, level=1)).to_be_visible()
    expect(page.locator(".htmx-settling")).to_have_count(0)
    assert_accessible(page)


def submit(page, button, fields=None):
    for label, text in (fields or {}).items():
        front(page).get_by_label(label, exact=True).fill(text)
    front(page).get_by_role("button", name=button).click()


def follow(page, link):
    front(page).get_by_role("link", name=link).click()


def open_modal(page, link):
    page.get_by_role("banner").get_by_role("link", name=link).click()
    expect(page.get_by_role("dialog")).to_be_visible()


def log_in(page, name, password=PASSWORD):
    submit(page, "Log in", {"Name or email": name, "Password": password})


def log_out(page, name):
    open_modal(page, name)
    submit(page, "Log out")
    expect(page.get_by_text("You are logged out")).to_be_visible()


def expect_welcome(page, name):
    expect(page.get_by_text(f"Welcome, {name}!")).to_be_visible()
    expect(page.get_by_role("banner").get_by_role("link", name=name)).to_be_visible()


def printed_link(site, path):
    return re.findall(rf"http://\S+{path}\S+", site.output)[-1]


def test_sign_up_and_login_in_the_modal_return_to_the_page(visitor):
    page = visitor(chromium.PHONE)
    page.goto("/credits/")
    open_modal(page, "Log in")
    arrive(page, "Log in")
    expect(page.get_by_label("Name or email")).to_be_focused()
    follow(page, "Sign up")
    arrive(page, "Sign up")
    submit(page, "Sign up", {"Name": "ox", "Email": "otter@example.com", "Password": PASSWORD})
    name = page.get_by_label("Name", exact=True)
    expect(name).to_have_accessible_description(re.compile("This one has 2"))
    expect(name).to_be_focused()
    submit(page, "Sign up", {"Name": "Otter"})
    expect_welcome(page, "Otter")
    expect(page).to_have_url("/credits/")

    log_out(page, "Otter")
    open_modal(page, "Log in")
    log_in(page, "otter", "not-the-password")
    expect(page.get_by_text("do not match")).to_be_focused()
    submit(page, "Log in", {"Password": PASSWORD})
    expect_welcome(page, "Otter")


def test_printed_mail_confirms_the_address_and_resets_the_password_once(page, site):
    sign_up(page, "heron")
    page.goto(printed_link(site, "/confirm-email/"))
    arrive(page, "Confirm your email")
    submit(page, "Yes, confirm it")
    open_modal(page, "heron")
    arrive(page, "heron")
    follow(page, "Email")
    arrive(page, "Your email")
    expect(front(page).get_by_text("Confirmed", exact=True)).to_be_visible()

    page.context.clear_cookies()
    page.goto("/")
    open_modal(page, "Log in")
    follow(page, "Forgot your password?")
    arrive(page, "Forgot your password?")
    submit(page, "Send the link", {"Email": "heron@example.com"})
    arrive(page, "Check your mail")
    link = printed_link(site, "/password/reset/key/")
    page.goto(link)
    arrive(page, "Choose a new password")
    submit(page, "Save", dict.fromkeys(["New password", "New password again"], "nine-plump-herons"))
    expect_welcome(page, "heron")
    page.goto(link)
    expect(page.get_by_text("used already")).to_be_visible()


def test_two_factor_is_set_up_in_the_modal_and_a_downloaded_code_logs_in(page):
    sign_up(page, "badger")
    open_modal(page, "badger")
    follow(page, "Two-factor login")
    arrive(page, "Two-factor login")
    follow(page, "Set it up")
    arrive(page, "Is it you?")
    submit(page, "Go on", {"Password": PASSWORD})
    arrive(page, "Set up two-factor")
    submit(page, "Turn on", {"Code": code_for(page.locator(".secret").inner_text())})
    arrive(page, "Recovery codes")
    with page.expect_download() as download:
        follow(page, "Download")
    codes = download.value.path().read_text().split()
    assert codes == page.locator(".recovery-codes li").all_inner_texts()

    page.keyboard.press("Escape")
    log_out(page, "badger")
    open_modal(page, "Log in")
    log_in(page, "badger")
    arrive(page, "One more step")
    submit(page, "Cancel")
    log_in(page, "badger")
    submit(page, "Log in", {"Code": "12345"})
    expect(page.get_by_text("Incorrect code")).to_be_visible()
    submit(page, "Log in", {"Code": codes[0]})
    expect_welcome(page, "badger")


def test_printed_link_makes_the_first_staff_account_once(page, site):
    link = printed_link(site, "/first-staff/")
    page.goto(link)
    arrive(page, "The first staff account")
    submit(page, "Create the account", {"Name": "admin", "Email": "admin@example.com", "Password": PASSWORD})
    expect(page).to_have_url("/admin/")
    page.goto(link)
    arrive(page, "This link no longer works")


def test_social_login_goes_from_the_modal_to_the_provider_and_back(page):
    def go_to_provider_and_choose(choice):
        page.goto("/credits/")
        open_modal(page, "Log in")
        submit(page, "Continue with Burrow")
        page.get_by_role("link", name=choice).click()

    go_to_provider_and_choose("Deny")
    arrive(page, "Login cancelled")
    go_to_provider_and_choose("puffin")
    arrive(page, "Pick your name")
    submit(page, "Sign up", {"Name": "Staff"})
    expect(page.get_by_label("Name", exact=True)).to_have_accessible_description(re.compile("reserved"))
    expect(page.get_by_label("Name", exact=True)).to_be_focused()
    submit(page, "Sign up", {"Name": "Puffin"})
    expect_welcome(page, "Puffin")
    expect(page).to_have_url("/credits/")

    log_out(page, "Puffin")
    go_to_provider_and_choose("puffin")
    expect_welcome(page, "Puffin")
    open_modal(page, "Puffin")
    follow(page, "Connections")
    arrive(page, "Connections")
    submit(page, "Disconnect")
    expect(front(page).get_by_role("alert")).to_contain_text("password")
    front(page).get_by_role("button", name="Connect Burrow", exact=True).click()
    page.get_by_role("link", name="walrus").click()
    expect(page.get_by_role("button", name="Disconnect")).to_have_count(2)


def test_provider_that_is_down_gets_a_page_that_says_so(page):
    page.goto("/accounts/login/")
    submit(page, "Continue with Cave")
    expect(page.get_by_text("The other site could not be reached")).to_be_visible()


def test_expired_login_gives_a_whole_login_page_and_then_the_page_it_was_on(page):
    sign_up(page, "marten")
    page.goto("/credits/")
    page.context.clear_cookies(name="sessionid")
    page.get_by_role("link", name="marten").click()
    expect(page).to_have_title("Log in · Find it First")
    expect(page.get_by_role("dialog")).to_be_hidden()
    log_in(page, "marten")
    expect_welcome(page, "marten")
    expect(page).to_have_url("/credits/")
