"""A match's way into a room and out of it. The caller holds the event's lock."""

from datetime import datetime

from django.conf import settings
from django.db.models import QuerySet
from django.utils.translation import gettext_lazy

from core import live
from core.words import in_every_language
from rooms.closing import close_if_over
from rooms.models import Room, Seat, Stop
from rooms.opening import open_match
from tournaments import advances, announcing, changes, history, names, outcomes
from tournaments.models import Event, Match, Slot, Subscription, Tournament
from tournaments.style import Fixture


def call_drawn(tournament: Tournament, *, now: datetime) -> bool:
    """Say whether there were any."""
    drawn = list(tournament.matches.filter(state=Match.State.DRAWN)[: changes.MATCHES_AT_ONCE])
    for match in drawn:
        _call(match, now)
    return bool(drawn)


def unpaid_seats(event: Event) -> QuerySet[Seat]:
    return Seat.objects.filter(is_unpaid=True, room__status=Room.Status.FULL, room__event=event.contest)


def collect_fees(tournament: Tournament, *, now: datetime) -> bool:
    """Take the fee from called players who could not pay before. Return True if one now could."""
    paid = False
    for seat in unpaid_seats(tournament.event).filter(room__start_by__gt=now):
        slot = Slot.objects.get(match__room=seat.room_id, subscription__player=seat.player_id)
        if advances.pay_for(slot, now=now):
            seat.is_unpaid, paid = False, True
            seat.save(update_fields=["is_unpaid"])
            live.tell(seat.player_id)
    return paid


def collect_ended(tournament: Tournament, *, now: datetime) -> bool:
    """Take in the results of rooms that are over. Say whether there were any."""
    called = tournament.matches.filter(state=Match.State.CALLED).select_related("room")
    ended = list(called.filter(room__ended_at__isnull=False)[: changes.MATCHES_AT_ONCE])
    for match in ended:
        _collect(match, now)
    return bool(ended)


def stop_unfinished(event: Event, *, now: datetime) -> bool:
    """Of an event that was called off. Say whether there were any."""
    unfinished = Match.objects.filter(tournament__event=event).exclude(state=Match.State.DONE)
    stopped = list(unfinished[: changes.MATCHES_AT_ONCE])
    for match in stopped:
        if match.room_id:
            close_if_over(room_id=match.room_id, now=now, abort=Stop.CALLED_OFF)
        match.state = Match.State.DONE
        match.save()
    return bool(stopped)


def _call(match: Match, now: datetime) -> None:
    event, slots = match.tournament.event, _slots(match)
    is_free = len(slots) < 2 and not event.is_tour
    unpaid = []
    for slot in slots:
        slot.subscription.event = event
        slot.outcome = Slot.Outcome.DISQUALIFIED if slot.subscription.is_disqualified else ""
        if not (slot.outcome or is_free or advances.pay_for(slot, now=now)):
            unpaid.append(slot.subscription.player_id)
    playing = [slot for slot in slots if not slot.outcome]
    # A final is played out for its order, and any other heat only until it is known who goes on.
    places = event.advancing if match.rounds_after else 1
    if len(playing) <= (0 if event.is_tour else places):
        for slot in playing:
            slot.place = 1
        _finish(match, slots)
        return
    room = Room(
        game_key=event.game_key,
        pack=event.pack,
        mode=event.mode,
        tickets=event.tickets,
        duration_s=event.duration_s,
        wait_s=event.wait_s,
        event_titles=(
            titles := in_every_language(
                lambda: f"{match.tournament} · {names.match_name(event.format, match)}"
            )
        ),
        event_title=titles[settings.LANGUAGE_CODE],
        event=event.contest,
        is_private=event.is_private,
        places=places,
        plays_on=event.is_tour,
    )
    players = [(slot.subscription.player, slot.subscription.address) for slot in playing]
    match.room, match.state = open_match(room, players, now=now), Match.State.CALLED
    match.save()
    room.seats.filter(player__in=unpaid).update(is_unpaid=True)
    Slot.objects.bulk_update([slot for slot in slots if slot.outcome], ["outcome"])


def _collect(match: Match, now: datetime) -> None:
    assert match.room is not None
    if match.room.status in (Room.Status.VOID, Room.Status.CANCELLED):
        match.room, match.state = None, Match.State.DRAWN
        match.save()
        return
    seats = {seat.player_id: seat for seat in match.room.seats.select_related("run__result")}
    slots = _slots(match)
    for slot in slots:
        if (seat := seats.get(slot.subscription.player_id)) is None:
            continue
        slot.outcome = ""
        if slot.subscription.is_disqualified:
            slot.outcome = Slot.Outcome.DISQUALIFIED
        elif seat.run:
            slot.run, slot.lives_left = seat.run, seat.lives_left or 0
            slot.place, slot.score = seat.run.result.place, seat.run.result.score
        elif seat.is_ready:
            slot.place = 1
        else:
            slot.outcome = Slot.Outcome.UNPAID if seat.is_unpaid else Slot.Outcome.ABSENT
            _pause_absent(match, slot.subscription, now)
    _finish(match, slots)


def _pause_absent(match: Match, subscription: Subscription, now: datetime) -> None:
    """Or someone who has left would go on paying for matches, and keep their rivals waiting."""
    event = match.tournament.event
    if event.style.has_table and match.rounds_after and not subscription.is_paused:
        Subscription.objects.filter(pk=subscription.pk).update(is_paused=True)
        text = gettext_lazy("You missed a match of %s, so you are paused. Come back when you are ready.")
        announcing.tell(event, [subscription.player], f"paused:{match.pk}", lambda: text % event, now=now)


def _finish(match: Match, slots: list[Slot]) -> None:
    style, showings = match.tournament.event.style, tuple(map(history.showing, slots))
    fixture = Fixture(tuple(slot.seed for slot in slots), match.rounds_after, match.group)
    winners = outcomes.winners(showings, style.advancing, may_draw=style.may_draw(match.group))
    through = style.through(outcomes.Played(showings, winners))
    for slot in slots:
        if not slot.outcome:
            beaten = Slot.Outcome.LOST if winners else Slot.Outcome.DREW
            slot.outcome = Slot.Outcome.WON if slot.seed in winners else beaten
        slot.save()
        live.tell(slot.subscription.player_id)
        left = style.matches_left(fixture, slot.subscription.matches_left, has_won=slot.seed in through)
        Subscription.objects.filter(pk=slot.subscription_id).update(matches_left=left, is_unbalanced=True)
    match.state = Match.State.DONE
    match.save()


def _slots(match: Match) -> list[Slot]:
    return list(match.slots.select_related("subscription__player"))
