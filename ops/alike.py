"""One rendering for all the visitors without a session who are waiting for the same public page.

It serves only requests that had arrived when it began, so nobody gets an older page than their own would be.
"""

import time
from collections.abc import Callable
from threading import Lock
from typing import NamedTuple

from cachetools import TTLCache
from django.conf import settings
from django.http import HttpRequest, HttpResponse

from core import parts
from ops.turns import MAX_WAIT_S

ARRIVED_AT = "fif.arrived_at"  # in the request's scope, by the monotonic clock
MAX_PAGES = 32
# All that a page may depend on, besides its address and the cookies.
HEADERS = ("accept-language", "hx-request", "hx-target", "x-live")

View = Callable[[HttpRequest], HttpResponse]


class Answer(NamedTuple):
    began_at: float
    content: bytes
    headers: dict[str, str]


def share_answers(get_response: View) -> View:
    """Middleware."""
    answers: TTLCache[object, Answer] = TTLCache(MAX_PAGES, MAX_WAIT_S)
    lock = Lock()

    def sharing(request: HttpRequest) -> HttpResponse:
        arrived_at = getattr(request, "scope", {}).get(ARRIVED_AT)
        if arrived_at is None or not _is_public(request):
            return get_response(request)
        key = _key_of(request)
        with lock:
            known = answers.get(key)
        if known and known.began_at > arrived_at:
            return HttpResponse(known.content, headers=known.headers)
        began_at, response = time.monotonic(), get_response(request)
        if _suits_everyone(response):
            with lock:
                answers[key] = Answer(began_at, response.content, dict(response.headers))
        return response

    return sharing


def _is_public(request: HttpRequest) -> bool:
    has_session = request.COOKIES.get(settings.SESSION_COOKIE_NAME)
    return request.method == "GET" and not has_session and parts.is_shared(request.path)


def _key_of(request: HttpRequest) -> object:
    cookies = {name: value for name, value in request.COOKIES.items() if name != settings.CSRF_COOKIE_NAME}
    headers = [request.headers.get(name) for name in ("host", *HEADERS)]
    return request.scheme, request.get_full_path(), *headers, frozenset(cookies.items())


def _suits_everyone(response: HttpResponse) -> bool:
    """A page with a form's token sets a cookie."""
    varies = {name.strip() for name in response.get("Vary", "cookie").lower().split(",")}
    return response.status_code == 200 and not response.cookies and varies <= {"cookie", *HEADERS}
