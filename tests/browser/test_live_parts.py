from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect

from tests.browser.accounts import sign_up

pytestmark = pytest.mark.lengthy


def test_a_part_that_arrives_after_its_time_is_fetched_again_once(page):
    sign_up(page, "latecomer")
    page.goto("/credits/")
    due_at, asked = datetime.now(UTC).isoformat(), []
    page.wait_for_timeout(1500)

    def answer(route):
        asked.append(route.request.url)
        route.fulfill(body=f'<div id="live-game"><p data-stale-at="{due_at}">Answer {len(asked)}</p></div>')

    page.route("**/own-parts/*", answer)
    page.evaluate("document.dispatchEvent(new Event('live:refresh'))")
    expect(page.locator("#live-game")).to_have_text("Answer 2")
    page.wait_for_timeout(2000)
    assert len(asked) == 2
