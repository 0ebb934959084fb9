"""Owned wizards in races: what they fly with, and what they earn."""

from datetime import datetime
from functools import partial
from typing import Any

from django.db import transaction
from django.db.models import F, Q, Sum
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from core import locks
from core.refusals import Refusal
from engine import shares
from engine.models import Result, Run
from engine.rules import QUIT
from engine.runs import log
from engine.stakes import conflicts
from players import notifications
from players.alerts import alert_staff
from players.models import Notification, Player
from race import economy
from race.collection import owning
from race.models import Flight, Wizard
from race.rules.state import Gear
from race.signs import signs_of
from rooms.matching import POWER_RANGE
from rooms.models import Room
from tournaments.models import Match, Subscription
from wallet import mw
from wallet.amounts import UNIT, show_units
from wallet.bridge.news import tell_owners
from wallet.models import Reason


def is_for_mw(room: Room) -> bool:
    """A matched race, or a heat of a free tournament that the site holds."""
    if not (room.event and room.is_free):
        return room.is_matched
    return Match.objects.filter(room=room, tournament__event__creator=None).exists()


def is_racing(wizard: Wizard) -> bool:
    return wizard.flights.filter(status=Flight.Status.RACING).exists()


def check_ready(player: Player) -> None:
    if (wizard := owning.chosen_wizard(player)) and is_racing(wizard):
        raise Refusal(_("%s is still in a race. Wait until it ends, or pick another wizard.") % wizard)


def fit_out(run: Run, player: Player, loan: Gear) -> Gear:
    """What the seat flies. The caller holds the room's lock."""
    room = Room.objects.get(pk=run.game.uid)
    if not (room.power_ups or is_for_mw(room)):
        return loan
    if not run.game.terms.get("own_gear"):
        run.game.terms["own_gear"] = 1
        run.game.save(update_fields=["terms"])
    speed, power = economy.equipment_of(room.power)
    like_the_room = {"broom": speed, "power1": power, "power2": power}
    if owning.chosen_wizard(player):
        owning.lock()
    if (wizard := owning.chosen_wizard(player)) is None or is_racing(wizard):
        return loan._replace(**like_the_room) if loan.bot else loan
    flight = Flight.objects.create(
        game=run.game, seat=run.seat, wizard=wizard, address=wizard.owner, event=room.event
    )
    flight.items.set(filter(None, wizard.slots))
    gear = _gear_of(wizard, loan)
    # Or one could be matched on loan, and then put on the best.
    is_too_strong = room.is_matched and wizard.power > room.power + POWER_RANGE
    return gear._replace(**like_the_room) if is_too_strong else gear


def _gear_of(wizard: Wizard, loan: Gear) -> Gear:
    broom, *spells = wizard.slots
    own = {"wizard": wizard.kind} | ({"broom": broom.effect} if broom else {})
    for slot, spell in enumerate(spells, 1):
        if spell:
            own |= {
                f"spell{slot}": spell.kind,
                f"affinity{slot}": spell.affinity,
                f"power{slot}": spell.effect,
            }
    return loan._replace(**own)


def land(room: Room, now: datetime, **signal: Any) -> None:
    """In the transaction that ends the room. A void race gives nothing."""
    racing = Flight.objects.filter(game=room.game_id, status=Flight.Status.RACING)
    if room.game_key != "race" or not racing.exists():
        return
    owning.lock()
    flights = list(racing.select_related("wizard"))
    racing.update(status=Flight.Status.DONE, ended_at=now)
    tell_owners(*(flight.address for flight in flights))
    if room.status != Room.Status.FINISHED or not is_for_mw(room):
        return
    found = Result.objects.filter(run__game=room.game_id).select_related("run__game", "player__bot")
    out = Subscription.objects.filter(event__tournaments__matches__room=room, is_disqualified=True)
    stayed = {
        result.run.seat: result
        for result in found.exclude(ending=QUIT).exclude(player__in=out.values("player"))
        if result.player and result.player.is_active
    }
    people = {
        seat for seat, result in stayed.items() if result.details["time_ms"] and _is_person(result.player)
    }
    final_mw = _final_prizes(room)
    for flight in flights:
        if result := stayed.get(flight.seat):
            flight.status, flight.ended_at = Flight.Status.DONE, now
            _reward(flight, result, len(people - {flight.seat}), final_mw, now)


