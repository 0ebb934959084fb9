"""Seats a crowd in staked matches on a running site. Run in the site's environment; prints JSON.

Arguments: players, seats in each room, seconds of play, and "bought" or "booked". Booked tickets are written
straight into the ledger, which is quick but would fail an audit.
"""

import json
import sys
from uuid import uuid4

import django


def seat(count: int, size: int, duration_s: int, tickets_are: str) -> list[dict[str, object]]:
    from django.db import transaction
    from django.test import Client
    from django.utils import timezone

    from engine.bots import hiring
    from engine.models import Mode
    from players.models import Player
    from rooms import joining, opening, starting
    from rooms.models import Room, Seat
    from wallet.amounts import UNIT
    from wallet.ledger import books
    from wallet.linking import link
    from wallet.models import Kind, Reason
    from wallet.practice.wallets import key_of

    tickets, now = 20, timezone.now
    players = Player.objects.bulk_create(
        Player(username=f"p{uuid4().hex[:16]}", adult_since=now()) for _ in range(count)
    )
    if tickets_are == "bought":
        hiring.provide(players, tickets * UNIT, now=now(), spare_units=0)
    rooms, sessions = [], {}
    for first in range(0, count, size):
        group = players[first : first + size]
        with transaction.atomic():
            for player in group:
                if tickets_are == "booked":
                    purse = books.Name(
                        Kind.TICKETS, link(player=player, address=key_of(player).address, now=now()).address
                    )
                    books.post(
                        books.Posting(uuid4().hex, books.TICKET_SUPPLY, purse, tickets * UNIT, Reason.BOUGHT),
                        now=now(),
                    )
                browser = Client()
                browser.force_login(player)
                sessions[player.pk] = browser.cookies["sessionid"].value
            mode = Mode.DUEL if size == 2 else Mode.MULTIPLAYER
            room = Room(id=uuid4(), mode=mode, size=size, tickets=tickets, duration_s=duration_s, wait_s=600)
            rooms.append(opening.open_room(room, creator=group[0], now=now()))
            for player in group[1:]:
                joining.join_room(room_id=room.pk, player=player, now=now())
            for player in group:
                starting.get_ready(room_id=room.pk, player=player, player_bytes=uuid4().bytes, now=now())
    seats = Seat.objects.filter(room__in=rooms).values_list("player", "room", "run", "room__game__seed")
    return [
        {"session": sessions[player], "room": str(room), "run": str(run), "seed": bytes(seed or b"").hex()}
        for player, room, run, seed in seats
    ]


if __name__ == "__main__":
    django.setup()
    count, size, duration_s = map(int, sys.argv[1:4])
    print(json.dumps(seat(count, size, duration_s, sys.argv[4])))
