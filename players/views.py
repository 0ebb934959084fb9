import time
from functools import partial
from http import HTTPStatus
from typing import Any, cast
from urllib.parse import urldefrag

from allauth.account import views as account
from allauth.account.models import EmailAddress
from allauth.account.utils import complete_signup
from allauth.mfa.utils import is_mfa_enabled
from allauth.socialaccount import views as social
from django.conf import settings as django_settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.generic import FormView
from django_htmx.http import HttpResponseClientRedirect
from django_htmx.middleware import HtmxDetails

from core.refusals import Refusal
from players.adapter import CHOSE_PASSWORD_AT, NameTaken
from players.first_staff import appoint, check_link
from players.forms import FirstStaffForm
from players.mailing import MailForm
from players.models import Player
from players.preferences import PreferencesForm, form_values, preferences_of, save_preferences


class NameRaceMixin(FormView[Any]):
    """Shows the loser of a race for a name the same form as if they had come a moment later."""

    def form_valid(self, form: Form) -> HttpResponse:
        # allauth drops a pending social login from the session before it saves the player.
        session = dict(self.request.session.items())
        try:
            return super().form_valid(form)
        except NameTaken as refusal:
            self.request.session.update(session)
            form.add_error("username", str(refusal))
            return self.form_invalid(form)


class SignupView(NameRaceMixin, account.SignupView):  # type: ignore[misc]
    pass


class SocialSignupView(NameRaceMixin, social.SignupView):  # type: ignore[misc]
    pass


@never_cache
@login_required
def profile(request: HttpRequest) -> HttpResponse:
    address = EmailAddress.objects.filter(user=request.user).order_by("-verified", "-pk").first()
    return render(
        request, "players/profile.html", {"address": address, "two_factor": is_mfa_enabled(request.user)}
    )


@login_required
def log_in_again(request: HttpRequest) -> HttpResponse:
    return render(request, "players/log_in_again.html")


@never_cache
def settings(request: HttpRequest) -> HttpResponse:
    data = request.POST if request.method == "POST" else None
    form = PreferencesForm(data, initial=form_values(preferences_of(request).stored))
    mail = MailForm(request, data)
    if not (form.is_valid() and mail.is_valid()):
        return render(request, "players/settings.html", {"form": form, "mail": mail})
    mail.save()
    response: HttpResponse = redirect("settings")
    if page := HtmxDetails(request).current_url_abs_path:
        # Loading the page behind the modal again is what applies every setting to it.
        response = HttpResponseClientRedirect(urldefrag(page).url)
    save_preferences(request, response, form.preferences)
    request.COOKIES[django_settings.LANGUAGE_COOKIE_NAME] = form.preferences.language
    with translation.override(translation.get_language_from_request(request)):
        messages.success(request, _("Settings saved."))
    return response


@sensitive_post_parameters()
@never_cache
def first_staff(request: HttpRequest, token: str) -> HttpResponse:
    try:
        check_link(token)
        if isinstance(request.user, Player):
            return _promote(request, token, request.user)
        return _sign_up_as_staff(request, token)
    except Refusal as refusal:
        context = {"heading": _("This link no longer works"), "message": str(refusal)}
        return render(request, "refusal.html", context, status=HTTPStatus.NOT_FOUND)


def _promote(request: HttpRequest, token: str, player: Player) -> HttpResponse:
    if request.method != "POST":
        return render(request, "players/first_staff.html")
    appoint(token, lambda: player)
    return redirect("admin:index")


def _sign_up_as_staff(request: HttpRequest, token: str) -> HttpResponse:
    form = FirstStaffForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            player = appoint(token, partial(form.save, request))
        except NameTaken as refusal:
            form.add_error("username", str(refusal))
        else:
            request.session[CHOSE_PASSWORD_AT] = time.time()
            return cast(HttpResponse, complete_signup(request, player, None, reverse("admin:index")))
    return render(request, "players/first_staff.html", {"form": form})
