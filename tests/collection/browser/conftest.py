# A package of its own, so that Playwright's event loop has stopped before a test uses the ORM.
from tests.browser.conftest import browser, page, site, visitor  # noqa: F401
