"""Reads FIF_SOCIAL_LOGIN. The settings import this, so it must need no loaded app."""

import json
from importlib.resources import files
from typing import Any

from django.core.exceptions import ImproperlyConfigured

EXAMPLE = '{"github": {"client_id": "…", "secret": "…"}}'


def social_providers(text: str) -> dict[str, Any]:
    """allauth's SOCIALACCOUNT_PROVIDERS, from JSON that gives each provider one app or a list of them."""
    try:
        providers = json.loads(text.strip() or "{}")
    except json.JSONDecodeError:
        providers = None
    if not isinstance(providers, dict):
        raise ImproperlyConfigured(f"FIF_SOCIAL_LOGIN must be JSON such as {EXAMPLE}.")
    return {provider: {"APPS": _checked(provider, apps)} for provider, apps in providers.items()}


def _checked(provider: str, given: Any) -> list[dict[str, Any]]:
    if not files("allauth").joinpath(f"socialaccount/providers/{provider}/urls.py").is_file():
        raise ImproperlyConfigured(f'FIF_SOCIAL_LOGIN names "{provider}", which is no provider of allauth.')
    apps = given if isinstance(given, list) else [given]
    needed = ["client_id", "provider_id", "settings"] if provider == "openid_connect" else ["client_id"]
    for key in needed:
        if not all(isinstance(app, dict) and app.get(key) for app in apps):
            raise ImproperlyConfigured(f'FIF_SOCIAL_LOGIN gives "{provider}" no "{key}".')
    return apps
