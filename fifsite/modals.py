"""Pages that are also modals.

Such a page extends `panel.html`. Fetched by htmx into the dialog it comes as a fragment, and otherwise
as a whole page.
"""

from urllib.parse import parse_qs, urlsplit

from django.conf import settings
from django.contrib.auth import REDIRECT_FIELD_NAME, SESSION_KEY
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import resolve_url
from django.utils.cache import patch_vary_headers
from django.utils.deprecation import MiddlewareMixin
from django_htmx.http import HttpResponseClientRedirect
from django_htmx.middleware import HtmxDetails

MODAL_PATHS = ("/accounts/", "/wallet/")
VISITOR_BEFORE = "fifsite.visitor_before"


def in_modal(request: HttpRequest) -> bool:
    htmx = HtmxDetails(request)
    return bool(htmx) and htmx.target == "modal-body"


def frame(request: HttpRequest) -> dict[str, str]:
    return {"frame": "modal.html" if in_modal(request) else "page.html"}


class ModalMiddleware(MiddlewareMixin):
    """Turn a redirect that leaves the modal into a page load, so no whole page lands in a fragment."""

    def process_request(self, request: HttpRequest) -> None:
        if in_modal(request):
            request.META[VISITOR_BEFORE] = request.session.get(SESSION_KEY)

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if HtmxDetails(request) and response.status_code in (301, 302, 303):
            response = _redirect_for_htmx(request, response)
        # Or Back could show a cached fragment in place of its page.
        patch_vary_headers(response, ["HX-Request", "HX-Target"])
        return response


def _redirect_for_htmx(request: HttpRequest, response: HttpResponse) -> HttpResponse:
    location = response["Location"]
    # After a login or logout the page behind the modal has the wrong header and CSRF token.
    same_visitor = request.session.get(SESSION_KEY) == request.META.get(VISITOR_BEFORE)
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
