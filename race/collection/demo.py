"""`--demo`: bots own wizards and sell things, and a small tournament for MW is always coming."""

from datetime import datetime, timedelta

from django.utils.translation import pgettext

from core import deadlines
from core.words import say
from engine import entropy
from engine.bots import hiring
from engine.models import Strength
from race import names
from race.collection import bots, market, owning
from race.models import Wizard
from tournaments.bots import EVENT_BOTS
from tournaments.creating import create_event
from tournaments.models import Event, Format, Status
from wallet.amounts import UNIT

STARTS_AFTER = timedelta(seconds=90)


def keep_alive(now: datetime) -> None:
    # Stored in English, and translated where it is shown.
    title = say(lambda: pgettext("event title", "Broom heats"), "en")
    if not Event.objects.filter(title=title, creator=None, status__in=[Status.OPEN, Status.RUNNING]).exists():
        _hold_heats(title, now)
    elif (count := Wizard.objects.count()) < len(names.WIZARDS):
        _add_collector(count, now)


def _hold_heats(title: str, now: datetime) -> None:
    event = Event(id=entropy.new_id(), title=title, game_key="race", format=Format.HEATS, tickets=0, places=9)
    event.bots_wanted, event.bots_up_to, event.wait_s, event.reclaim_s = Strength.EASY, 7, 30, 30
    create_event(event, [now + STARTS_AFTER], now=now)
    deadlines.wake(EVENT_BOTS, event.pk, at=now)


def _add_collector(kind: int, now: datetime) -> None:
    """One at a time, as each takes the chain a moment. Every other sells its wizard, and the rest a broom."""
    wizard = bots.mint_wizard(bot := hiring.create(Strength.EASY, now=now), kind, now=now)
    for item in filter(None, wizard.slots[1 - kind % 2 :]):
        owning.equip(address=wizard.owner, token_id=wizard.token_id or 0, slot=item.slot or 0, item_id=None)
        market.offer(address=wizard.owner, item_id=item.pk, price_units=(5 + item.strength // 5) * UNIT)
    if not kind % 2:
        bots.send(
            bot, bots.contracts()["wizards"].functions.offer(wizard.token_id, (4 + kind) * UNIT), now=now
        )
