"""The forms with which a player joins an event, or adds a prize to it."""

from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from engine.stakes.forms import StakeForm
from tournaments import gifts
from tournaments.models import Event
from wallet.fields import WholeField


class RevisionField(WholeField):
    """Which terms of the event the page showed."""

    def __init__(self) -> None:
        super().__init__(required=False, widget=forms.HiddenInput)


class SubscribeForm(StakeForm):
    up_front = forms.BooleanField(required=False)
    revision = RevisionField()

    def __init__(self, request: HttpRequest, event: Event) -> None:
        super().__init__(request, is_free=event.is_free)
        del self.fields["once"]  # A player has one subscription, so a second click is refused anyway.


class GiftForm(StakeForm):
    tickets = WholeField(label=_("Tickets to add"), min_value=1, max_value=gifts.MAX_TICKETS, initial=5)
    revision = RevisionField()
