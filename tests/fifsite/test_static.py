import gzip
from pathlib import Path

import pytest
from channels.testing import HttpCommunicator
from django.contrib.staticfiles import finders
from django.templatetags.static import static

from ops import static as serving

SCRIPT = "fifsite/js/site.js"


async def not_static(scope, receive, send):
    await send({"type": "http.response.start", "status": 404, "headers": []})
    await send({"type": "http.response.body", "body": b""})


async def get(path, **headers):
    asked = [(name.replace("_", "-").encode(), value) for name, value in headers.items()]
    answer = await HttpCommunicator(
        serving.StaticFiles(not_static), "GET", path, headers=asked
    ).get_response()
    return answer["status"], dict(answer["headers"]), answer["body"]


def restart():
    serving.files.cache_clear()
    serving.version.cache_clear()


@pytest.fixture
def folder(settings, tmp_path):
    settings.STATICFILES_DIRS = [*settings.STATICFILES_DIRS, tmp_path]
    restart()
    yield tmp_path
    restart()


@pytest.fixture
def script():
    return Path(finders.find(SCRIPT)).read_bytes()


async def test_a_pages_file_is_compressed_and_cached_for_good(script):
    status, headers, body = await get(static(SCRIPT), accept_encoding=b"gzip, br")
    assert (status, headers[b"content-encoding"], gzip.decompress(body)) == (200, b"gzip", script)
    assert headers[b"cache-control"] == b"public, max-age=31536000, immutable"
    assert headers[b"content-type"] == b"text/javascript; charset=utf-8"


@pytest.mark.parametrize("prefix", ["/static/", "/static/0123456789ab/"])
async def test_a_plain_address_or_another_releases_is_served_and_checked_each_time(prefix, script):
    status, headers, body = await get(prefix + SCRIPT)
    assert (status, headers[b"cache-control"], body) == (200, b"no-cache", script)
    assert (await get(prefix + SCRIPT, if_none_match=headers[b"etag"]))[::2] == (304, b"")


def test_a_change_to_any_file_moves_them_all(folder):
    (folder / "new.css").write_text("a {}")
    before = static(SCRIPT)
    restart()
    assert static(SCRIPT) == before
    (folder / "new.css").write_text("b {}")
    restart()
    assert static(SCRIPT) != before
    assert static(SCRIPT).removesuffix(SCRIPT) == static("new.css").removesuffix("new.css")


async def test_debug_mode_serves_files_as_they_are_edited(folder, settings):
    settings.DEBUG = True
    assert (await get(static("new.css")))[0] == 404
    for text in (b"a {}", b"b {}"):
        (folder / "new.css").write_bytes(text)
        _, headers, body = await get(static("new.css"))
        assert (body, headers[b"cache-control"]) == (text, b"no-cache")


@pytest.mark.parametrize("debug", [False, True])
@pytest.mark.parametrize("path", ["/static/", "/static/fifsite", "/static/../pyproject.toml", "/static/a%00"])
async def test_nothing_but_a_static_file_is_served(path, debug, settings):
    settings.DEBUG = debug
    assert (await get(path))[0] == 404
