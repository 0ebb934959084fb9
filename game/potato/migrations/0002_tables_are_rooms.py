"""Makes a room of each table, and moves its log to the engine's."""

from datetime import timedelta
from typing import Any

from django.db import migrations

# By a table's outcome: its room's status and reason.
ENDINGS = {
    "won": ("finished", "outright"),
    "too_few": ("lapsed", "unfilled"),
    "cancelled": ("cancelled", ""),
    "expired": ("void", "paused"),
    "void": ("void", ""),
}


def forwards(apps: Any, editor: object) -> None:
    tables = apps.get_model("arcade.Table").objects
    for table_id in list(tables.values_list("pk", flat=True)):
        table = tables.select_related("game").get(pk=table_id)
        room = _make_room(apps, table)
        _move_seats_and_log(apps, table, room)
        if not table.ended_at:
            _keep_going(apps, table, room)
    for table_id, again_id in tables.exclude(again=None).values_list("pk", "again"):
        apps.get_model("rooms.Room").objects.filter(pk=table_id).update(rematch=again_id)


def _make_room(apps: Any, table: Any) -> Any:
    game = table.game
    game.terms |= {"hands": table.hands, "hand_tickets": table.tickets, "is_ordered": table.is_ordered}
    game.save()
    status, reason = ENDINGS.get(table.outcome, ("playing" if game.seed else "open", ""))
    return apps.get_model("rooms.Room").objects.create(
        id=table.pk,
        game=game,
        game_key="potato",
        mode="potato",
        status="cancelled" if status == "void" and not game.seed else status,
        reason=reason,
        creator_id=table.host_id,
        min_size=2,
        size=12,
        tickets=table.tickets * (table.hands or 1),
        duration_s=3600,
        wait_s=table.minting_s,
        is_private=table.is_private,
        bots_wanted=table.bots_wanted,
        created_at=game.created_at,
        opens_at=table.opens_at,
        start_by=table.deadline,
        boards_by=None if table.status == "paused" else table.boards_by,
        outages_counted_at=table.up_since,
        ended_at=table.ended_at,
    )


def _move_seats_and_log(apps: Any, table: Any, room: Any) -> None:
    run_ids = {}
    for number, seat in enumerate(table.seats.order_by("pk")):
        own = {"player_id": seat.player_id, "player_bytes": seat.player_bytes}
        run_ids[number] = seat.run_id
        if room.status == "playing":
            run_ids[number] = table.game.runs.create(seat=number, loadout={"lives": seat.hands}, **own).pk
        apps.get_model("engine.Result").objects.filter(run=seat.run_id).update(
            details={"failed_passes": seat.failed_passes}
        )
        flags = {"is_ready": seat.is_ready, "has_board": seat.has_board}
        room.seats.create(
            address=seat.stake.address, stake=seat.stake, run_id=run_ids[number], **own, **flags
        )
    logged = apps.get_model("engine.LoggedMove")
    logged.objects.bulk_create(
        logged(
            game_id=table.game_id,
            run_id=run_ids.get(move.seat),
            number=move.number,
            kind=move.kind,
            at_ms=move.at_ms,
            args={"top": move.top, "bottom": move.bottom, "to": move.to} if move.kind == "drop" else None,
        )
        for move in table.moves.all()
    )


def _keep_going(apps: Any, table: Any, room: Any) -> None:
    game, kinds = table.game, {"room": f"room:potato:{room.pk}", "room bots": str(room.pk)}
    outage = (
        apps.get_model("engine.Outage")
        .objects.filter(ended_at__gt=table.up_since)
        .order_by("ended_at")
        .first()
    )
    if table.status == "paused":
        kinds["potato pause"], is_resuming = str(room.pk), table.is_resuming or table.boards_by is not None
        apps.get_model("potato.Pause").objects.create(
            room=room, ends_at=table.deadline, outages_counted_at=table.up_since, is_resuming=is_resuming
        )
    elif outage and game.started_at:  # It was about to be voided.
        game.cut_ms = max(0, (outage.began_at - game.started_at) // timedelta(milliseconds=1))
        game.save()
    due_at = (
        apps.get_model("engine.Heartbeat").objects.values_list("last_at", flat=True).first() or table.up_since
    )
    for kind, key in kinds.items():
        apps.get_model("core.Deadline").objects.create(kind=kind, key=key, due_at=due_at)


class Migration(migrations.Migration):
    dependencies = [("potato", "0001_engine"), ("fifsite", "0003_engine")]
    run_before = [("arcade", "0008_engine"), ("engine", "0003_old_columns"), ("rooms", "0006_old_columns")]
    operations = [migrations.RunPython(forwards)]
