"""What bots do in a daily round, through the same services as players."""

from datetime import datetime

from engine import entropy, games
from engine.bots import hiring
from engine.models import Mode, Strength
from engine.runs.starting import start_run
from players.models import Player
from rounds import days, plays
from rounds.models import Play
from wallet.amounts import UNIT

DEMO_BOTS = 4
# Few enough that a visitor can still come first.
DEMO_PLAYS_EACH = 2


def take_a_turn(bot: Player, game_key: str, *, now: datetime) -> None:
    """Begin a play, after buying more if none is left. The bot has a ticket."""
    today = days.current(game_key, now=now)
    if not today.entries.filter(player=bot, plays_left__gt=0).exists():
        days.buy(
            game_key=game_key, number=today.number, player=bot, tickets=1, once=entropy.new_id(), now=now
        )
    run = plays.begin(game_key=game_key, player=bot, run_id=entropy.new_id(), now=now)
    start_run(run_id=run.pk, player_bytes=entropy.source.randbytes(16), now=now)


def keep_alive(now: datetime) -> None:
    """For `--demo`."""
    for game_type in games.fitting(Mode.DAILY):
        today = days.current(game_type.key, now=now)
        made = Play.objects.filter(entry__round=today, entry__player__bot__isnull=False)
        if made.filter(outcome="").count() >= 2 or made.count() >= DEMO_BOTS * DEMO_PLAYS_EACH:
            continue
        entered = list(today.entries.filter(player__bot__isnull=False).values_list("player", flat=True))
        free = hiring.hire(DEMO_BOTS, Strength.EASY, UNIT, now=now)
        # Newcomers until there are enough, then those who have plays already.
        wanted = [bot for bot in free if (bot.pk in entered) == (len(entered) >= DEMO_BOTS)]
        take_a_turn(entropy.source.choice(wanted or free), game_type.key, now=now)
