"""A player's stock of power-ups."""

from django.db.models import F

from core import live, locks
from progress.models import Kit

MAX_PER_RUN = 5


def give(player_id: int, *, boosts: int = 0, hints: int = 0) -> None:
    locks.take_players(player_id)
    Kit.objects.get_or_create(player_id=player_id)
    Kit.objects.filter(player=player_id).update(boosts=F("boosts") + boosts, hints=F("hints") + hints)
    if boosts or hints:
        live.tell(player_id)
