"""What rounds, groups and prizes are called."""

from string import ascii_uppercase

from django.utils.translation import gettext as _

from engine.models import Mode, Prize
from tournaments import double
from tournaments.models import Event, Format, Match


def group_name(group: int) -> str:
    """A to Z, then AA."""
    lap, letter = divmod(group, len(ascii_uppercase))
    return (group_name(lap - 1) if lap else "") + ascii_uppercase[letter]


def round_name(style: str, number: int, rounds_after: int) -> str:
    if rounds_after == 0 and style != Format.SWISS:
        return _("Final")
    if style in (Format.HEATS, Format.SWISS):
        return _("Round %d") % (number + 1)
    return {1: _("Semi-finals"), 2: _("Quarter-finals")}.get(rounds_after) or _("Round of %d") % (
        2 << rounds_after
    )


def double_round_name(side: int | None, number: int) -> str:
    if side == double.WINNERS:
        return _("Winners’ round %d") % ((number + 3) // 2)
    if side == double.LOSERS:
        return _("Losers’ round %d") % number
    return _("Final") if side == double.FINAL else _("Second final")


def match_name(style: str, match: Match) -> str:
    if style == Format.ARENA:
        return str(Format.ARENA.label)
    if style == Format.DOUBLE:
        return double_round_name(match.group, match.round)
    if match.group is not None:
        return _("Group %(group)s, round %(round)d") % {
            "group": group_name(match.group),
            "round": match.round + 1,
        }
    name = round_name(style, match.round, match.rounds_after)
    if style == Format.HEATS and match.rounds_after:
        return _("%(round)s, heat %(heat)d") % {"round": name, "heat": match.number + 1}
    return name


def prize_name(event: Event, prize: Prize) -> str:
    if prize.mode == Mode.TOUR:
        return _("Best total score")
    if event.is_free:  # Its champion may have had no wallet.
        return _("Prize %d") % (prize.place or 0)
    named = {1: _("Champion"), 2: _("Second"), 3: _("Third")}
    place = named.get(prize.place or 0) or _("Place %d") % (prize.place or 0)
    if not event.is_tour or not prize.key.startswith("event:"):
        return place
    return _("%(place)s of tournament %(number)s") % {"place": place, "number": prize.key.split(":")[2]}
