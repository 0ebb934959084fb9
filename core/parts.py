"""The shared parts of a page: those that are the same for everyone, because they are rendered as for a guest.

While some socket of this process follows a page, `fifsite.feeds` keeps its latest rendering here.
"""

import re
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from importlib import import_module
from typing import TypeVar
from zlib import crc32

from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.http import Http404, HttpRequest, QueryDict
from django.urls import resolve
from django.utils.translation import get_language

V = TypeVar("V", bound=Callable[..., object])

# Values of the header X-Live, which asks for a page's parts again. Any other asks for both kinds.
OWN, SHARED = "own", "shared"
# Scripts keep these running, so their first text is no change.
COUNTDOWN = re.compile(r'(data-until="[^"]*">)[^<]*')

_shared_views: set[object] = set()


@dataclass(frozen=True)
class Rendering:
    parts: Mapping[str, str]  # by their ids
    made_ms: int = field(default_factory=lambda: int(1000 * time.time()), compare=False)

    @cached_property
    def html(self) -> str:
        return COUNTDOWN.sub(r"\1", "".join(self.parts.values()))

    @cached_property
    def number(self) -> int:
        """The same in every process."""
        return crc32(self.html.encode())

    @cached_property
    def pieces(self) -> list[str]:
        """Cut at each item of a list or row of a table, so that most pieces outlast a change."""
        return re.split(r"(?=<(?:li|tr)\b)", self.html)

    @property
    def topics(self) -> set[str]:
        return {
            each for found in re.findall(r'<[^<>]* data-live="([^"]*)"', self.html) for each in found.split()
        }


latest: dict[tuple[str, str], Rendering] = {}  # by `key_of`


def key_of(page: str) -> tuple[str, str]:
    """A page, by its path and query, has a rendering for each language."""
    return page, str(get_language())


def shared(view: V) -> V:
    """Marks a view whose template has shared parts. Only such a view is called for a socket."""
    _shared_views.add(view)
    return view


def guest_request(page: str) -> HttpRequest:
    request, (path, _, query) = HttpRequest(), page.partition("?")
    request.method, request.path, request.path_info, request.GET = "GET", path, path, QueryDict(query)
    request.META = {"HTTP_HOST": "localhost", "HTTP_X_LIVE": SHARED, "QUERY_STRING": query}
    request.user, request.session = AnonymousUser(), import_module(settings.SESSION_ENGINE).SessionStore()
    return request


def collected(request: HttpRequest) -> dict[str, str]:
    """The shared parts that the request's template has rendered so far."""
    parts: dict[str, str] = request.META.setdefault("fif.parts", {})
    return parts


def page_of(request: HttpRequest) -> str:
    """The page whose shared parts the request's template shows."""
    return str(request.META.get("fif.shares_with") or request.get_full_path())


def is_shared(page: str) -> bool:
    try:
        return resolve(page.partition("?")[0]).func in _shared_views
    except Http404:
        return False


def render(page: str) -> Rendering:
    request = guest_request(page)
    match = resolve(request.path)
    try:
        match.func(request, *match.args, **match.kwargs)
    except Http404:
        return Rendering({})
    return Rendering(collected(request))
