import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser import chromium
from tests.site import Site

expect.set_options(timeout=15_000)


@pytest.fixture(scope="package")
def site(tmp_path_factory, cards):
    rates = {"FIF_NEW_RUN_RATE": "1000/minute", "FIF_SIGNUPS_PER_MINUTE": "1000"}
    with Site(tmp_path_factory.mktemp("site"), cards=cards, **rates) as site:
        site.forgive_stalls()
        yield site
    assert "Traceback" not in site.output


@pytest.fixture(scope="package")
def browser(program):
    # Not for the whole session: Playwright keeps an event loop running, which the ORM would object to.
    path = program(*chromium.NAMES)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=chromium.QUIET)


@pytest.fixture
def visitor(browser, site):
    """Opens a page in a new browser profile. A script error or a breach of the CSP fails the test."""
    contexts, errors = [], []

    def open_page(device=chromium.DESKTOP, *, at=site, **options):
        context = browser.new_context(base_url=at.url, **device, **options)
        context.add_init_script(chromium.SPARING)
        contexts.append(context)
        context.on("weberror", lambda error: errors.append(error.error))
        context.on("console", lambda line: "Content Security" in line.text and errors.append(line.text))
        return context.new_page()

    yield open_page
    for context in contexts:
        context.close()
    assert errors == []


@pytest.fixture
def page(visitor):
    return visitor()
