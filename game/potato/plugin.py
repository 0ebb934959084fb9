"""Hot Potato: find the twins to pass it on, before its secret fuse runs out."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Any, Literal
from uuid import UUID

from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from engine.messages import Input, Whole
from engine.models import Game, Mode, Run
from engine.rules import Loadout, Move, Terms
from game import base
from game.cheats.detection import Look
from game.potato import bots, tally
from game.potato.adapter import RULES, Table, from_log
from game.potato.chain import waiting
from game.potato.models import MAX_PLAYERS, ChainTable, Pause
from game.potato.rules import COUNTDOWN_MS, KEY, MATCH_MS, Foul, Kind, match_hands, targets
from game.potato.screen import TableScreen
from wallet.amounts import UNIT
from wallet.models import Binding


class Shuffle(Input):
    type: Literal["shuffle"]


class Drop(Input):
    type: Literal["drop"]
    top: Whole
    bottom: Whole
    to: Whole


class HotPotato(base.WithPictures):
    key = KEY
    title = _("Hot Potato")
    blurb = _("Find the twins to pass it on, before it goes off.")
    rules = RULES
    inputs = (Shuffle, Drop)
    fouls = base.FOULS | {
        Foul.PAUSED: _("Staff have paused the game."),
        Foul.WRONG_FUSE: _("You are not holding the potato."),
        Foul.NO_POTATO: _("You are not holding the potato."),
        Foul.NO_SUCH_HAND: _("There is no such hand."),
        Foul.HAND_IS_OUT: _("That hand is out. Pass to another."),
        Foul.OWN_HAND: _("Pass to another player’s hand, not to your own."),
        Foul.NOT_NEXT: _("At this table the potato follows a drawn order."),
        Foul.NO_SUCH_SLOT: _("A slot is from 0 to 5."),
    }
    modes = (Mode.POTATO.value, Mode.TOURNAMENT.value)
    prefix = f"{KEY}-"
    countdown = timedelta()
    lead_in_ms = COUNTDOWN_MS
    is_rated = False
    min_duration_s = max_duration_s = MATCH_MS // 1000
    max_seats = MAX_PLAYERS
    friendly_terms = {"hands": 1, "hand_tickets": 0, "is_ordered": True}
    scenarios = {"potato": bots.simulate}

    def get_absolute_url(self) -> str:
        return reverse("potato")

    def room_url(self, room_id: UUID | str) -> str:
        return reverse("potato_table", args=[room_id])

    def match_terms(self, seats: int) -> Terms:
        return {"hands": match_hands(seats), "hand_tickets": 0, "is_ordered": True, "is_match": True}

    def loadout(self, game: Game, tickets: int) -> Loadout:
        price = game.terms["hand_tickets"]
        return {"lives": tickets // price if price else game.terms["hands"]}

    def delay_seed(self, game: Game, *, now: datetime) -> bool:
        if is_on_chain := bool(game.terms.get("is_on_chain")):
            waiting.begin(game.uid, now=now)
        return is_on_chain

    def room_mode(self, seats: int) -> str:
        return Mode.POTATO.value

    def screen(self, game: Game) -> TableScreen:
        return TableScreen(game)

    def complete(self, table: Table, move: Move) -> Move:
        """In a drawn order, the browser's choice of a hand counts for nothing."""
        if table.terms.is_ordered and move.kind == Kind.DROP and table.state.winner is None:
            return Move(
                move.kind, move.at_ms, {**move.args, "to": targets(table.terms, table.state)[0]}, move.seat
            )
        return move

    def outlives_outages(self, game: Game) -> bool:
        return Pause.objects.filter(room__game=game).exists()

    def figures(self, run: Run, moves: Sequence[Move], final: Table) -> dict[str, Any]:
        own = tally.tallies(final.terms, from_log(moves))[run.seat]
        return {
            "ending": "closed" if own.hands_left else "out_of_lives",
            "level": own.level,
            "finds": own.passes,
            "fastest_find_ms": own.fastest_ms,
            "details": {"failed_passes": own.failed_passes},
        }

    def looks(self, run: Run, moves: Sequence[Move]) -> list[Look]:
        return tally.looks(run.first_state().terms, from_log(moves), run.seat)

    def record_terms(self, game: Game) -> dict[str, Any]:
        """A table's record is known by its mode, and a match's by its game."""
        return super().record_terms(game) | ({"game": KEY} if game.terms.get("is_match") else {})

    def shared_record(self, game: Game, moves: Sequence[Move], *, is_void: bool) -> dict[str, Any]:
        terms, hand_units = game.runs.all()[0].first_state().terms, game.terms["hand_tickets"] * UNIT
        result = tally.verdict(
            terms, from_log(moves), pot_units=hand_units * len(terms.owners), is_void=is_void
        )
        fields = {"hand_units": hand_units, "moves": [move.written() for move in moves], "result": result}
        if drawn := ChainTable.objects.filter(room=game.uid).first():
            chain_id, word = Binding.objects.get().chain_id, bytes(drawn.word or b"").hex()
            fields["chain"] = {"id": chain_id, "contract": drawn.contract, "word": word}
        # Under version 1 of the rules each player chose their hands.
        return fields | ({"version": 2, "is_ordered": terms.is_ordered} if game.terms["hands"] else {})

    def replay_context(self, game: Game, moves: Sequence[Sequence[Move]]) -> dict[str, Any]:
        table = [move.written() for move in moves[0] if move.kind in Kind.__members__.values()]
        return super().replay_context(game, moves) | {"table": table}

    def keep_demo_alive(self, now: datetime) -> None:
        bots.keep_a_table_open(now)


GAME = HotPotato()
