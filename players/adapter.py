"""Where this site departs from allauth's defaults."""

import logging
import time
from http import HTTPStatus
from typing import Any

from allauth.account import app_settings
from allauth.account.adapter import DefaultAccountAdapter
from allauth.account.authentication import get_authentication_records
from allauth.account.models import EmailAddress
from allauth.core.exceptions import ImmediateHttpResponse
from allauth.mfa.adapter import DefaultMFAAdapter
from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.forms import Form
from django.http import HttpRequest
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from core import brand
from core.refusals import Refusal
from players import emails, names
from players.models import Player
from players.preferences import guest_preferences

logger = logging.getLogger(__name__)
# In the session of the first staff account, which goes straight on to set up two-factor login.
CHOSE_PASSWORD_AT = "chose_password_at"


class NameTaken(Refusal):
    """Someone else took the name between the form's check and its save."""


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    error_messages = DefaultAccountAdapter.error_messages | {
        "username_taken": names.TAKEN,
        "email_taken": _("An account has this email already. Log in, or reset its password."),
        "username_password_mismatch": _("That name and password do not match."),
        "email_password_mismatch": _("That email and password do not match."),
        "enter_current_password": _("That is not your current password."),
        "too_many_login_attempts": _("Too many wrong tries. Wait five minutes, then try again."),
    }

    def clean_username(self, username: str, shallow: bool = False) -> str:
        super().clean_username(username, shallow)
        if not shallow and Player(username=username).has_look_alike():
            raise ValidationError(names.TOO_ALIKE)
        return username

    def validate_unique_email(self, email: str) -> str:
        if EmailAddress.objects.is_verified(email):
            raise self.validation_error("email_taken")
        return email

    def authenticate(self, request: HttpRequest, **credentials: str) -> Player | None:
        player: Player | None = super().authenticate(request, **credentials)
        if player is None or credentials.get("username", "").lower() == player.username.lower():
            return player
        email = credentials.get("email") or credentials["username"]
        return player if emails.owners_of(email).contains(player) else None

    def confirm_email(self, request: HttpRequest, email_address: EmailAddress) -> bool:
        """A change of address takes the account's login too, or a typo would give a stranger the account."""
        if request.user != email_address.user and emails.confirmed_address(email_address.user_id):
            messages.info(request, _("Log in to confirm your new address."))
            raise ImmediateHttpResponse(redirect_to_login(request.path))
        return bool(super().confirm_email(request, email_address))

    def save_user(self, request: HttpRequest, user: Player, form: Form, commit: bool = True) -> Player:
        super().save_user(request, user, form, commit=False)
        user.preferences = guest_preferences(request).stored
        if commit:
            try:
                with transaction.atomic():
                    user.save()
            except IntegrityError as error:
                raise NameTaken(names.TAKEN) from error
        return user

    def get_password_change_redirect_url(self, request: HttpRequest) -> str:
        return reverse("profile")

    def is_reauthentication_required(self, *, app: str, **kwargs: Any) -> bool:
        """A player without a password shows who they are by logging in with their provider afresh."""
        player, since = self.request.user, time.time() - app_settings.REAUTHENTICATION_TIMEOUT
        if player.has_usable_password():
            return bool(self.request.session.get(CHOSE_PASSWORD_AT, 0) < since)
        logins = get_authentication_records(self.request, player)
        return not any(login["method"] == "socialaccount" and login["at"] > since for login in logins)

    def get_reauthentication_methods(self, user: Player) -> list[dict[str, Any]]:
        by_provider = {"id": "provider", "description": _("Log in again"), "url": reverse("log_in_again")}
        return super().get_reauthentication_methods(user) or [by_provider]

    def format_email_subject(self, subject: str) -> str:
        return brand.subject(subject)

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        try:
            super().send_mail(template_prefix, email, context)
        except OSError as error:
            logger.error("Cannot send mail (%s). Check EMAIL_URL.", error)
            self._report_unsent_mail(template_prefix)

    def _report_unsent_mail(self, template_prefix: str) -> None:
        if template_prefix.startswith("account/email/email_confirmation"):
            # Confirming is optional, so the sign-up or change of address goes on without it.
            self.request.allauth.confirmation_unsent = True
            return
        refusal = {
            "heading": _("The mail did not go out"),
            "message": _("This site cannot send mail just now. Try again in a few minutes."),
        }
        raise ImmediateHttpResponse(
            render(self.request, "refusal.html", refusal, status=HTTPStatus.SERVICE_UNAVAILABLE)
        )

    def add_message(
        self, request: HttpRequest, level: int, message_template: str | None = None, *args: Any, **kwargs: Any
    ) -> None:
        unsent = hasattr(self.request.allauth, "confirmation_unsent")
        if unsent and message_template == "account/messages/email_confirmation_sent.txt":
            messages.warning(
                request,
                _("The mail to confirm your address did not go out. Ask for it later in your account."),
            )
        else:
            super().add_message(request, level, message_template, *args, **kwargs)


class TwoFactorAdapter(DefaultMFAAdapter):  # type: ignore[misc]
    def get_totp_issuer(self) -> str:
        return brand.current().name
