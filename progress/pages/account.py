"""Taking one's data away, and closing the account. Both ask for the password again."""

from allauth.account.decorators import reauthentication_required
from django import forms
from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache

from core import rates
from core.refusals import Refusal
from players.forms import VERBATIM
from players.visitors import player_of
from progress import closing, exporting

EXPORT_RATE = "5/hour"


class CloseForm(forms.Form):
    name = forms.CharField(
        label=_("Type your name to confirm"), widget=forms.TextInput(VERBATIM | {"autocomplete": "off"})
    )


@never_cache
@login_required
@reauthentication_required(app="allauth.account")  # type: ignore[untyped-decorator]
def your_data(request: HttpRequest) -> HttpResponse:
    player = player_of(request)
    form = CloseForm(request.POST if request.method == "POST" else None)
    if form.is_valid() and form.cleaned_data["name"].lower() != player.username.lower():
        form.add_error("name", _("That is not your name, so nothing was closed."))
    if form.is_valid():
        try:
            closing.close_account(player, now=timezone.now())
        except Refusal as refusal:
            form.add_error(None, str(refusal))
        else:
            auth.logout(request)
            messages.success(request, _("Your account is closed. Thank you for playing."))
            return redirect("home")
    context = {"form": form, "obstacle": closing.obstacle(player)}
    return render(request, "progress/your_data.html", context, status=400 if form.errors else 200)


@never_cache
@login_required
@reauthentication_required(app="allauth.account")  # type: ignore[untyped-decorator]
def export(request: HttpRequest) -> HttpResponse | StreamingHttpResponse:
    player = player_of(request)
    if not rates.allow(EXPORT_RATE, "export", str(player.pk)):
        refusal = {"heading": _("Not so fast"), "message": _("You can download your data 5 times an hour.")}
        return render(request, "refusal.html", refusal, status=429)
    return StreamingHttpResponse(
        exporting.as_json(player, now=timezone.now()),
        content_type="application/json",
        headers={"Content-Disposition": 'attachment; filename="find-it-first.json"'},
    )
