"""Gives a payout and a ranking to each contest that may still change: one with a held or unsettled prize."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import timedelta
from typing import Any

from django.db import migrations
from django.db.models import F, Q

STRONG_HOLD = timedelta(days=30)
# The player, address, place, weight and runs of each entrant.
Ranking = Iterator[tuple[int, str, int | None, int, list[Any]]]


def forwards(apps: Any, schema_editor: object) -> None:
    _number_places(apps)
    _build_payouts(apps)
    _update_holds(apps)
    _fill_in_times(apps)


def _first_award(prize: Any, inherited: dict[int, Any]) -> Any:
    """A voided prize was passed on whole, as a new one."""
    while prize.pk in inherited:
        prize = inherited[prize.pk]
    return prize


def _inherited(apps: Any) -> dict[int, Any]:
    passed = apps.get_model("fairplay.Hold").objects.exclude(passed_to=None).select_related("prize")
    return {hold.passed_to_id: hold.prize for hold in passed}


def _number_places(apps: Any) -> None:
    prizes, inherited = apps.get_model("game.Prize").objects, _inherited(apps)
    for prize in prizes.filter(mode__in=["tournament", "daily"]).iterator():
        last = int(_first_award(prize, inherited).key.rpartition(":")[2])
        if (place := last + (prize.mode == "tournament")) != 1:
            prizes.filter(pk=prize.pk).update(place=place, counted=False)


def _payout_key(prize: Any) -> str:
    if prize.mode == "pool":
        return f"pool:{prize.page.split('/')[2]}"
    parts = 3 if prize.mode in ("tournament", "tour") else 2
    return ":".join(prize.key.split(":")[:parts])


def _build_payouts(apps: Any) -> None:
    prizes, inherited = apps.get_model("game.Prize").objects, _inherited(apps)
    half_paid = apps.get_model("arcade.Pool").objects.filter(paid_at=None).values_list("pk", flat=True)
    is_open = Q(status="held") | Q(reward__unsettled_units__gt=0)
    pages = prizes.filter(is_open | Q(page__in=[f"/pools/{pk}/" for pk in half_paid])).values("page")
    groups = defaultdict(list)
    for prize in prizes.filter(page__in=pages).select_related("reward").order_by("pk"):
        groups[_payout_key(_first_award(prize, inherited))].append(prize)
    for key, group in groups.items():
        rewards = [prize.reward for prize in group if prize.reward]
        payout = apps.get_model("game.Payout")(
            key=key,
            mode=group[0].mode,
            page=group[0].page,
            pot_label=":".join(key.split(":")[:2]),
            units=sum(prize.units for prize in group if prize.pk not in inherited),
            rule="winners",
            record_hash=rewards[0].record_hash if rewards else "",
            claimable_at=rewards[0].due_at if rewards else group[0].won_at,
            status="done",
        )
        payout.save()
        rank = RANKINGS.get(payout.mode, _rank_game)
        voided = {prize.player_id for prize in group if prize.status == "void"}
        for player_id, address, place, weight, run_ids in rank(apps, payout):
            payout.entrants.create(
                player_id=player_id,
                address=address,
                place=place,
                weight=weight,
                run_ids=[str(each) for each in run_ids],
                is_void=player_id in voided,
            )
        payout.save()
        prizes.filter(pk__in=[prize.pk for prize in group]).update(payout=payout)
        apps.get_model("fairplay.Hold").objects.filter(prize__in=group).update(payout=payout)


def _rank_game(apps: Any, payout: Any) -> Ranking:
    name, _, uid = payout.key.partition(":")
    seats = apps.get_model("rooms.Seat" if name == "room" else "arcade.Seat").objects
    for seat in seats.filter(run__game__uid=uid).order_by("run__result__place", "pk"):
        yield seat.player_id, seat.stake.address, seat.run.result.place, 0, [seat.run_id]


def _rank_high_score(apps: Any, payout: Any) -> Ranking:
    entry = apps.get_model("game.Entry").objects.get(stake__key=payout.key)
    payout.pot_label, payout.record_hash = "highscore", entry.run.game.record.sha256
    yield entry.stake.player_id, entry.stake.address, 1, 0, [entry.run_id]


def _rank_round(apps: Any, payout: Any) -> Ranking:
    day = apps.get_model("arcade.Round").objects.get(number=payout.key.partition(":")[2])
    payout.pot_label, payout.rule, payout.paid_places = "daily", "totals", 10
    payout.units, payout.record_hash = day.pot_units - day.service_units, day.record_hash
    linked = dict(apps.get_model("wallet.Wallet").objects.values_list("player", "address"))
    ranked = day.entries.filter(Q(player__is_active=True) | Q(prize__isnull=False), total__gt=0)
    for place, entry in enumerate(ranked.order_by("-total", "reached_at", "pk"), 1):
        run_ids = entry.plays.filter(outcome="counted").values_list("run", flat=True)
        yield entry.player_id, linked.get(entry.player_id, entry.address), place, entry.total, run_ids


def _rank_pool(apps: Any, payout: Any) -> Ranking:
    pool = apps.get_model("arcade.Pool").objects.get(pk=payout.key.partition(":")[2])
    pool.payout = payout
    pool.save()
    payout.rule, payout.status = "bets", "done" if pool.paid_at else "due"
    payout.units = sum(bet.gain_units for bet in pool.bets.all())
    for bet in pool.bets.order_by("pk"):
        is_right = bet.seat_id == pool.winner_id
        run_ids = [pool.winner.run_id] if is_right else []
        yield bet.player_id, bet.stake.address, 1 if is_right else None, bet.stake.units, run_ids
    for subscription in pool.match.tournament.event.subscriptions.all():
        yield subscription.player_id, "", None, 0, []


def _rank_event(apps: Any, payout: Any) -> Ranking:
    _, event_id, name = payout.key.split(":")
    event = apps.get_model("tournaments.Event").objects.get(pk=event_id)
    paid = event if name == "tour" else event.tournaments.get(number=name)
    paid.payout = payout
    paid.save()
    slots = apps.get_model("tournaments.Slot").objects.filter(subscription__event=event)
    if name != "tour":
        slots = slots.filter(match__tournament=paid)
        payout.rule = "podium"
        payout.paid_places = slots.filter(match__rounds_after=0, outcome="won").count()
    scores, positions = defaultdict[int, int](int), defaultdict[int, int](int)
    run_ids, reached = defaultdict[int, list[Any]](list), {}
    in_order = slots.order_by("match__round", F("place").asc(nulls_last=True), "-lives_left", "seed")
    for slot in in_order.select_related("match"):
        scores[slot.subscription_id] += slot.score
        run_ids[slot.subscription_id] += [slot.run_id] if slot.run_id else []
        reached[slot.subscription_id] = (
            -slot.match.round,
            slot.place is None,
            positions[slot.match_id],
            slot.seed,
        )
        positions[slot.match_id] += 1

    def order(pk: int) -> tuple[int, ...]:
        if name == "tour":
            return -scores[pk], not run_ids[pk]
        return *reached[pk][:3], -scores[pk], reached[pk][3]

    entered = event.subscriptions.in_bulk()
    ranked = sorted((pk for pk in sorted(reached) if not entered[pk].is_disqualified), key=order)
    orders = [order(pk) for pk in ranked]
    places = {pk: orders.index(order(pk)) + 1 for pk in ranked}
    for pk in [*ranked, *sorted(entered.keys() - places.keys())]:
        yield entered[pk].player_id, entered[pk].address, places.get(pk), 0, run_ids[pk]


RANKINGS = {
    "highscore": _rank_high_score,
    "daily": _rank_round,
    "pool": _rank_pool,
    "tournament": _rank_event,
    "tour": _rank_event,
}


def _update_holds(apps: Any) -> None:
    for hold in apps.get_model("fairplay.Hold").objects.filter(status="held"):
        if any("too fast" in reason or "too even" in reason for reason in hold.reasons):
            # On top of the time that it had, as staff did not expect that waiting would void it.
            hold.is_strong, hold.due_at = True, hold.due_at + STRONG_HOLD
            hold.save()
    # A held High Score run had not been judged. The timer now judges it, and holds it only if it won.
    apps.get_model("game.Entry").objects.filter(outcome="held").update(outcome="")


def _fill_in_times(apps: Any) -> None:
    rounds, opened_at = apps.get_model("arcade.Round").objects, None
    for number, closes_at in list(rounds.order_by("number").values_list("number", "closes_at")):
        rounds.filter(number=number).update(opened_at=opened_at or closes_at - timedelta(days=1))
        opened_at = closes_at
    heartbeat = apps.get_model("game.Heartbeat").objects.exclude(last_at=None).first()
    if heartbeat:
        events = apps.get_model("tournaments.Event").objects
        events.update(outages_counted_at=heartbeat.last_at)
        # So that a tour pays the tournaments that it has finished.
        events.filter(status="running").update(due_at=heartbeat.last_at)


class Migration(migrations.Migration):
    dependencies = [
        ("fifsite", "0001_initial"),
        ("arcade", "0004_payouts"),
        ("fairplay", "0002_strong_holds"),
        ("tournaments", "0002_payouts_and_outages"),
        ("rooms", "0001_initial"),
    ]
    run_before = [("arcade", "0005_remove_prize_links"), ("fairplay", "0003_remove_succession")]
    operations = [migrations.RunPython(forwards)]
