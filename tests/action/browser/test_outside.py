import pytest

from tests.browser import wallets
from tests.browser.accounts import sign_up
from tests.browser.checks import assert_accessible

pytestmark = pytest.mark.lengthy

GAME = """<title>Golf</title><script>
    const may = (what) => { try { what(); return true; } catch { return false; } };
    window.found = {
        origin: window.origin,
        cookies: may(() => document.cookie),
        storage: may(() => localStorage.length),
        page: may(() => parent.document.cookie),
        wallet: may(() => parent.ethereum),
        leaving: may(() => { top.location = "https://games.example/away"; }),
        windows: may(() => open("https://games.example/away").closed),
        referrer: document.referrer,
    };
</script>"""


def test_an_outside_game_runs_and_reaches_no_cookie_page_or_wallet(page, site):
    """The test answers for the game's host itself."""
    page.route("https://games.example/**", lambda route: route.fulfill(body=GAME, content_type="text/html"))
    wallets.query(
        site, "insert into arcade_outsidegame values (1, 'Golf', 'https://games.example/golf', x'00')"
    )
    sign_up(page, "golfer")
    page.goto("/arcade/")
    assert len(page.frames) == 1
    assert_accessible(page)
    page.get_by_role("link", name="Golf", exact=True).click()
    game = page.locator("iframe").element_handle().content_frame()
    found = game.wait_for_function("() => window.found").json_value()
    assert (found.pop("origin"), found.pop("referrer")) == ("null", "")
    assert found == dict.fromkeys(["cookies", "storage", "page", "wallet", "leaving", "windows"], False)
    assert page.url == f"{site.url}/arcade/elsewhere/1/"
