"""Opening the table: its first record, and on the practice chain its first pot."""

from datetime import datetime

from django.db import transaction

from game.highscore.models import POT, Table
from wallet.amounts import UNIT
from wallet.bridge import indexer
from wallet.chain.deployment import Deployment
from wallet.ledger import books, staking
from wallet.models import Kind, Transfer
from wallet.practice.keys import practice_key
from wallet.practice.opening import buy_house_tickets

OPENING_POT = 10 * UNIT
OPENING_KEY = "highscore:opening"


def table() -> Table:
    return Table.get_solo()


def open_practice_pot(deployment: Deployment, *, now: datetime) -> None:
    """Once, with tickets that the house really buys, since every ticket is backed."""
    if Transfer.objects.filter(key=f"{OPENING_KEY}:spend").exists():
        return
    buy_house_tickets(deployment, OPENING_POT)
    indexer.catch_up(deployment, now=now)
    house = books.Name(Kind.TICKETS, practice_key("house").address)
    with transaction.atomic():
        books.post(*staking.spending(OPENING_KEY, house, POT, OPENING_POT), now=now)
