"""The form with which an event is made or edited."""

import re
from contextlib import suppress
from datetime import datetime, tzinfo
from secrets import token_urlsafe
from typing import Any
from uuid import uuid4
from zoneinfo import ZoneInfo

from django import forms
from django.core.exceptions import ValidationError
from django.forms import BoundField
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from core import rates
from core.refusals import Refusal
from dao.actions.fields import ProseField
from engine import games
from engine.models import Mode
from players import avatars
from rooms import opening
from rooms.forms import GameField, PackField, SpanField, offer_packs
from tournaments import banners, formats, swiss, terms
from tournaments.models import Banner, Event, Format, Repeats
from wallet.fields import WholeField

TERMS = ("game", "format", "places", "rounds", "arena_s", "tickets", "wait_s", "duration_s")
TOUR_TERMS = ("size", "tour_percent", "discount_percent")
FURTHER_TERMS = ("shares", "min_rating", "max_rating")
FURTHER = ("description", "banner", "remove_banner", *FURTHER_TERMS, "repeats", "is_private")
USUAL_ARENA_S = 1200
USUAL_MATCH_S = 180
MAX_DESCRIPTION = 2000
MAX_RATING = 5000
BANNER_RATE = "20/hour"


class StartField(forms.DateTimeField):
    widget = forms.DateTimeInput({"type": "datetime-local", "class": "wide"})
    default_error_messages = {"invalid": _("Give a date and a time.")}


class SharesField(forms.CharField):
    """Such as "50, 30, 20", "50/30/20" or "60% 40%"."""

    def clean(self, value: Any) -> list[int]:
        typed = [each for each in re.split(r"[\s,;:/%+\N{EN DASH}-]+", super().clean(value)) if each]
        if not all(each.isdecimal() for each in typed):
            raise ValidationError(_("Give whole percentages, such as 50, 30, 20."))
        return [int(each) for each in typed]


