"""Makes a crowd on a running site, and prints its seats. Run in its environment, with a `Crowd` as JSON."""

# ruff: noqa: E402

import json
import sys
import time
from collections.abc import Sequence
from datetime import timedelta
from uuid import uuid4

import django

django.setup()

from django.conf import settings
from django.db import transaction
from django.test import Client
from django.utils.timezone import now
from web3 import Web3
from web3.contract.contract import ContractFunction
from web3.types import RPCEndpoint

from benchmarks.crowd import Crowd
from engine import contests
from engine.bots import hiring
from engine.models import Mode
from players.models import Player
from rooms import joining, opening, starting
from rooms.models import Room, Seat
from tournaments.creating import create_event
from tournaments.models import Event
from tournaments.subscribing import subscribe
from wallet.amounts import UNIT
from wallet.binding import site_deployment
from wallet.ledger import books
from wallet.linking import link
from wallet.models import Kind, Reason
from wallet.practice.wallets import key_of
from wallet.purse import purse_of

STAKE = 10  # the most that a new player may stake


def make(crowd: Crowd) -> list[dict[str, object]]:
    players = Player.objects.bulk_create(
        Player(username=f"p{uuid4().hex[:16]}", adult_since=now()) for _ in range(crowd.players)
    )
    if crowd.tickets == "booked":
        _book(players)
    elif settings.CHAIN_URL:
        _buy_on_anvil(players, 2 * STAKE * UNIT)
    else:
        hiring.provide(players, STAKE * UNIT, now=now(), spare_units=0)
    sessions = {}
    with transaction.atomic():
        for player in players:
            (browser := Client()).force_login(player)
            sessions[player.pk] = browser.cookies["sessionid"].value
    if crowd.event_in_s:
        _subscribe(players, crowd)
    if not crowd.size:
        return [{"session": session} for session in sessions.values()]
    rooms = [
        _seat(players[first : first + crowd.size], crowd) for first in range(0, len(players), crowd.size)
    ]
    seats = Seat.objects.filter(room__in=rooms).values_list("player", "room", "run", "room__game__seed")
    return [
        {"session": sessions[player], "room": str(room), "run": str(run), "seed": bytes(seed or b"").hex()}
        for player, room, run, seed in seats
    ]


def _book(players: Sequence[Player]) -> None:
    for player in players:
        with transaction.atomic():
            purse = books.Name(
                Kind.TICKETS, link(player=player, address=key_of(player).address, now=now()).address
            )
            books.post(
                books.Posting(uuid4().hex, books.TICKET_SUPPLY, purse, STAKE * UNIT, Reason.BOUGHT), now=now()
            )


def _buy_on_anvil(players: Sequence[Player], units: int) -> None:
    """It takes transactions from any address, unsigned."""
    on = site_deployment()

    def ask(method: str, *arguments: object) -> None:
        answer = on.chain.web3.provider.make_request(RPCEndpoint(method), list(arguments))
        assert "result" in answer, answer

    def send(sender: str, call: ContractFunction) -> None:
        contract = next(each for each in (on.reserve, on.token, on.game) if each.address == call.address)
        data = contract.encode_abi(call.fn_name, call.args)
        ask("eth_sendTransaction", {"from": sender, "to": call.address, "data": data, "gas": hex(500_000)})

    for player in players:
        address = Web3.to_checksum_address(uuid4().bytes + b"play")
        link(player=player, address=address, now=now())
        ask("anvil_setBalance", address, hex(10**18))
        send(address, on.reserve.functions.faucet(address))
        send(address, on.reserve.functions.approve(on.token.address, units))
        send(address, on.token.functions.mint(address, units))
        send(address, on.token.functions.approve(on.game.address, units))
        send(address, on.game.functions.buy(units))
    give_up_at = time.monotonic() + 120
    while purse_of(players[-1]).tickets_units < units:
        assert time.monotonic() < give_up_at, "The site did not book the purchases."
        time.sleep(0.2)


@transaction.atomic
def _seat(group: Sequence[Player], crowd: Crowd) -> Room:
    mode = Mode.DUEL if crowd.size == 2 else Mode.MULTIPLAYER
    room = Room(id=uuid4(), mode=mode, size=crowd.size, tickets=STAKE, duration_s=crowd.duration_s, wait_s=30)
    room.game_key = crowd.game_key or room.game_key
    opening.open_room(room, creator=group[0], now=now())
    for player in group[1:]:
        joining.join_room(room_id=room.pk, player=player, now=now())
    for player in group:
        starting.get_ready(room_id=room.pk, player=player, player_bytes=uuid4().bytes, now=now())
    return room


def _subscribe(players: Sequence[Player], crowd: Crowd) -> None:
    event = Event(
        id=uuid4(), title="Cup", places=len(players), wait_s=60, duration_s=crowd.duration_s, reclaim_s=0
    )
    create_event(event, [now() + timedelta(hours=1)], now=now())
    for player in players:
        subscribe(event_id=event.pk, player=player, now=now())
    starts_at = now() + timedelta(seconds=crowd.event_in_s)
    with transaction.atomic():
        event.tournaments.update(starts_at=starts_at)
        Event.objects.filter(pk=event.pk).update(starts_at=starts_at)
        contests.wake(event.contest, at=now())


if __name__ == "__main__":
    print(json.dumps(make(Crowd(**json.loads(sys.argv[1])))))
