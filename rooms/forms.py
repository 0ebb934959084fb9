from collections.abc import Iterable, Mapping
from functools import partial
from typing import Any

from django import forms
from django.forms import BoundField
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from engine import games
from engine.models import Mode
from engine.stakes.forms import StakeForm
from engine.templatetags.scores import span
from rooms import opening
from rooms.models import Room
from wallet.fields import WholeField


class SpanField(forms.TypedChoiceField):
    def __init__(self, label: StrOrPromise, choices_s: Iterable[int], initial: int, **options: Any) -> None:
        super().__init__(
            label=label,
            choices=lambda: [(s, span(s)) for s in choices_s],
            coerce=int,
            initial=initial,
            **options,
        )


class BytesField(forms.RegexField):
    """The player's share of the seed, which the page fills in."""

    def __init__(self) -> None:
        super().__init__(
            "^[0-9a-fA-F]{32}$", required=False, widget=forms.HiddenInput({"data-random-bytes": True})
        )

    def clean(self, value: Any) -> bytes | None:
        return bytes.fromhex(super().clean(value)) or None


class GameField(forms.ChoiceField):
    """Left out, it is the site's default game."""

    def __init__(self, mode: Mode = Mode.DUEL) -> None:
        choices = partial(games.choices, mode)
        super().__init__(label=_("Game"), choices=choices, initial=games.default_key, required=False)

    def clean(self, value: Any) -> str:
        return super().clean(value) or games.default_key()


class PackField(forms.ChoiceField):
    widget = forms.Select({"class": "wide"})
    default_error_messages = {"invalid_choice": opening.NO_SUCH_PACK}

    def __init__(self, packs: Mapping[str, str]) -> None:
        choices = [("", _("The usual pictures")), *packs.items()]
        super().__init__(label=_("Pictures"), choices=choices, initial="", required=False)


def offer_packs(form: forms.Form, game_type: games.GameType) -> None:
    """The form's `pack` field stays only if there is a choice, or to refuse a pack that was sent."""
    packs = game_type.packs()
    if packs or form.data.get("pack"):
        form.fields["pack"] = PackField(packs)
    else:
        del form.fields["pack"]


class QuickForm(StakeForm):
    game = GameField()
    tickets = WholeField(
        label=_("Stake, in tickets"),
        min_value=0,
        max_value=opening.MAX_TICKETS,
        initial=1,
        help_text=_("With 0 it is free."),
    )

    def __init__(self, request: HttpRequest, **options: Any) -> None:
        super().__init__(request, is_free=self._is_zero(request.POST.get("tickets")), **options)
        if "adult" in self.fields:  # Or the browser would ask for it in a free game too.
            self.use_required_attribute = False
        # A page is about one game, which its address names unless its form does.
        named = self.data.get("game") if self.data.get("game") in dict(games.choices()) else None
        self.game_type = games.get_or_404(named or request.GET.get("game"), Mode.DUEL)
        self.initial["game"], self.fields["game"].widget = self.game_type.key, forms.HiddenInput()

    def _is_zero(self, typed: str | None) -> bool:
        try:
            return bool(self.base_fields["tickets"].clean(typed) == 0)
        except forms.ValidationError:
            return False


class RoomForm(QuickForm):
    size = WholeField(label=_("Seats"))
    duration_s = SpanField(_("Duration"), opening.DURATIONS_S, 180)
    wait_s = SpanField(_("Wait for players"), opening.WAITS_S, 300)
    reclaim_s = SpanField(_("Claim the prize after"), opening.RECLAIMS_S, 300)
    pack = PackField({})
    power_ups = forms.BooleanField(label=_("Allow power-ups"), required=False)
    is_private = forms.BooleanField(label=_("Private: only by link or invitation"), required=False)
    is_any_rating = forms.BooleanField(label=_("Let in any rating, also far above mine"), required=False)

    def __init__(self, request: HttpRequest, mode: Mode, **options: Any) -> None:
        super().__init__(request, **options)
        self.mode, durations_s = mode, opening.durations_s(self.game_type)
        self.fields["duration_s"] = SpanField(
            _("Duration"), durations_s, opening.nearest_duration_s(self.game_type, 180)
        )
        offer_packs(self, self.game_type)
        if self.game_type.has_equipment:
            self.fields["power_ups"].label = _("Allow players’ own equipment")
        elif not self.game_type.has_power_ups:
            del self.fields["power_ups"]
        if mode == Mode.DUEL:
            del self.fields["size"], self.fields["reclaim_s"]
        else:
            most = opening.max_seats(self.game_type)
            self.fields["size"] = WholeField(
                label=_("Seats"), min_value=3, max_value=most, initial=min(4, most)
            )

    @property
    def free_fields(self) -> list[BoundField]:
        staked = ("tickets", "adult", "reclaim_s", "is_any_rating")
        return [each for each in self.visible_fields() if each.name not in staked]

    def room(self) -> Room | None:
        """Unsaved, with the terms as they stand in the form. None while one of them is wrong."""
        names = [name for name in self.fields if name not in ("once", "adult", "game")]
        if any(name in self.errors for name in names):
            return None
        terms = {name: self.cleaned_data[name] if self.is_bound else self[name].initial for name in names}
        return opening.complete(Room(game_key=self.game_type.key, mode=self.mode, **terms))


class JoinForm(StakeForm):
    player_bytes = BytesField()


class ReadyForm(forms.Form):
    player_bytes = BytesField()


def sent_bytes(request: HttpRequest) -> bytes | None:
    form = ReadyForm(request.POST)
    own_bytes: bytes | None = form.cleaned_data["player_bytes"] if form.is_valid() else None
    return own_bytes


class FilterForm(forms.Form):
    least = WholeField(label=_("Stake from"), required=False, min_value=0, max_value=10**6)
    most = WholeField(label=_("up to"), required=False, min_value=0, max_value=10**6)
