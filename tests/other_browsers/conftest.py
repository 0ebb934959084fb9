"""Firefox and WebKitGTK as Debian builds them, through WebDriver."""

import os
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest
from selenium import webdriver

from tests.other_browsers.window import Window
from tests.servers import running
from tests.site import Site


@pytest.fixture(scope="module")
def site(tmp_path_factory, cards):
    with Site(tmp_path_factory.mktemp("site"), cards=cards, FIF_MAX_LAG_MS="0") as site:
        site.forgive_stalls()
        yield site
    assert "Traceback" not in site.output


@contextmanager
def firefox(program, home):
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.add_argument("-headless")
    service = webdriver.FirefoxService(program("geckodriver"), env=os.environ | {"HOME": home})
    with webdriver.Firefox(options, service) as driver:
        yield driver


@contextmanager
def webkit(program, home):
    options, driver_path = webdriver.WebKitGTKOptions(), program("WebKitWebDriver")
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-4.1/MiniBrowser")))
    options.add_argument("--automation")
    # It has no headless mode. Xvfb prints the number of the display that it has taken.
    screen = [program("Xvfb"), "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x900x24"]
    with running(screen, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as display:
        environment = {"DISPLAY": f":{display.stdout.readline().strip()}", "HOME": home}
        environment["WEBKIT_DISABLE_COMPOSITING_MODE"] = "1"  # There is no GPU.
        service = webdriver.WebKitGTKService(driver_path, env=os.environ | environment)
        with webdriver.WebKitGTK(options, service) as driver:
            yield driver


@pytest.fixture(scope="module")
def _windows(program, site, tmp_path_factory):
    home = str(tmp_path_factory.mktemp("home"))
    with firefox(program, home) as one, webkit(program, home) as other:
        yield {"firefox": Window(one, site), "webkit": Window(other, site)}


@pytest.fixture
def browsers(_windows):
    """Afterwards each rests on a page where nothing moves, which would take a core from the other."""
    yield _windows
    for each in _windows.values():
        each.go("/livez")


@pytest.fixture(params=["firefox", "webkit"])
def window(request, browsers):
    return browsers[request.param]
