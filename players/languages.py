"""The language of a page or a socket, and of what a player is told while they are away.

A choice in Settings is copied to a cookie, so that choosing a request's language reads no session.
"""

from collections.abc import Callable
from typing import Any

from channels.middleware import BaseMiddleware
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils import translation
from django.utils.cache import patch_vary_headers

from players.models import Player
from players.preferences import preferences_of, remember_language
from players.visitors import known_visitor


def for_pages(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    def speaking(request: HttpRequest) -> HttpResponse:
        language = translation.get_language_from_request(request)
        with translation.override(language):
            response = get_response(request)
        if response.get("Content-Type", "").startswith("text/html"):
            patch_vary_headers(response, ["Accept-Language", "Cookie"])
            _keep_in_step(request, response, language)
        return response

    return speaking


def _keep_in_step(request: HttpRequest, response: HttpResponse, language: str) -> None:
    if not request.session.accessed or settings.LANGUAGE_COOKIE_NAME in response.cookies:
        return
    chosen, visitor = preferences_of(request).language, known_visitor(request)
    if chosen != request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME, ""):
        remember_language(response, chosen)
    elif visitor and visitor.language != language:
        Player.objects.filter(pk=visitor.pk, closed_at=None).update(language=language)


class ForSockets(BaseMiddleware):
    async def __call__(self, scope: Any, receive: Any, send: Any) -> Any:
        request = HttpRequest()
        inner: Any = self.inner
        request.COOKIES = scope["cookies"]
        request.META["HTTP_ACCEPT_LANGUAGE"] = (
            dict(scope["headers"]).get(b"accept-language", b"").decode("latin-1")
        )
        with translation.override(translation.get_language_from_request(request)):
            return await inner(scope, receive, send)
