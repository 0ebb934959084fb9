import logging
from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin

logger = logging.getLogger(__name__)


class ProviderDownMiddleware(MiddlewareMixin):
    """allauth lets the error through when it cannot fetch a provider's configuration."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        view = request.resolver_match.func.__module__ if request.resolver_match else ""
        if not (isinstance(error, OSError) and view.startswith("allauth.socialaccount.providers.")):
            return None
        logger.error("Cannot reach a login provider (%s). Check FIF_SOCIAL_LOGIN.", error)
        return render(request, "socialaccount/authentication_error.html", status=HTTPStatus.BAD_GATEWAY)
