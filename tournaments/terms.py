"""Which terms an event may have."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from itertools import pairwise
from math import ceil

from django.utils.text import get_text_list
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from core.refusals import Refusal
from engine import switches
from engine.models import Mode
from engine.templatetags.scores import span
from rooms import opening
from tournaments import formats, swiss
from tournaments.models import Event

MAX_TOURNAMENTS = 10
MAX_DISCOUNT_PERCENT = 25
MAX_TOUR_PERCENT = 90
FURTHEST = timedelta(days=366)
MAX_PAID_PLACES = 10
ARENAS_S = (300, 600, 1200, 1800, 2700, 3600, 5400, 7200)
# What a creator chooses, which an edit changes and a repetition keeps.
CHOSEN = (
    *("title", "description", "banner", "game_key", "pack", "format", "places", "rounds", "arena_s"),
    *("tickets", "shares", "tour_percent", "discount_percent", "wait_s", "duration_s"),
    *("entry_key", "min_rating", "max_rating", "repeats", "zone"),
)


def check(event: Event) -> None:
    switches.check(event.game_type, event.mode, is_free=event.is_free)
    opening.check_stake(event.tickets)
    if event.places not in (fields := formats.STYLES[event.format].fields):
        raise Refusal(
            _("The format “%(format)s” takes %(least)d to %(most)d places.")
            % {"format": event.get_format_display(), "least": fields[0], "most": fields[-1]}
        )
    if event.duration_s not in opening.DURATIONS_S or event.wait_s not in opening.WAITS_S:
        raise Refusal(_("Choose the times from those offered."))
    _check_game(event)
    if not 1 <= event.size <= MAX_TOURNAMENTS:
        raise Refusal(_("A tour has 2 to %d tournaments.") % MAX_TOURNAMENTS)
    if event.discount_percent > MAX_DISCOUNT_PERCENT * event.is_tour:
        raise Refusal(_("Only a tour has a discount, of at most %d%%.") % MAX_DISCOUNT_PERCENT)
    if event.tour_percent > MAX_TOUR_PERCENT * event.is_tour:
        raise Refusal(_("Only a tour has a pot of its own, which takes at most %d%%.") % MAX_TOUR_PERCENT)
    if event.min_rating is not None and event.max_rating is not None and event.min_rating > event.max_rating:
        raise Refusal(_("The lowest rating is above the highest, so nobody could join."))
    _check_format(event)
    _check_shares(event)


def check_schedule(event: Event, starts: Sequence[datetime], *, now: datetime) -> None:
    if min(starts) <= now:
        raise Refusal(_("That start is in the past. Choose a later time."))
    if max(starts) > now + FURTHEST:
        raise Refusal(_("A start can be at most a year ahead."))
    # Play alone must fit. The time that players take to get ready can only make the next one wait.
    rounds = formats.most_rounds(event.style, event.places)
    for number, (earlier, later) in enumerate(pairwise(starts), 1):
        if later - earlier < timedelta(seconds=rounds * event.duration_s):
            raise Refusal(
                _(
                    "The schedule does not fit: tournament %(next)d must start at least %(minutes)d min "
                    "after tournament %(number)d, to leave time for its rounds."
                )
                % {"number": number, "next": number + 1, "minutes": ceil(rounds * event.duration_s / 60)}
            )


def _check_game(event: Event) -> None:
    game_type = event.game_type
    if event.is_tour and not game_type.has_mode(Mode.TOUR):
        raise Refusal(_("%s has tournaments, but no tours.") % game_type)
    if event.duration_s not in (durations_s := opening.durations_s(game_type)):
        text = _("A match of %(game)s can last %(durations)s.")
        raise Refusal(text % {"game": game_type, "durations": get_text_list([*map(span, durations_s)])})
    if not game_type.is_rated and (event.min_rating, event.max_rating) != (None, None):
        raise Refusal(_("%s has no ratings. Leave their range empty.") % game_type)


def _check_format(event: Event) -> None:
    if event.is_tour and not event.style.fits_a_tour:
        raise Refusal(_("A tour is made of knockouts, groups or heats."))
    if event.format == formats.SWISS and not 1 <= event.rounds <= (most := swiss.most_rounds(event.places)):
        text = ngettext(
            "With %(places)d places, a Swiss can have at most %(most)d round, or players would meet twice.",
            "With %(places)d places, a Swiss can have at most %(most)d rounds, or players could meet twice.",
            most,
        )
        raise Refusal(text % {"places": event.places, "most": most})
    if event.style.is_timed and event.arena_s not in ARENAS_S:
        raise Refusal(_("Choose the times from those offered."))
    if event.style.is_timed and event.arena_s < 2 * event.duration_s:
        raise Refusal(_("An arena must last at least as long as two matches."))


def _check_shares(event: Event) -> None:
    """A lower place never gets more, so that voiding a player lowers nobody's prize."""
    if not (shares := event.shares):
        return
    if len(shares) > (most := min(MAX_PAID_PLACES, event.places)):
        raise Refusal(_("At most %d places can have a prize here.") % most)
    if sum(shares) != 100:
        raise Refusal(_("The prize shares add up to %d%%. Make them add up to 100%%.") % sum(shares))
    if min(shares) < 1 or shares != sorted(shares, reverse=True):
        raise Refusal(_("Each prize share must be at least 1%, and none larger than the one before it."))
