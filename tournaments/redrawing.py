"""Drawing a finished tournament's rounds again from its record, and sharing out its pot. Pure."""

from collections import defaultdict

from engine import shares
from engine.verifying.reading import Disagreement, Unreadable, agree, quoted
from tournaments import formats, outcomes
from tournaments.outcomes import History, Played, Showing
from tournaments.record_shapes import Draw, Event, Match, Tournament
from tournaments.style import Fixture, Lineup, Style


def history_of(where: str, event: Event, tournament: Tournament) -> History:
    style, history, stated = _style(event), list[list[Played]](), defaultdict[int, list[Match]](list)
    for match in tournament.matches:
        stated[match.round].append(match)
    for number, draw in enumerate(tournament.draws):
        here, matches = f"{where}.draws[{number}]", stated.pop(number, [])
        fixtures = style.next_round(_lineup(here, style, draw, tournament), history)
        pairings = [[side.seed for side in match.players] for match in matches]
        agree(f"{here}, its pairings", pairings, [list(each.seeds) for each in fixtures])
        if not fixtures:
            agree(f"{where}.draws, their number", len(tournament.draws), number + 1)
            break
        history.append([_played(here, style, *each) for each in zip(fixtures, matches, strict=True)])
    if stated or not history or (len(tournament.draws) == len(history) and not style.is_timed):
        raise Disagreement(f"{where}.draws: they do not lead from its first match to its end.")
    return history


def prizes_of(
    where: str, event: Event, tournament: Tournament, history: History, units: int
) -> list[dict[str, object]]:
    style, unpaid = _style(event), {seed for seed, address in enumerate(tournament.seeds, 1) if not address}
    if not unpaid <= set(tournament.passed_over) <= unpaid | set(tournament.disqualified):
        raise Disagreement(f"{where}.passed_over: it is for the disqualified, and those without a wallet.")
    seeds = style.prize_order(history, tournament.passed_over, event.shares)
    ranking = [shares.Rank(place) for place, _ in enumerate(seeds, 1)]
    places = len(event.shares or style.finalists(history))
    won = shares.shares(shares.Rule.PODIUM, units, ranking, places, event.shares)
    return [{"address": tournament.seeds[seeds[index] - 1], "units": units} for index, units in won.items()]


def _style(event: Event) -> Style:
    if event.style not in formats.STYLES:
        raise Unreadable(f"The record has the style {quoted(event.style)}, which this program does not know.")
    return formats.style_of(event.style, event.rounds)


def _lineup(where: str, style: Style, draw: Draw, tournament: Tournament) -> Lineup:
    """Only a format with a table takes late joiners, and leaves out anyone but the disqualified."""
    joined = len(tournament.seeds)
    if draw.field > joined or not (style.has_table or (draw.field == joined and joined in style.fields)):
        raise Disagreement(f"{where}.field: {draw.field} cannot stand here.")
    lineup = Lineup.of(draw.field, draw.free, draw.playing)
    if not (style.has_table or set(lineup.barred) <= set(tournament.disqualified)):
        raise Disagreement(f"{where}.free: it leaves out a player who was not disqualified.")
    return lineup


def _played(where: str, style: Style, fixture: Fixture, match: Match) -> Played:
    showings = tuple(Showing(side.seed, side.place, side.lives, side.score) for side in match.players)
    winners = outcomes.winners(showings, style.advancing, may_draw=style.may_draw(fixture.group))
    stated = [side.seed for side in match.players if side.outcome == "won"]
    agree(f"{where}, who won of {list(fixture.seeds)}", sorted(stated), sorted(winners))
    return Played(showings, tuple(stated))
