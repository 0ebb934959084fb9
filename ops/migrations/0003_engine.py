"""Fills the engine's tables and columns from those of the picture game, which later migrations remove."""

from collections.abc import Iterator
from datetime import timedelta
from typing import Any

from django.core.management.color import no_style
from django.db import migrations
from django.db.models import F, OuterRef, Subquery
from django.db.models.functions import JSONObject
from django.utils import timezone

KINDS = {"rooms": "room:pictures", "potato": "room:potato", "tournaments": "event:pictures"}
KINDS |= {"daily": "round:pictures", "pools": "pool:pictures"}


def forwards(apps: Any, editor: Any) -> None:
    _fill_games(apps)
    _copy_records(apps, editor)
    _name_contests(apps)
    _split_settings(apps)
    _cut_games(apps)
    due_at = (
        apps.get_model("engine.Heartbeat").objects.values_list("last_at", flat=True).first() or timezone.now()
    )
    deadline = apps.get_model("core.Deadline")
    deadline.objects.bulk_create(deadline(kind=kind, key=key, due_at=due_at) for kind, key in _open(apps))
    for statement in editor.connection.ops.sequence_reset_sql(no_style(), [apps.get_model("rounds.Round")]):
        editor.execute(statement)


def _fill_games(apps: Any) -> None:
    for name in ("Game", "Result", "Prize"):
        rows = apps.get_model("engine", name).objects
        rows.update(game_key="pictures")
        rows.filter(mode="potato").update(game_key="potato")
    for name in ("rooms.Room", "rooms.Seeker", "rounds.Round", "tournaments.Event", "tournaments.DailyHeats"):
        apps.get_model(name).objects.update(game_key="pictures")
    size = Subquery(apps.get_model("game.Edition").objects.filter(pk=OuterRef("edition")).values("size"))
    dealt = {"first_difficulty": F("first_difficulty"), "fixed_clock_s": F("fixed_clock_s")}
    apps.get_model("engine.Game").objects.update(
        terms=JSONObject(edition=F("edition"), bank_size=size, **dealt)
    )
    runs = apps.get_model("engine.Run").objects
    runs.update(loadout=JSONObject(lives=F("lives"), boosts=F("boosts"), hints=F("hints")))
    runs.filter(game__mode="potato").update(loadout=JSONObject(lives=F("lives")))
    runs.filter(due_at=None).update(is_sealed=True)
    drops = apps.get_model("engine.LoggedMove").objects.exclude(top=None)
    drops.update(args=JSONObject(top=F("top"), bottom=F("bottom")))


def _copy_records(apps: Any, editor: Any) -> None:
    editor.execute(
        "INSERT INTO engine_record (game_id, text, sha256) SELECT game_id, text, sha256 FROM game_record"
    )
    editor.execute(
        "INSERT INTO engine_rating (player_id, game_key, mu, sigma)"
        " SELECT player_id, 'pictures', mu, sigma FROM game_rating"
    )
    sources = {
        "rounds.Round": ("rounds.Round", "record_text", "record_hash"),
        "pools.Pool": ("pools.Pool", "record_text", "record_hash"),
        "tournaments.Event": ("tournaments.EventRecord", "text", "sha256"),
        "tournaments.Tournament": ("tournaments.TournamentRecord", "text", "sha256"),
    }
    for owner, (source, text, sha256) in sources.items():
        stored = apps.get_model(source).objects.exclude(**{text: ""})
        for pk in list(stored.values_list("pk", flat=True)):
            fields = dict(zip(("text", "sha256"), stored.values_list(text, sha256).get(pk=pk), strict=True))
            record = apps.get_model("engine.Record").objects.create(**fields)
            apps.get_model(owner).objects.filter(pk=pk).update(record=record)


def _name_contests(apps: Any) -> None:
    """They were named by their pages."""
    runs = apps.get_model("engine.Run").objects

    def contest_of(page: str) -> str:
        _, folder, name, *_ = page.split("/")
        if folder == "runs":
            return f"{runs.values_list('game__mode', flat=True).get(pk=name)}:pictures:{name}"
        return "queue:pictures:" if folder == "duel" else f"{KINDS[folder]}:{name}"

    columns = dict.fromkeys(["engine.Engagement", "engine.Payout", "engine.Prize"], "contest")
    columns |= {"fairplay.Hold": "contest", "progress.AssistedRun": "contest", "rooms.Room": "event"}
    for name, column in columns.items():
        model = apps.get_model(name)
        pages = list(model.objects.exclude(**{column: ""}).values_list("pk", column))
        rows = [model(pk=pk, **{column: contest_of(page)}) for pk, page in pages]
        model.objects.bulk_update(rows, [column], batch_size=200)


