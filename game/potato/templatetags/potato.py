from typing import Any

from django import template
from django.db.models import F, IntegerField, Sum
from django.db.models.fields.json import KT, KeyTextTransform
from django.db.models.functions import Cast
from django.utils.translation import gettext as _

from engine.models import Game, Mode, Prize
from game.potato.models import ChainTable
from players.models import Player
from players.preferences import Preferences

register = template.Library()


@register.filter
def decks(preferences: Preferences) -> list[tuple[str, str, str]]:
    return [
        ("top", preferences.top_keys, _("Top deck")),
        ("bottom", preferences.bottom_keys, _("Bottom deck")),
    ]


@register.filter
def random_word(game: Game) -> str:
    drawn = ChainTable.objects.filter(room=game.uid).first() if game.terms.get("is_on_chain") else None
    return bytes(drawn.word or b"").hex() if drawn else ""


@register.simple_tag
def potato_figures(player: Player) -> dict[str, Any]:
    figures = player.results.filter(mode=Mode.POTATO, ranked=True).aggregate(
        passes=Sum("finds", default=0),
        failed_passes=Sum(Cast(KT("details__failed_passes"), IntegerField()), default=0),
        hands_lost=Sum(
            Cast(KeyTextTransform("lives", "run__loadout"), IntegerField()) - F("lives_left"),
            default=0,
            output_field=IntegerField(),
        ),
    )
    return figures | {"wins": player.prizes.filter(mode=Mode.POTATO, status=Prize.Status.WON).count()}
