"""What the DAO's pages share. None of them asks the node anything."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache

from dao.models import Mirror
from wallet.models import Bridge, Wallet


def mirrored(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Passes the mirror after the request, or shows a page that waits for it."""

    @never_cache
    @wraps(view)
    def guarded(request: HttpRequest, *arguments: Any, **named: Any) -> HttpResponse:
        if mirror := Mirror.objects.filter(is_built=True).first():
            return view(request, mirror, *arguments, **named)
        return show(request, "waiting", {})

    return guarded


def show(request: HttpRequest, name: str, context: dict[str, Any]) -> HttpResponse:
    is_behind = Bridge.objects.exclude(failures=0, halted="").exists()
    return render(request, f"dao/{name}.html", context | {"is_behind": is_behind})


def address_of(request: HttpRequest) -> str:
    """Empty for a visitor without a wallet."""
    wallet = Wallet.objects.filter(player=request.user.pk).first() if request.user.pk else None
    return wallet.address if wallet else ""
