"""What every form that costs tickets has in common."""

from collections.abc import Callable
from typing import Any, TypeVar
from uuid import uuid4

from django import forms
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from core.refusals import Refusal
from players import limits, visitors
from players.models import Player

T = TypeVar("T")
FREE_SEATS_A_MINUTE = 10


class StakeForm(forms.Form):
    # Chosen when the form is shown, so that sending it twice charges once.
    once = forms.UUIDField(widget=forms.HiddenInput, initial=uuid4)
    adult = forms.BooleanField(
        label=_("I am 18 or over"), error_messages={"required": _("Playing for tickets is for adults only.")}
    )

    def __init__(
        self, request: HttpRequest, *, sent: bool | None = None, is_free: bool = False, **options: Any
    ) -> None:
        """Where a stake of 0 makes it free, it asks for no account and no age."""
        sent = request.method == "POST" if sent is None else sent
        super().__init__(request.POST if sent else None, **options)
        self.request, self.visitor, self.is_free = request, request.user, is_free
        adult = self.fields.pop("adult")
        if not (is_free or getattr(self.visitor, "adult_since", None)):
            self.fields["adult"] = adult

    def attempt(self, service: Callable[[Player], T]) -> T | None:
        """Call the service if the form is right. A refusal becomes the form's error."""
        if not self.is_valid():
            return None
        try:
            return service(self._player())
        except Refusal as refusal:
            self.add_error(None, str(refusal))
            return None

    def _player(self) -> Player:
        if self.is_free:
            visitors.check_rate(self.request, "free-seat", FREE_SEATS_A_MINUTE)
            return visitors.welcome(self.request)
        if not isinstance(self.visitor, Player):
            raise Refusal(_("Log in first."))
        if "adult" in self.fields:
            limits.confirm_adult(self.visitor, now=timezone.now())
        return self.visitor