class EventForm(forms.Form):
    once = forms.UUIDField(widget=forms.HiddenInput, initial=uuid4)
    # The zone in which the starts were typed. The page fills it in.
    zone = forms.CharField(widget=forms.HiddenInput, required=False, max_length=64)
    title = forms.CharField(label=_("Name"), max_length=60, widget=forms.TextInput({"class": "wide"}))
    game = GameField(Mode.TOURNAMENT)
    pack = PackField({})
    format = forms.ChoiceField(
        label=_("Format"), choices=Format, initial=Format.KNOCKOUT, widget=forms.Select({"class": "wide"})
    )
    places = WholeField(
        label=_("Places"), min_value=2, max_value=formats.STYLES[formats.HEATS].fields[-1], initial=8
    )
    rounds = WholeField(
        label=_("Rounds"), min_value=1, max_value=swiss.MAX_ROUNDS, initial=swiss.USUAL_ROUNDS, required=False
    )
    arena_s = SpanField(_("It lasts"), terms.ARENAS_S, USUAL_ARENA_S, required=False)
    tickets = WholeField(
        label=_("Price, in tickets"),
        min_value=0,
        max_value=opening.MAX_TICKETS,
        initial=1,
        help_text=_("With 0 it is free."),
    )
    wait_s = SpanField(_("Time to get ready"), opening.WAITS_S, 120)
    duration_s = SpanField(_("Match duration"), opening.DURATIONS_S, USUAL_MATCH_S)
    tour_percent = WholeField(
        label=_("Overall winner’s share, %"), min_value=0, max_value=terms.MAX_TOUR_PERCENT, initial=30
    )
    discount_percent = WholeField(
        label=_("Discount for paying up front, %"),
        min_value=0,
        max_value=terms.MAX_DISCOUNT_PERCENT,
        initial=10,
    )
    size = WholeField(label=_("Tournaments"), min_value=2, max_value=terms.MAX_TOURNAMENTS, initial=3)

    description = ProseField(
        label=_("Description"),
        required=False,
        max_length=MAX_DESCRIPTION,
        help_text=_("Markdown works: **bold**, lists and links."),
        widget=forms.Textarea({"rows": 4, "class": "wide"}),
    )
    banner = forms.FileField(
        label=_("Banner"),
        required=False,
        help_text=_("A picture. It is cut to four times as wide as high."),
        widget=forms.FileInput(
            {"accept": "image/*,.heic,.heif", "data-max-bytes": avatars.MAX_MB * 2**20, "class": "wide"}
        ),
    )
    remove_banner = forms.BooleanField(label=_("Remove the banner"), required=False)
    shares = SharesField(
        label=_("Prize shares, in percent"),
        required=False,
        max_length=100,
        help_text=_("From the first place down, such as 50, 30, 20. Leave it empty for the format’s own."),
        widget=forms.TextInput({"class": "wide", "autocomplete": "off"}),
    )
    min_rating = WholeField(label=_("Lowest rating"), min_value=0, max_value=MAX_RATING, required=False)
    max_rating = WholeField(label=_("Highest rating"), min_value=0, max_value=MAX_RATING, required=False)
    repeats = forms.ChoiceField(
        label=_("Repeats"),
        choices=[("", _("Never")), *Repeats.choices],
        required=False,
        widget=forms.Select({"class": "wide"}),
    )
    is_private = forms.BooleanField(label=_("Private: only those with its link can join"), required=False)

    def __init__(
        self, request: HttpRequest, *, is_tour: bool, game_key: str = "", edited: Event | None = None
    ) -> None:
        data, files = (request.POST, request.FILES) if request.method == "POST" else (None, None)
        initial: dict[str, Any] = _initial(edited) if edited else {"game": game_key or games.default_key()}
        if not edited:
            initial["pack"] = request.GET.get("pack", "")
            initial["duration_s"] = opening.nearest_duration_s(games.get(initial["game"]), USUAL_MATCH_S)
        super().__init__(data, files, initial=initial)
        self.request, self.edited = request, edited
        offer_packs(self, games.get(self["game"].value() or games.default_key()))
        self.terms = TERMS + FURTHER_TERMS + TOUR_TERMS * is_tour
        self.fields["banner"].widget.attrs["data-too-large"] = avatars.too_large()
        if not (edited and edited.banner_id):
            del self.fields["remove_banner"]
        if is_tour:
            self.fields["game"].widget.choices = games.choices(Mode.TOUR)
            fitting = [(key, label) for key, label in Format.choices if formats.STYLES[key].fits_a_tour]
            self.fields["format"].widget.choices = fitting
        else:
            for name in TOUR_TERMS:
                del self.fields[name]
        self.start_names = [f"start_{n}" for n in range(1, (terms.MAX_TOURNAMENTS if is_tour else 1) + 1)]
        for number, name in enumerate(self.start_names, 1):
            label = _("Tournament %d starts") % number if is_tour else _("Starts")
            self.fields[name] = StartField(label=label, required=False)

    @property
    def zone_info(self) -> tzinfo:
        with suppress(KeyError, ValueError, OSError):
            return ZoneInfo((self["zone"].value() or "")[:64])
        return timezone.get_default_timezone()

    @property
    def main_fields(self) -> list[BoundField]:
        return [field for field in self.visible_fields() if field.name not in (*FURTHER, "pack")]

    @property
    def any_game_has_packs(self) -> bool:
        return "pack" in self.fields or any(each.packs() for each in games.fitting(Mode.TOURNAMENT))

    @property
    def further_fields(self) -> list[BoundField]:
        return [field for field in self.visible_fields() if field.name in FURTHER]

    @property
    def shows_further(self) -> bool:
        return bool(self.edited) or any(field.errors or field.value() for field in self.further_fields)

    def full_clean(self) -> None:
        with timezone.override(self.zone_info):
            super().full_clean()

    def clean_title(self) -> str:
        title = " ".join(self.cleaned_data["title"].split())
        if any(ord(letter) < 32 or ord(letter) == 127 for letter in title):
            raise ValidationError(_("A name cannot hold control characters."))
        return title

    def clean_banner(self) -> Banner | None:
        if not (upload := self.cleaned_data["banner"]):
            return None
        if not rates.allow(BANNER_RATE, "banner", str(self.request.user.pk)):
            raise ValidationError(_("That is a lot of pictures. Try again in a while."))
        try:
            return banners.of(upload)
        except Refusal as refusal:
            raise ValidationError(str(refusal)) from None

    def clean(self) -> None:
        for name in self.start_names[: self.cleaned_data.get("size", 1)]:
            if name not in self.errors and not self.cleaned_data[name]:
                self.add_error(name, self.fields[name].error_messages["invalid"])
        # The page hides these for other formats.
        for name, style in (("rounds", Format.SWISS), ("arena_s", Format.ARENA)):
            if self.cleaned_data.get("format") != style:
                self.errors.pop(name, None)
                self.cleaned_data[name] = None

    def quoted_event(self) -> Event | None:
        """Unsaved, with the terms as they stand in the form. None while one of them is wrong."""
        if any(name in self.errors for name in self.terms):
            return None
        chosen = {
            name: self.cleaned_data[name] if self.is_bound else self.fields[name].clean(self[name].initial)
            for name in self.terms
        }
        rounds, arena_s = chosen.pop("rounds"), chosen.pop("arena_s")
        event = Event(game_key=chosen.pop("game"), **chosen)
        if len(durations_s := opening.durations_s(event.game_type)) == 1:
            event.duration_s = durations_s[0]
        if event.format == Format.SWISS:
            event.rounds = rounds or min(swiss.USUAL_ROUNDS, swiss.most_rounds(event.places))
        if event.format == Format.ARENA:
            event.arena_s = arena_s or USUAL_ARENA_S
        return event

    def event(self) -> Event:
        """Of a valid form. It is unsaved, and so is a new banner."""
        event, data = self.quoted_event(), self.cleaned_data
        assert event is not None
        event.id, event.zone = self.edited.pk if self.edited else data["once"], str(self.zone_info)
        event.title, event.description, event.repeats = data["title"], data["description"], data["repeats"]
        is_same_game = self.edited and self.edited.game_key == event.game_key
        event.pack = data.get("pack", self.edited.pack if self.edited and is_same_game else "")
        event.entry_key = token_urlsafe(12) if data["is_private"] else ""
        kept = self.edited.banner if self.edited and not data.get("remove_banner") else None
        event.banner = data["banner"] or kept
        return event

    def quote(self) -> dict[str, Any]:
        try:
            if event := self.quoted_event():
                terms.check(event)
        except Refusal as refusal:
            return {"problem": str(refusal)}
        return {"event": event} if event else {"problem": " ".join(map(str, self.errors.get("shares", [])))}

    def starts(self) -> list[datetime]:
        return [self.cleaned_data[name] for name in self.start_names[: self.cleaned_data.get("size", 1)]]


def _initial(event: Event) -> dict[str, Any]:
    zone = ZoneInfo(event.zone) if event.zone else timezone.get_default_timezone()
    values = {
        name: getattr(event, name) for name in (*terms.CHOSEN, "size", "is_private") if name != "banner"
    }
    values |= {"game": event.game_key, "zone": str(zone), "shares": ", ".join(map(str, event.shares))}
    values |= {"rounds": event.rounds or swiss.USUAL_ROUNDS, "arena_s": event.arena_s or USUAL_ARENA_S}
    starts = {f"start_{each.number}": each.starts_at.astimezone(zone) for each in event.tournaments.all()}
    return values | {name: f"{at:%Y-%m-%dT%H:%M}" for name, at in starts.items()}
