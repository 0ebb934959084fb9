"""Static files, served from memory at `/static/HASH/NAME`.

There is one hash for all files, so that a module which is imported by a relative path has one address.
"""

import gzip
import re
from functools import cache, cached_property
from hashlib import sha256
from mimetypes import MimeTypes
from pathlib import Path
from typing import Any
from urllib.parse import quote

from django.conf import settings
from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import StaticFilesStorage

ADDRESS = re.compile(r"/static/(?:(?P<version>[0-9a-f]{12})/)?(?P<name>.+)")
FOR_GOOD = "public, max-age=31536000, immutable"

# Python's own table, since a system's may be wrong about scripts.
_types = MimeTypes()
_types.add_type("text/javascript", ".js")
_types.add_type("font/woff2", ".woff2")


class File:
    def __init__(self, path: Path) -> None:
        self.path, self.content = path, path.read_bytes()
        self.digest = sha256(self.content).hexdigest()[:32]
        kind = _types.guess_type(path.name)[0] or "application/octet-stream"
        self.content_type = f"{kind}; charset=utf-8" if kind.startswith("text/") else kind

    @cached_property
    def compressed(self) -> bytes:
        return gzip.compress(self.content, 6, mtime=0)


class HashedStorage(StaticFilesStorage):
    def url(self, name: str | None) -> str:
        folder = "" if settings.DEBUG else f"{version()}/"
        return f"{settings.STATIC_URL}{folder}{quote(name or '')}"


@cache
def files() -> dict[str, File]:
    found: dict[str, File] = {}
    for finder in finders.get_finders():
        for name, storage in finder.list([".*"]):
            if name not in found:
                found[name] = File(Path(storage.path(name)))
    return found


@cache
def version() -> str:
    listing = sorted(f"{name} {file.digest}" for name, file in files().items())
    return sha256("\n".join(listing).encode()).hexdigest()[:12]


class StaticFiles:
    def __init__(self, otherwise: Any) -> None:
        self._otherwise = otherwise
        version()  # So that no request waits for the files to be read.

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        address = ADDRESS.fullmatch(scope["path"]) if scope["method"] in ("GET", "HEAD") else None
        if not (address and (file := _find(address["name"]))):
            await self._otherwise(scope, receive, send)
            return
        # During a rolling restart, another hash may stand for other content than this process has.
        is_current = address["version"] == version() and not settings.DEBUG
        asked, etag = dict(scope["headers"]), f'W/"{file.digest}"'
        headers = {
            "cache-control": FOR_GOOD if is_current else "no-cache",
            "etag": etag,
            "vary": "Accept-Encoding",
            "x-content-type-options": "nosniff",
        }
        status, body = (
            (304, b"") if etag.encode() in asked.get(b"if-none-match", b"") else (200, file.content)
        )
        if status == 200:
            if b"gzip" in asked.get(b"accept-encoding", b"") and len(file.compressed) < len(body):
                body, headers["content-encoding"] = file.compressed, "gzip"
            headers |= {"content-type": file.content_type, "content-length": str(len(body))}
        encoded = [(name.encode(), value.encode()) for name, value in headers.items()]
        await send({"type": "http.response.start", "status": status, "headers": encoded})
        await send({"type": "http.response.body", "body": body})


def _find(name: str) -> File | None:
    if not settings.DEBUG:
        return files().get(name)
    if name not in files() or not files()[name].path.exists():
        files.cache_clear()
    return File(files()[name].path) if name in files() else None
