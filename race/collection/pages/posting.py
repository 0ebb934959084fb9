"""What the collection's buttons share."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from core.refusals import Refusal
from wallet.actions.reasons import reason_for
from wallet.chain.client import ChainError
from wallet.models import Wallet
from wallet.pages.forms import RATE
from wallet.pages.requests import check_rate, next_url, wallet_required


def posted(
    form_class: type[forms.Form],
) -> Callable[[Callable[..., str | None]], Callable[..., HttpResponse]]:
    """The view gets the wallet's address and the form's values. It returns where to go, if not back."""

    def decorate(view: Callable[..., str | None]) -> Callable[..., HttpResponse]:
        @require_POST
        @wallet_required
        @wraps(view)
        def answer(request: HttpRequest, wallet: Wallet, **arguments: Any) -> HttpResponse:
            form, back = form_class(request.POST), next_url(request) or reverse("collection")
            try:
                check_rate(RATE, "collection", wallet.player_id)
                if form.is_valid():
                    return redirect(view(request, wallet.address, **arguments, **form.cleaned_data) or back)
                messages.error(request, str(next(iter(form.errors.values()))[0]))
            except Refusal as refusal:
                messages.error(request, str(refusal))
            except ChainError as error:
                messages.error(request, reason_for(error))
            return redirect(back)

        return answer

    return decorate


class NumberField(forms.IntegerField):
    """An id or an amount that the page filled in."""

    def __init__(self, **options: Any) -> None:
        super().__init__(min_value=0, max_value=2**62, **options)
