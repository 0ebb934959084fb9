"""What the picture game's parts show on the site's pages."""

from typing import Any

from django import template
from django.utils import timezone

from engine import games
from engine.models import Game
from game import rules
from game.highscore.models import POT
from game.highscore.table import table
from game.models import Bank, Edition, Picture
from game.pictures.editions import edition_of
from wallet.ledger import books

register = template.Library()

# OpenMoji code points of the pictures that drift behind the home page.
DRIFTING = "1F98A 1F349 1F680 1F419 1F3B8 1F335 1F369 1F98B 1F308 1F438 1F34D 1F451 1F344 1F427"


@register.simple_tag
def high_score() -> dict[str, Any]:
    standing = table()
    return {
        "game_type": games.get(rules.KEY),
        "table": standing,
        "record": standing.record(timezone.now()),
        "pot_units": books.balance(POT),
    }


@register.simple_tag
def drifting_pictures() -> list[Picture]:
    keys = [f"openmoji:{code}" for code in DRIFTING.split()]
    drawings = Picture.objects.filter(bank__kind=Bank.Kind.BUILTIN, key__in=keys, retired_at=None)
    return sorted(drawings, key=lambda picture: keys.index(picture.key))


@register.simple_tag
def bank_dealt(game: Game) -> Edition:
    return edition_of(game.terms["edition"])


@register.simple_tag
def twin_chances() -> list[tuple[int, float]]:
    return [(level, 100 * rules.twin_chance(level)) for level in (11, 20, 50, 100, 500, 1900)]