def _is_person(player: Player | None) -> bool:
    """One who counts as a rival. A guest is only another tab."""
    return player is not None and not (player.is_guest or hasattr(player, "bot"))


def _final_prizes(room: Room) -> list[int]:
    if not Match.objects.filter(room=room, rounds_after=0).exists():
        return []
    raced = Flight.objects.filter(event=room.event).values("address").distinct().count()
    return shares.split(economy.FINAL_MW * raced, shares.PODIUM)


def _reward(flight: Flight, result: Result, people: int, final_mw: list[int], now: datetime) -> None:
    assert result.place
    place, details = result.place, result.details
    counts = {name: details[name] for name in ("hits", "blocks", "pickups")}
    flight.xp = economy.xp_of(place, has_finished=bool(details["time_ms"]), **counts)
    if not details["time_ms"]:
        _pay(flight, now)
        return
    prize = economy.prize_mw(place, flight.wizard.level, people) * UNIT
    flight.units = min(prize, cap_left_units(flight.address, flight.wizard, now=now))
    flight.is_capped = flight.units < prize
    flight.final_units = sum(final_mw[place - 1 : place]) * UNIT
    signs = [each for each in signs_of(log.read_cached(result.run).state, flight.seat) if each.is_strong]
    if signs:
        flight.status, flight.reasons = Flight.Status.HELD, " ".join(each.reason for each in signs)
        flight.save()
        transaction.on_commit(partial(alert_staff, "A prize in MW is held", f"{flight}: {flight.reasons}"))
    else:
        _pay(flight, now)


def cap_left_units(address: str, wizard: Wizard | None, *, now: datetime) -> int:
    """Until midnight. A wizard takes its cap along, so passing it between wallets gains nothing."""
    midnight = timezone.localtime(now, timezone.get_default_timezone()).replace(
        hour=0, minute=0, second=0, microsecond=0
    )
    today = Flight.objects.filter(ended_at__gte=midnight).exclude(status=Flight.Status.VOID)
    won = (
        today.filter(whose).aggregate(all=Sum("units", default=0))["all"]
        for whose in (Q(address=address), Q(wizard=wizard))
    )
    return max(0, economy.DAILY_CAP_MW * UNIT - int(max(won)))


def _pay(flight: Flight, now: datetime) -> None:
    flight.status = Flight.Status.DONE
    flight.save()
    has_risen = economy.level_of(flight.wizard.xp + flight.xp) > flight.wizard.level
    Wizard.objects.filter(pk=flight.wizard_id).update(
        xp=F("xp") + flight.xp, is_unannounced=has_risen or flight.wizard.is_unannounced
    )
    mw.move(
        f"flight:{flight.pk}",
        mw.SUPPLY,
        mw.purse(flight.address),
        flight.won_units,
        Reason.MW_EARNED,
        now=now,
    )


@locks.atomic
def decide(*, flight_id: int, staff: Player, release: bool, now: datetime) -> None:
    """Staff pay a held prize, or void it."""
    owning.lock()
    flight = Flight.objects.select_related("wizard", "game").get(pk=flight_id)
    if flight.status != Flight.Status.HELD:
        raise Refusal(_("That prize is not held."))
    is_own = owning.address_of(staff.pk) == flight.address
    has_flown = flight.game.runs.filter(player=staff).exists()
    contest = flight.event or Room.objects.get(game=flight.game).contest
    conflicts.check(staff, has_stake=is_own or has_flown, contest=contest)
    if release:
        _pay(flight, now)
        text = gettext_lazy("Your prize of %s MW has passed its check, and is paid.")
    else:
        flight.status = Flight.Status.VOID
        flight.save(update_fields=["status"])
        text = gettext_lazy("Your prize of %s MW has failed a fair play check.")
    notifications.notify(
        Player.objects.filter(wallet__address=flight.address),
        Notification.Kind.REWARD,
        key=f"flight:{flight.pk}",
        text=lambda: text % show_units(flight.won_units),
        page=flight.game.game_type.room_url(flight.game.uid),
        now=now,
    )
