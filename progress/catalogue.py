"""All that can be bought or earned. A cosmetic's look is the CSS of its style."""

from dataclasses import dataclass
from enum import StrEnum

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from players.models import Player
from progress import inventory
from progress.models import Possession


class Kind(StrEnum):
    # Each is the name of the field that it changes, in a Kit or a Player.
    BOOSTS = "boosts"
    HINTS = "hints"
    FRAME = "frame"
    CARD_BACK = "card_back"


EFFECTS = {
    Kind.BOOSTS: _("Each adds 10 seconds to the clock of a try."),
    Kind.HINTS: _("Each tells you whether the deal in front of you has a twin."),
    Kind.FRAME: _("Goes around your avatar, wherever other players see you."),
    Kind.CARD_BACK: _("Colours both decks of your board, in every mode."),
}


@dataclass(frozen=True)
class Item:
    kind: Kind
    name: StrOrPromise
    style: str = ""
    count: int = 1
    tickets: int | None = None  # None: only a milestone gives it

    @property
    def key(self) -> str:
        return f"{self.kind}-{self.style or self.count}"

    @property
    def effect(self) -> StrOrPromise:
        return EFFECTS[self.kind]

    @property
    def is_cosmetic(self) -> bool:
        return bool(self.style)

    def give_to(self, player: Player) -> None:
        if self.is_cosmetic:
            Possession.objects.get_or_create(player=player, item=self.key)
        else:
            inventory.give(player.pk, **{self.kind.value: self.count})


ITEMS = {
    item.key: item
    for item in [
        Item(Kind.BOOSTS, _("1 time boost"), count=1),
        Item(Kind.BOOSTS, _("3 time boosts"), count=3, tickets=1),
        Item(Kind.BOOSTS, _("10 time boosts"), count=10, tickets=3),
        Item(Kind.HINTS, _("2 hints"), count=2),
        Item(Kind.HINTS, _("5 hints"), count=5, tickets=1),
        Item(Kind.HINTS, _("20 hints"), count=20, tickets=3),
        Item(Kind.FRAME, _("Candy frame"), "candy", tickets=2),
        Item(Kind.FRAME, _("Neon frame"), "neon", tickets=3),
        Item(Kind.FRAME, _("Rainbow frame"), "rainbow", tickets=5),
        Item(Kind.FRAME, _("Bronze frame"), "bronze"),
        Item(Kind.FRAME, _("Silver frame"), "silver"),
        Item(Kind.FRAME, _("Gold frame"), "gold"),
        Item(Kind.FRAME, _("Flame frame"), "flame"),
        Item(Kind.FRAME, _("Royal frame"), "royal"),
        Item(Kind.CARD_BACK, _("Sweet shop card backs"), "sweets", tickets=2),
        Item(Kind.CARD_BACK, _("Jungle card backs"), "jungle", tickets=3),
        Item(Kind.CARD_BACK, _("Galaxy card backs"), "galaxy", tickets=5),
        Item(Kind.CARD_BACK, _("Beach card backs"), "beach"),
        Item(Kind.CARD_BACK, _("Racing card backs"), "racing"),
        Item(Kind.CARD_BACK, _("Fire and ice card backs"), "elements"),
        Item(Kind.CARD_BACK, _("Treasure card backs"), "treasure"),
    ]
}


def keys_owned_by(player_id: int | None) -> set[str]:
    return set(Possession.objects.filter(player=player_id).values_list("item", flat=True))
