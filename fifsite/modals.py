"""Pages that are also modals.

Such a page extends `panel.html`. Fetched by htmx into the dialog it comes as a fragment, and otherwise
as a whole page.
"""

from collections.abc import Callable
from urllib.parse import parse_qs, urlsplit

from django.conf import settings
from django.contrib.auth import REDIRECT_FIELD_NAME, SESSION_KEY
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import resolve_url
from django.utils.cache import patch_vary_headers
from django_htmx.http import HttpResponseClientRedirect
from django_htmx.middleware import HtmxDetails

View = Callable[[HttpRequest], HttpResponse]
MODAL_PATHS = ("/accounts/",)


def in_modal(request: HttpRequest) -> bool:
    htmx = HtmxDetails(request)
    return bool(htmx) and htmx.target == "modal-body"


def frame(request: HttpRequest) -> dict[str, str]:
    return {"frame": "modal.html" if in_modal(request) else "page.html"}


def modal_middleware(get_response: View) -> View:
    """Turn a redirect that leaves the modal into a page load, so no whole page lands in a fragment."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = _answer_htmx(request, get_response) if HtmxDetails(request) else get_response(request)
        # Or Back could show a cached fragment in place of its page.
        patch_vary_headers(response, ["HX-Request", "HX-Target"])
        return response

    return middleware


def _answer_htmx(request: HttpRequest, get_response: View) -> HttpResponse:
    visitor = request.session.get(SESSION_KEY)
    response = get_response(request)
    if response.status_code not in (301, 302, 303):
        return response
    location = response["Location"]
    # After a login or logout the page behind the modal has the wrong header and CSRF token.
    same_visitor = request.session.get(SESSION_KEY) == visitor
    if _demands_login(location):
        # The way back is the page that the button was on, not the fragment's own address.
        location = redirect_to_login(HtmxDetails(request).current_url_abs_path or "/").url
    elif in_modal(request) and location.startswith(MODAL_PATHS) and same_visitor:
        return response
    page_load = HttpResponseClientRedirect(location)
    page_load.cookies = response.cookies
    return page_load


def _demands_login(location: str) -> bool:
    target = urlsplit(location)
    return target.path == resolve_url(settings.LOGIN_URL) and REDIRECT_FIELD_NAME in parse_qs(target.query)
