from typing import Any

from django import template
from django.db.models import F, IntegerField, Sum
from django.db.models.fields.json import KT, KeyTextTransform
from django.db.models.functions import Cast
from django.utils.translation import gettext as _

from engine.models import Game, Mode, Prize
from engine.runs import log
from game.potato import tally
from game.potato.adapter import from_log
from game.potato.models import ChainTable
from game.potato.rules import Kind
from game.screen import gallery_of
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


@register.filter
def potatoes(game: Game) -> list[dict[str, Any]]:
    """Each potato of a finished game, with its passes and on whom it blew up."""
    runs = list(game.runs.select_related("player").order_by("seat"))
    terms = runs[0].first_state().terms
    order, rounds, passes = gallery_of(game).order, [], []
    for before, move, after in tally.steps(terms, from_log(log.moves_of(runs[0]))):
        holder, held_ms = runs[terms.owners[before.holder]].player, move.at_ms - before.held_since_ms
        if after.found is not None:
            receiver = runs[terms.owners[after.holder]].player
            passes.append({"by": holder, "to": receiver, "ms": held_ms, "picture": order[after.found]})
        elif move.kind is Kind.EXPLODE:
            rounds.append({"loser": holder, "held_ms": held_ms, "passes": passes})
            passes = []
    return rounds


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
