"""Pages that are also modals.

Such a page extends `panel.html`. Fetched by htmx into the dialog it comes as a fragment, and otherwise
as a whole page.
"""

from collections.abc import Callable
from typing import cast
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import resolve_url
from django.utils.cache import patch_vary_headers
from django_htmx.http import HttpResponseClientRedirect
from django_htmx.middleware import HtmxDetails

View = Callable[[HttpRequest], HttpResponse]
MODAL_PATHS = ("/accounts/",)


def _htmx(request: HttpRequest) -> HtmxDetails:
    return HtmxDetails(request)


def in_modal(request: HttpRequest) -> bool:
    return bool(_htmx(request)) and _htmx(request).target == "modal-body"


def frame(request: HttpRequest) -> dict[str, str]:
    return {"frame": "modal.html" if in_modal(request) else "page.html"}


def modal_middleware(get_response: View) -> View:
    """Turn a redirect that leaves the modal into a page load, so no whole page lands in a fragment."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        patch_vary_headers(response, ["HX-Request", "HX-Target"])
        if not _htmx(request) or response.status_code not in (301, 302, 303):
            return response
        target = urlsplit(response["Location"])
        if in_modal(request) and not target.netloc and target.path.startswith(MODAL_PATHS):
            return response
        location = response["Location"]
        if target.path == resolve_url(settings.LOGIN_URL):
            # The way back is the page that the button was on, not the fragment's own address.
            location = redirect_to_login(_htmx(request).current_url_abs_path or "/").url
        page_load = HttpResponseClientRedirect(location)
        page_load.cookies = response.cookies
        return cast(HttpResponse, page_load)

    return middleware
