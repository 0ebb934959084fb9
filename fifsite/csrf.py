from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import render
from django.utils.http import url_has_allowed_host_and_scheme


def refuse_stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    """Leads back to the form's page, since reloading this one would send the stale form again."""
    back = request.headers.get("Referer", "")
    if not url_has_allowed_host_and_scheme(back, request.get_host()):
        back = "/"
    response = render(request, "403_csrf.html", {"back": back}, status=HTTPStatus.FORBIDDEN)
    response["X-Fresh-CSRF-Token"] = get_token(request)
    return response
