from contextlib import suppress
from datetime import datetime, tzinfo
from typing import Any
from uuid import uuid4
from zoneinfo import ZoneInfo

from django import forms
from django.core.exceptions import ValidationError
from django.forms import BoundField
from django.http import HttpRequest, QueryDict
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from core.refusals import Refusal
from engine import games
from engine.models import Mode
from engine.stakes.forms import StakeForm
from rooms import opening
from rooms.forms import GameField, SpanField
from tournaments import creating, formats
from tournaments.models import Event, Format
from wallet.fields import WholeField

TERMS = ("game", "format", "places", "tickets", "wait_s", "duration_s")
TOUR_TERMS = ("size", "tour_percent", "discount_percent")


class StartField(forms.DateTimeField):
    widget = forms.DateTimeInput({"type": "datetime-local", "class": "wide"})
    default_error_messages = {"invalid": _("Give a date and a time.")}


class EventForm(forms.Form):
    once = forms.UUIDField(widget=forms.HiddenInput, initial=uuid4)
    # The zone in which the starts were typed. The page fills it in.
    zone = forms.CharField(widget=forms.HiddenInput, required=False, max_length=64)
    title = forms.CharField(label=_("Name"), max_length=60, widget=forms.TextInput({"class": "wide"}))
    game = GameField(Mode.TOURNAMENT)
    format = forms.ChoiceField(
        label=_("Format"), choices=Format, initial=Format.KNOCKOUT, widget=forms.Select({"class": "wide"})
    )
    places = WholeField(
        label=_("Places"), min_value=2, max_value=formats.STYLES[formats.HEATS].fields[-1], initial=8
    )
    tickets = WholeField(
        label=_("Tickets a match"),
        min_value=0,
        max_value=opening.MAX_TICKETS,
        initial=1,
        help_text=_("With 0 it is free."),
    )
    wait_s = SpanField(_("Between matches"), opening.WAITS_S, 120)
    duration_s = SpanField(_("Match duration"), opening.DURATIONS_S, 180)
    tour_percent = WholeField(
        label=_("Overall winner’s share, %"), min_value=0, max_value=creating.MAX_TOUR_PERCENT, initial=30
    )
    discount_percent = WholeField(
        label=_("Discount for paying up front, %"),
        min_value=0,
        max_value=creating.MAX_DISCOUNT_PERCENT,
        initial=10,
    )
    size = WholeField(label=_("Tournaments"), min_value=2, max_value=creating.MAX_TOURNAMENTS, initial=3)

    def __init__(self, data: QueryDict | None, *, is_tour: bool, game_key: str = "") -> None:
        super().__init__(data, initial={"game": game_key or games.default_key()})
        self.terms = TERMS + TOUR_TERMS * is_tour
        if not is_tour:
            for name in TOUR_TERMS:
                del self.fields[name]
        self.start_names = [f"start_{n}" for n in range(1, (creating.MAX_TOURNAMENTS if is_tour else 1) + 1)]
        for number, name in enumerate(self.start_names, 1):
            label = _("Tournament %d starts") % number if is_tour else _("Starts")
            self.fields[name] = StartField(label=label, required=False)

    @property
    def zone_info(self) -> tzinfo:
        with suppress(KeyError, ValueError, OSError):
            return ZoneInfo(self.data.get("zone", "")[:64])
        return timezone.get_default_timezone()

    @property
    def start_fields(self) -> list[BoundField]:
        return [self[name] for name in self.start_names]

    @property
    def term_fields(self) -> list[BoundField]:
        return [field for field in self.visible_fields() if field.name not in self.start_names]

    def full_clean(self) -> None:
        with timezone.override(self.zone_info):
            super().full_clean()

    def clean_title(self) -> str:
        title = " ".join(self.cleaned_data["title"].split())
        if any(ord(letter) < 32 or ord(letter) == 127 for letter in title):
            raise ValidationError(_("A name cannot hold control characters."))
        return title

    def clean(self) -> None:
        for name in self.start_names[: self.cleaned_data.get("size", 1)]:
            if name not in self.errors and not self.cleaned_data[name]:
                self.add_error(name, self.fields[name].error_messages["invalid"])

    def event(self) -> Event | None:
        """Unsaved, with the terms as they stand in the form. None while one of them is wrong."""
        if any(name in self.errors for name in self.terms):
            return None
        terms = {
            name: self.cleaned_data[name] if self.is_bound else self[name].initial for name in self.terms
        }
        return Event(game_key=terms.pop("game"), **terms)

    def quote(self) -> dict[str, Any]:
        try:
            if event := self.event():
                creating.check_terms(event)
        except Refusal as refusal:
            return {"problem": str(refusal)}
        return {"event": event}

    def starts(self) -> list[datetime]:
        return [self.cleaned_data[name] for name in self.start_names[: self.cleaned_data.get("size", 1)]]


class SubscribeForm(StakeForm):
    up_front = forms.BooleanField(required=False)

    def __init__(self, request: HttpRequest, event: Event) -> None:
        super().__init__(request, is_free=event.is_free)
        del self.fields["once"]  # A player has one subscription, so a second click is refused anyway.
