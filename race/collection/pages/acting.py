"""The form of an action from the wallet."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from race import names
from race.collection.actions.base import CollectionAction
from wallet.models import Wallet
from wallet.pages.forms import begin, form_context, typed_before
from wallet.pages.requests import wallet_required


@wallet_required
def act(request: HttpRequest, wallet: Wallet, action: type[CollectionAction], **initial: Any) -> HttpResponse:
    form = action(request.POST if request.method == "POST" else None, initial=typed_before(request) | initial)
    subject = form.subject()
    back = subject.get_absolute_url() if subject else reverse("collection")
    context = {"subject": subject, "back": back, "kinds": names.kinds()}
    return begin(request, wallet, form, lambda actor: back) or render(
        request, "race/collection/action.html", form_context(form, wallet) | context
    )
