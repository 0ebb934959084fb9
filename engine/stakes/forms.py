"""What every form that costs tickets has in common."""

from collections.abc import Callable
from typing import Any, TypeVar
from uuid import uuid4

from django import forms
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from core.refusals import Refusal
from players import limits
from players.models import Player

T = TypeVar("T")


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
