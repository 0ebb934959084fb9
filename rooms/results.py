"""What the page of a finished match shows."""

from collections import Counter
from threading import Lock
from typing import Any

from cachetools import TTLCache, cached
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from core import prepared
from engine import ratings
from engine.models import Prize, Run
from engine.owners import Owner
from engine.rules import closed_at
from engine.runs import log
from engine.templatetags.scores import margin
from rooms import rematch
from rooms.models import Room, Seat
from wallet.fees import after_fee

MAX_COMPARED = 3


def context(
    room: Room, seats: list[Seat], own: Seat | None, page: str | None, *, is_brief: bool
) -> dict[str, Any]:
    """A brief one leaves out what never changes, and is dear: the runs side by side."""
    runs = {seat: seat.run for seat in seats if seat.run}
    ranked = sorted(runs, key=lambda seat: runs[seat].result.place or 0)
    compared = ranked[:MAX_COMPARED]
    if own in runs and own not in compared:
        compared[-1] = own
    prizes = _prizes(room.contest)
    standing, won_units = [prize for prize in prizes if prize.status != Prize.Status.VOID], Counter[int]()
    for prize in standing:
        won_units[prize.player_id] += after_fee(prize.units)
    offers = [seat for seat in seats if rematch.is_offering(seat, timezone.now())]
    made_at = [seat.wants_rematch_at for seat in offers if seat.wants_rematch_at]
    own_result = runs[own].result if own in runs else None
    found = {
        "ranked": [(seat, runs[seat].result, won_units[seat.player_id]) for seat in ranked],
        "winners": [seat for seat in ranked if runs[seat].result.place == 1],
        # After a voided win, the ruling says why.
        "why": _why(room, ranked, own) if standing == prizes else "",
        "own_prizes": [prize for prize in prizes if own and prize.player_id == own.player_id],
        "best": own and Owner(own.player).best(room.game_key, room.mode),
        "scores": [run.result.score for run in runs.values()],
        "margin": _margin(room, [runs[seat] for seat in ranked]) if standing == prizes else "",
        "rating": own_result
        and own_result.rating is not None
        and own
        and ratings.of(own.player, room.game_key, is_free=room.is_free),
        "offers": offers,
        "offers_end_at": made_at and min(made_at) + rematch.OFFER_LASTS,
    }
    if is_brief:
        return found
    finals = {seat: _final(runs[seat]) for seat in compared}
    return found | {
        "compared": compared,
        **room.game_type.comparison_context(list(finals.values()), page),
        **(room.game_type.result_context(runs[own], finals[own], page) if own in runs else {}),
    }


@prepared.objects("reward")
def _prizes(contest: str) -> QuerySet[Prize]:
    return Prize.objects.filter(contest=contest).order_by("pk")


@cached(TTLCache(2000, ttl=60), key=lambda run: (run.pk, bytes(run.game.seed or b"")), lock=Lock())
def _final(run: Run) -> Any:
    """All players and spectators ask for it at once."""
    if run.game.game_type.is_shared:
        return log.read_cached(run).state
    last_ms = run.game.elapsed_ms(run.result.ended_at)
    return closed_at(run.game.game_type.rules, run.first_state(), log.moves_of(run), last_ms).state


def _margin(room: Room, ranked: list[Run]) -> str:
    """By how much the winner won, if it was by score."""
    if room.game_type.is_ticked or len(ranked) < 2 or [run.result.place for run in ranked[:2]] != [1, 2]:
        return ""
    lead = ranked[0].result.score - ranked[1].result.score
    return margin(lead, room.game_type) if lead > 0 else ""


def _why(room: Room, ranked: list[Seat], own: Seat | None) -> str:
    if room.status == Room.Status.VOID:
        return room.why_stopped or _("The site was down, or staff stopped the game.")
    if len(ranked) == 1:
        return _("Played alone, for score.")
    first, second = ranked[:2]
    names = {"first": first.player.shown_name, "second": second.player.shown_name}
    if first.lives_left and not second.lives_left:
        if len(ranked) > 2 and room.game_type.is_shared:  # Its own rules rank the others.
            return ""
        return (
            _("%(second)s ran out of lives. A life left beats any score.") % names
            if len(ranked) == 2
            else _("%(first)s still had a life, which beats any score. The other places go by score.") % names
        )
    if second.run and second.run.result.place == 1 and room.event:
        return _("An exact tie. If a winner is needed, it goes to more lives left, then to the better seed.")
    if second.run and second.run.result.place == 1:
        return _("An exact tie for first place.")
    if second.run and second.run.result.ending == "quit":
        return _("You quit.") if second == own else _("%(second)s quit.") % names
    return ""
