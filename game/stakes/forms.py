"""What every form that costs tickets has in common."""

from collections.abc import Callable
from typing import Any, TypeVar
from uuid import uuid4

from django import forms
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from players import limits
from players.models import Player
from players.refusals import Refusal
from wallet.amounts import UNIT, parse_units

T = TypeVar("T")


class WholeField(forms.IntegerField):
    """A whole number, as people type amounts. The browser's own number field would hide what was typed."""

    def __init__(self, **options: Any) -> None:
        super().__init__(widget=forms.TextInput({"inputmode": "numeric", "autocomplete": "off"}), **options)

    def to_python(self, value: Any) -> int | None:
        if not str(value or "").strip():
            return None
        try:
            whole, fraction = divmod(parse_units(str(value)), UNIT)
        except Refusal as refusal:
            raise ValidationError(str(refusal)) from None
        if fraction:
            raise ValidationError(_("Give a whole number."))
        return whole

    def validate(self, value: Any) -> None:
        super().validate(value)
        low, high = self.min_value, self.max_value
        if value is not None and isinstance(low, int) and isinstance(high, int) and not low <= value <= high:
            raise ValidationError(_("Choose from %(low)d to %(high)d."), params={"low": low, "high": high})


class StakeForm(forms.Form):
    # Chosen when the form is shown, so that sending it twice charges once.
    once = forms.UUIDField(widget=forms.HiddenInput, initial=uuid4)
    adult = forms.BooleanField(
        label=_("I am 18 or over"), error_messages={"required": _("Playing for tickets is for adults only.")}
    )

    def __init__(self, request: HttpRequest, *, sent: bool | None = None, **options: Any) -> None:
        sent = request.method == "POST" if sent is None else sent
        super().__init__(request.POST if sent else None, **options)
        self.visitor = request.user
        adult = self.fields.pop("adult")
        if not getattr(self.visitor, "adult_since", None):
            self.fields["adult"] = adult

    def attempt(self, service: Callable[[Player], T]) -> T | None:
        """Call the service if the form is right. A refusal becomes the form's error."""
        if not self.is_valid():
            return None
        if not isinstance(self.visitor, Player):
            self.add_error(None, _("Log in first."))
            return None
        if "adult" in self.fields:
            limits.confirm_adult(self.visitor, now=timezone.now())
        try:
            return service(self.visitor)
        except Refusal as refusal:
            self.add_error(None, str(refusal))
            return None
