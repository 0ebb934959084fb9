"""Views for a button: they call one service, and lead back to a page that shows any refusal."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from http import HTTPStatus
from typing import TypeVar

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db.models import Model
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from core.refusals import Refusal
from players.models import Player
from players.visitors import View, player_of, visitor_required

M = TypeVar("M", bound=Model)
Act = Callable[[HttpRequest, M, Player], M | None]


@contextmanager
def showing_refusal(request: HttpRequest) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        messages.error(request, str(refusal))


def action_on(model: type[M], *, for_guests: bool = False) -> Callable[[Act[M]], View]:
    """The route's one parameter is the row's key. It leads to that row, unless the action returns another."""

    def as_view(act: Act[M]) -> View:
        @wraps(act)
        def view(request: HttpRequest, **route: object) -> HttpResponse:
            (pk,) = route.values()
            row = get_object_or_404(model, pk=pk)
            with showing_refusal(request):
                row = act(request, row, player_of(request)) or row
                if request.headers.get("Prefer") == "return=minimal":  # A page that follows the row live.
                    return HttpResponse(status=HTTPStatus.NO_CONTENT)
            return redirect(row.get_absolute_url())  # type: ignore[attr-defined]

        return require_POST(visitor_required(view) if for_guests else login_required(view))

    return as_view
