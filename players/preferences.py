"""A visitor's settings: a player's are in their row, a guest's in a cookie, and one form checks both."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from datetime import timedelta, tzinfo
from functools import cache, lru_cache
from itertools import combinations
from typing import Any, NamedTuple
from urllib.parse import parse_qsl, urlencode
from zoneinfo import ZoneInfo, available_timezones

from django import forms
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from players import keys
from players.models import Player

COOKIE = "preferences"
COOKIE_AGE = timedelta(days=400)  # the longest that browsers allow
CLASHES = {
    "top_keys": _("%(key)s is already a key of the top deck."),
    "bottom_keys": _("%(key)s is already a key of the bottom deck."),
}
KEY_FIELDS = ("top_keys", "bottom_keys", "shuffle_key")
REGIONS = ("Africa", "America", "Antarctica", "Asia", "Atlantic", "Australia", "Europe", "Indian", "Pacific")


class GameKeys(NamedTuple):
    label: StrOrPromise
    default: str  # one character for each action
    actions: StrOrPromise  # in the same order


# By game. The engine fills it from the list of games.
GAME_KEYS: dict[str, GameKeys] = {}


def _default_keys() -> dict[str, str]:
    return {name: each.default for name, each in GAME_KEYS.items()}


@dataclass(frozen=True)
class Preferences:
    sound: bool = True
    volume: int = 60
    graphics: str = "full"  # full, plain
    motion: str = "system"  # system, reduced
    theme: str = "system"  # system, dark, light
    top_keys: str = "qwerty"
    bottom_keys: str = "asdfgh"
    shuffle_key: str = " "
    time_zone: str = ""  # empty: the browser's
    language: str = ""  # likewise
    keys: Mapping[str, str] = field(default_factory=_default_keys)  # by game

    @property
    def stored(self) -> dict[str, Any]:
        """By the names of the form's fields."""
        own = {f"{name}_keys": keys for name, keys in self.keys.items()}
        return {name: value for name, value in asdict(self).items() if name != "keys"} | own

    @property
    def power_up_keys(self) -> list[str]:
        """For the time boost and the hint: B and N, or the next keys that the player has left free."""
        taken = self.top_keys + self.bottom_keys + self.shuffle_key
        return [key for key in "bnmvcxz123456789" if key not in taken][:2]


_zone_names = cache(available_timezones)


@cache
def time_zone_choices() -> list[tuple[str, StrOrPromise | list[tuple[str, str]]]]:
    # Only places, because browsers do not know the database's other names, such as "Factory".
    zones = [zone.partition("/") for zone in sorted(_zone_names())]
    places = {
        region: [
            (f"{region}/{place}", place.replace("_", " ")) for area, __, place in zones if area == region
        ]
        for region in REGIONS
    }
    return [("", _("Same as this device")), ("UTC", "UTC"), *places.items()]


def _one_of(label: StrOrPromise, **choices: StrOrPromise) -> forms.ChoiceField:
    return forms.ChoiceField(label=label, choices=list(choices.items()), widget=forms.RadioSelect)


class PreferencesForm(forms.Form):
    sound = forms.BooleanField(label=_("Play sounds"), required=False)
    volume = forms.IntegerField(
        label=_("Volume"), min_value=0, max_value=100, widget=forms.NumberInput({"type": "range"})
    )
    theme = _one_of(_("Theme"), system=_("Auto"), dark=_("Dark"), light=_("Light"))
    graphics = _one_of(_("Graphics"), full=_("Full"), plain=_("Plain"))
    motion = _one_of(_("Motion"), system=_("Auto"), reduced=_("Reduced"))
    top_keys = keys.KeysField(6, label=_("Top deck"))
    bottom_keys = keys.KeysField(6, label=_("Bottom deck"))
    shuffle_key = keys.KeysField(1, label=_("Shuffle"))
    language = forms.ChoiceField(
        label=_("Language"), choices=[("", _("Same as this device")), *settings.LANGUAGES], required=False
    )
    time_zone = forms.ChoiceField(label=_("Time zone"), choices=time_zone_choices, required=False)

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        for name, (label, default, actions) in GAME_KEYS.items():
            self.fields[f"{name}_keys"] = keys.KeysField(
                len(default), label=label, help_text=actions, required=False
            )

    @property
    def game_fields(self) -> list[forms.BoundField]:
        return [self[f"{name}_keys"] for name in GAME_KEYS]

    def clean(self) -> None:
        for earlier, later in combinations(KEY_FIELDS, 2):
            taken = self.cleaned_data.get(earlier, "")
            if clash := next((key for key in self.cleaned_data.get(later, "") if key in taken), None):
                self.add_error(later, CLASHES[earlier] % {"key": keys.spell(clash)})

    @property
    def preferences(self) -> Preferences:
        values = dict(self.cleaned_data)
        own = {name: values.pop(f"{name}_keys") or default for name, default in _default_keys().items()}
        return Preferences(**values, keys=own)


def form_values(stored: Mapping[str, Any]) -> dict[str, Any]:
    """Stored preferences as they are typed into the form."""
    return {
        name: keys.spell(str(value)) if name.endswith(("_key", "_keys")) else value
        for name, value in stored.items()
    }


@lru_cache(maxsize=1024)
def _decode(query: str) -> Preferences:
    form = PreferencesForm(form_values(Preferences().stored) | dict(parse_qsl(query)))
    return form.preferences if form.is_valid() else Preferences()


def guest_preferences(request: HttpRequest) -> Preferences:
    return _decode(request.COOKIES.get(COOKIE, ""))


def preferences_of(request: HttpRequest) -> Preferences:
    # An error page may be drawn for a request that never reached the authentication middleware.
    player = getattr(request, "user", None)
    if isinstance(player, Player):
        return _decode(urlencode(form_values(player.preferences)))
    return guest_preferences(request)


def zone_of(request: HttpRequest) -> tzinfo:
    """The one that the visitor chose, or their browser's, which it puts in a cookie; or else the site's."""
    name = preferences_of(request).time_zone or request.COOKIES.get("zone", "")
    return ZoneInfo(name) if name in _zone_names() else timezone.get_default_timezone()


def save_preferences(request: HttpRequest, response: HttpResponse, preferences: Preferences) -> None:
    if isinstance(request.user, Player):
        request.user.preferences = preferences.stored
        request.user.save(update_fields=["preferences"])
    else:
        _set_cookie(response, COOKIE, urlencode(form_values(preferences.stored)))
    remember_language(response, preferences.language)


def remember_language(response: HttpResponse, language: str) -> None:
    if language:
        _set_cookie(response, settings.LANGUAGE_COOKIE_NAME, language)
    else:
        response.delete_cookie(settings.LANGUAGE_COOKIE_NAME)


def _set_cookie(response: HttpResponse, name: str, value: str) -> None:
    secure = settings.SESSION_COOKIE_SECURE
    response.set_cookie(name, value, max_age=COOKIE_AGE, secure=secure, httponly=True, samesite="Lax")


def context(request: HttpRequest) -> dict[str, Preferences]:
    return {"preferences": preferences_of(request)}
