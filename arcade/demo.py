"""Bots that keep the Daily Round, a table and the pools alive."""

from contextlib import suppress
from datetime import datetime, timedelta

from arcade.daily import rounds
from arcade.daily import sparring as daily_bots
from arcade.daily.models import Play
from arcade.pools import betting
from arcade.pools import sparring as pool_bots
from arcade.pools.models import Bet
from arcade.potato import minting
from arcade.potato.models import Table
from core.refusals import Refusal
from game import entropy
from game.bots import hiring
from game.bots.models import Strength
from players.models import Player
from wallet.amounts import UNIT

DAILY_BOTS = 4
# Few enough that a visitor can still come first.
DAILY_PLAYS_EACH = 2
# Long enough to send a friend the link.
COMPANY_AFTER = timedelta(seconds=15)


def keep_alive(*, now: datetime) -> None:
    for step in (_keep_a_table_open, _back_players, _play_the_round):
        with suppress(Refusal):  # The bot was taken meanwhile.
            step(now)


def _keep_a_table_open(now: datetime) -> None:
    waiting = Table.objects.filter(status=Table.Status.MINTING, is_private=False)
    waiting.filter(bots_wanted="", opens_at__lte=now - COMPANY_AFTER).update(bots_wanted=Strength.EASY)
    if not waiting.filter(host__bot__isnull=False).exists():
        (bot,) = hiring.hire(1, Strength.EASY, 0, now=now)
        table = minting.host(table_id=entropy.new_id(), player=bot, tickets=1, minting_s=120, now=now)
        Table.objects.filter(pk=table.pk).update(bots_wanted=Strength.EASY)


def _back_players(now: datetime) -> None:
    rooms = list(betting.open_matches(now).values_list("room", flat=True))
    backed = set(Bet.objects.filter(pool__in=rooms, player__bot__isnull=False).values_list("pool", flat=True))
    if len(backed) < len(rooms):
        # The demo's tournaments hire easy bots, so these are no entrants.
        backers = list(Player.objects.filter(bot__strength=Strength.HARD, is_active=True).order_by("pk")[:2])
        backers += [hiring.create(Strength.HARD, now=now) for _ in range(2 - len(backers))]
        hiring.provide(backers, len(rooms) * pool_bots.MOST_TICKETS * UNIT, now=now)
        pool_bots.back_open_matches(backers, now=now)


def _play_the_round(now: datetime) -> None:
    today = rounds.current(now=now)
    made = Play.objects.filter(entry__round=today, entry__player__bot__isnull=False)
    if made.filter(outcome="").count() >= 2 or made.count() >= DAILY_BOTS * DAILY_PLAYS_EACH:
        return
    entered = list(today.entries.filter(player__bot__isnull=False).values_list("player", flat=True))
    free = hiring.hire(DAILY_BOTS, Strength.EASY, UNIT, now=now)
    # Newcomers until there are enough, then those who have plays already.
    wanted = [bot for bot in free if (bot.pk in entered) == (len(entered) >= DAILY_BOTS)]
    daily_bots.take_a_turn(entropy.source.choice(wanted or free), now=now)