def _split_settings(apps: Any) -> None:
    for old in apps.get_model("arcade.ArcadeSettings").objects.values():
        of_pools = {name: old.pop(name) for name in ("pools_are_on", "pool_cap")}
        apps.get_model("pools.PoolSettings").objects.create(id=1, **of_pools)
        apps.get_model("rounds.RoundSettings").objects.create(**old)
    types, permissions = (
        apps.get_model(name).objects for name in ("contenttypes.ContentType", "auth.Permission")
    )
    heirs = {
        "arcadesettings": ["rounds.roundsettings", "pools.poolsettings"],
        "table": ["potato.table"],
        "seat": ["rooms.seat"],
    }
    for old in permissions.filter(content_type__app_label="arcade", content_type__model__in=heirs):
        action = old.codename.partition("_")[0]
        for app_label, model in (name.split(".") for name in heirs[old.content_type.model]):
            content_type, _ = types.get_or_create(app_label=app_label, model=model)
            name = f"Can {action} {app_label} {model.removeprefix(app_label[:-1])}"
            new, _ = permissions.get_or_create(
                content_type=content_type, codename=f"{action}_{model}", defaults={"name": name}
            )
            new.user_set.add(*old.user_set.all())
            new.group_set.add(*old.group_set.all())
    permissions.filter(content_type__app_label="arcade").delete()


def _cut_games(apps: Any) -> None:
    """A game that had met an outage was about to be voided."""
    outages = apps.get_model("engine.Outage").objects.order_by("ended_at")
    for game in (
        apps.get_model("engine.Game")
        .objects.filter(runs__is_sealed=False)
        .exclude(started_at=None)
        .distinct()
    ):
        if game.mode != "solo" and (outage := outages.filter(ended_at__gt=game.started_at).first()):
            game.cut_ms = max(0, (outage.began_at - game.started_at) // timedelta(milliseconds=1))
            game.save()


def _open(apps: Any) -> Iterator[tuple[str, str]]:
    """The kind and the key of a deadline for everything that has yet to end."""

    def ids(name: str, column: str = "pk", **conditions: Any) -> Any:
        return apps.get_model(name).objects.filter(**conditions).values_list(column, flat=True)

    contests = {
        "solo": ids("engine.Run", is_sealed=False, game__mode="solo"),
        "highscore": ids("game.Entry", outcome=""),
        "daily": ids("rounds.Play", outcome=""),
        "round": ids("rounds.Round", "number", paid_at=None),
        "room": ids("rooms.Room", ended_at=None),
        "queue": [""] * ids("rooms.Seeker").exists(),
        "event": ids("tournaments.Event", ended_at=None),
        "pool": ids("pools.Pool", paid_at=None),
    }
    yield from ((kind, f"{kind}:pictures:{pk}") for kind, found in contests.items() for pk in found)
    others = {
        "hold": ids("fairplay.Hold", status="held"),
        "room bots": ids("rooms.Room", status="open", bots_wanted__gt=""),
        "queue bots": ids("rooms.Seeker", bots_wanted__gt=""),
        "event bots": ids("tournaments.Event", status="open", bots_wanted__gt=""),
    }
    yield from ((kind, str(pk)) for kind, found in others.items() for pk in found)


class Migration(migrations.Migration):
    dependencies = [
        ("auth", "0012_alter_user_first_name_max_length"),
        ("core", "0001_initial"),
        ("engine", "0002_engine"),
        ("fairplay", "0004_contest"),
        ("fifsite", "0002_payouts"),
        ("pools", "0002_engine"),
        ("progress", "0004_engine"),
        ("rooms", "0005_engine"),
        ("rounds", "0002_engine"),
        ("tournaments", "0003_engine"),
    ]
    operations = [migrations.RunPython(forwards)]
