"""What bots do in the Daily Round, through the same services as players."""

from datetime import datetime

from arcade.daily import plays, rounds
from arcade.daily.models import Play
from arcade.rules.daily import PLAY_MS
from game import entropy
from game.bots.playing import play_until
from game.runs.starting import start_run
from players.models import Player


def take_a_turn(bot: Player, *, now: datetime) -> None:
    """Begin a play, after buying more if none is left. The bot has a ticket."""
    today = rounds.current(now=now)
    if not today.entries.filter(player=bot, plays_left__gt=0).exists():
        rounds.buy(number=today.number, player=bot, tickets=1, once=entropy.new_id(), now=now)
    run = plays.begin(player=bot, run_id=entropy.new_id(), now=now)
    start_run(run_id=run.pk, player_bytes=entropy.source.randbytes(16), now=now)


def move_bots(*, now: datetime) -> None:
    running = Play.objects.filter(
        outcome="", ended_at=None, run__player__bot__isnull=False, run__game__started_at__lt=now
    )
    for play in running.select_related("run__player__bot", "run__game__edition").defer(
        "run__game__edition__picture_ids"
    ):
        assert play.run.player is not None
        play_until(play.run, play.run.player.bot.skill, now=min(now, play.run.game.instant(PLAY_MS)))
