"""allauth's forms, in the site's words."""

from typing import Any

from allauth.account import forms as account
from allauth.account.models import EmailAddress
from allauth.mfa.base import forms as mfa
from allauth.mfa.totp import forms as totp
from allauth.socialaccount import forms as social
from django import forms
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from players import emails, names, terms
from players.models import Player

LABELS = {
    "login": _("Name or email"),
    "username": _("Name"),
    "oldpassword": _("Current password"),
    "password1": _("New password"),
    "password2": _("New password again"),
    "code": _("Code"),
}
HINTS = {
    "username": names.RULE,
    "password1": _("At least 8 characters, and hard to guess."),
}
VERBATIM = {"autocapitalize": "none", "spellcheck": "false"}


class Worded(forms.Form):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name, field in self.fields.items():
            field.label = LABELS.get(name, field.label)
            field.help_text = HINTS.get(name, field.help_text)
            # allauth's placeholders only repeat the labels.
            field.widget.attrs.pop("placeholder", None)
        if not self.is_bound:
            next(iter(self.fields.values())).widget.attrs["autofocus"] = True


class NewPlayer(Worded):
    name_validators = [names.validate_name, names.validate_not_reserved]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        name = self.fields["username"]
        name.validators = list(self.name_validators)
        name.widget.attrs |= VERBATIM
        # The browser would cut a pasted name short without a word.
        del name.widget.attrs["maxlength"]
        self.fields["email"].help_text = _("Private. For resetting your password.")
        if version := terms.version():
            self.fields["terms_version"] = forms.TypedChoiceField(
                choices=[(each, each) for each in range(1, version + 1)],
                coerce=int,
                initial=version,
                widget=forms.HiddenInput,
            )
            link = format_html(
                '<a href="{}" target="_blank" hx-boost="false">{}</a>', reverse("terms"), _("Read them")
            )
            self.fields["accepts_terms"] = forms.BooleanField(
                label=_("I accept the terms"),
                help_text=link,
                error_messages={"required": _("To make an account, accept the terms.")},
            )

    def custom_signup(self, request: HttpRequest, user: Player) -> None:
        if seen := self.cleaned_data.get("terms_version"):
            terms.accept(user, seen, now=timezone.now())


class Code(Worded):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["code"].widget.attrs |= {"inputmode": "numeric", "class": "code"}

    def clean_code(self) -> Any:
        # Authenticator apps show "123 456".
        self.cleaned_data["code"] = "".join(self.cleaned_data["code"].split())
        return super().clean_code()  # type: ignore[misc]


class SignupForm(NewPlayer, account.SignupForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        password = self.fields["password1"]
        password.label = _("Password")
        # A taken name must not cost the password too. The pages with this form are never cached.
        password.widget.render_value = True


class FirstStaffForm(SignupForm):
    name_validators = [names.validate_name]


class SocialSignupForm(NewPlayer, social.SignupForm):  # type: ignore[misc]
    pass


class LoginForm(Worded, account.LoginForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["login"].widget.attrs |= VERBATIM | {"autocomplete": "username"}


class AddEmailForm(Worded, account.AddEmailForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["email"].label = _("New email")

    def clean_email(self) -> str:
        email: str = super().clean_email()
        if EmailAddress.objects.is_verified(email):
            raise forms.ValidationError(_("Another account has this email."))
        return email


class ChangePasswordForm(Worded, account.ChangePasswordForm):  # type: ignore[misc]
    pass


class SetPasswordForm(Worded, account.SetPasswordForm):  # type: ignore[misc]
    pass


class ResetPasswordForm(Worded, account.ResetPasswordForm):  # type: ignore[misc]
    def clean_email(self) -> str:
        email: str = super().clean_email()
        self.users = list(emails.owners_of(email).filter(is_active=True))
        return email


class ResetPasswordKeyForm(Worded, account.ResetPasswordKeyForm):  # type: ignore[misc]
    pass


class ReauthenticateForm(Worded, account.ReauthenticateForm):  # type: ignore[misc]
    pass


class ActivateCodeForm(Code, totp.ActivateTOTPForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # The QR code comes first, and a phone's keyboard would cover it.
        self.fields["code"].widget.attrs.pop("autofocus", None)


class LoginCodeForm(Code, mfa.AuthenticateForm):  # type: ignore[misc]
    pass


class ReauthenticateCodeForm(Code, mfa.ReauthenticateForm):  # type: ignore[misc]
    pass
