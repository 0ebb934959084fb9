"""What bots do at a table, through the same services as players. They do not know the fuse."""

from contextlib import suppress
from datetime import datetime
from math import log as ln
from random import Random

from django.db.models import Count
from django.utils.translation import gettext as _

from arcade.potato import log, minting, playing
from arcade.potato.models import MOST_PLAYERS, Table
from arcade.rules import potato
from core import live
from core.refusals import Refusal
from game import entropy, rules
from game.bots import hiring
from game.bots.brain import Skill
from game.bots.models import Strength
from game.timers import each_alone
from players.models import Player

FILLED = 4


def ask_for_bots(*, table: Table, player: Player, strength: str) -> None:
    """The timer seats them, since giving them tickets takes the chain a moment."""
    hiring.check(strength)
    if table.host != player and not table.seats.filter(player=player).exists():
        raise Refusal(_("Only the host and the players of a table can do that."))
    if not Table.objects.filter(pk=table.pk, status__in=Table.WAITING).update(bots_wanted=strength):
        raise Refusal(_("The sale of hands has closed."))
    live.publish(table.topic)


def seat_bots(*, now: datetime) -> None:
    wanting = Table.objects.filter(status=Table.Status.MINTING).exclude(bots_wanted="")
    for table in wanting.annotate(bots=Count("seats__player__bot"), taken=Count("seats")):
        if (count := min(FILLED - 1 - table.bots, MOST_PLAYERS - table.taken)) > 0:
            units = (table.hands or 1) * table.hand_units
            for bot in hiring.hire(count, Strength(table.bots_wanted), units, now=now):
                with suppress(Refusal):  # It was taken meanwhile, or the sale has closed.
                    sit_down(table, bot, now=now)


def sit_down(table: Table, bot: Player, *, now: datetime) -> None:
    own_bytes = entropy.source.randbytes(16)
    minting.buy_hands(table_id=table.pk, player=bot, once=entropy.new_id(), player_bytes=own_bytes, now=now)


def move_bots(*, now: datetime) -> None:
    tables = (
        log.tables()
        .filter(status__in=Table.BURNING, boards_by=None, seats__player__bot__isnull=False)
        .distinct()
    )
    each_alone(tables, lambda table: _move(table, now))


def _move(table: Table, now: datetime) -> None:
    bots = [getattr(seat.player, "bot", None) for seat in table.seats.select_related("player__bot")]
    terms = log.terms_of(table)
    state = log.read(table, terms)
    with suppress(Refusal):  # The fuse was quicker.
        while state.is_burning and (bot := bots[terms.owners[state.holder]]):
            move = _next_move(terms, state, bot.skill, Random(f"{table.pk}:{state.turn}"))
            if (planned_at := table.game.instant(move.at_ms)) > now:
                return
            # Never dated back where a person plays, who would lose that time.
            state = playing.play(
                table_id=table.pk, move=move, turn=state.turn, now=planned_at if all(bots) else now
            )


def _next_move(terms: potato.Terms, state: potato.State, skill: Skill, chance: Random) -> potato.Move:
    looked_ms = round(chance.lognormvariate(ln(skill.median_ms), skill.sigma))
    at_ms = max(max(state.at_ms, state.lands_ms) + looked_ms, state.locked_until_ms, state.next_shuffle_ms)
    seat, (top, bottom) = terms.owners[state.holder], potato.decks(terms, state)
    twins = [(top.index(place), slot) for slot, place in enumerate(bottom) if place in top]
    if not twins or chance.random() < skill.missed_twins:
        return potato.Move(potato.Kind.SHUFFLE, at_ms, seat)
    top_slot, bottom_slot = chance.choice(twins)
    top_slot = (top_slot + (chance.random() < skill.wrong_drops)) % rules.DECK_SIZE
    return potato.Move(
        potato.Kind.DROP, at_ms, seat, top_slot, bottom_slot, chance.choice(potato.targets(terms, state))
    )
