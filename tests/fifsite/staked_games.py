"""Begins a duel, a High Score run, a daily play and a Hot Potato on a running site, and prints their sockets.

Run in the site's environment.
"""

import json
from datetime import timedelta
from uuid import uuid4

import django


def begin():
    from django.test import Client
    from django.utils.timezone import now

    from engine.bots import hiring
    from engine.runs.starting import start_run
    from game.highscore.entering import enter
    from game.potato import hosting
    from players.models import Player
    from rooms import joining, opening, starting
    from rooms.models import Room
    from rounds import days, plays
    from wallet.amounts import UNIT

    players = [Player.objects.create(username=f"player{number}", adult_since=now()) for number in range(6)]
    hiring.provide(players, UNIT, now=now(), spare_units=0)
    duel = Room(id=uuid4(), mode="duel", tickets=1, duration_s=60, wait_s=300)
    opening.open_room(duel, creator=players[0], now=now())
    table = hosting.host(table_id=uuid4(), player=players[2], tickets=1, minting_s=300, now=now())
    for room, seated in ((duel, players[:2]), (table, players[2:4])):
        for player in seated:
            if player != duel.creator:
                joining.join_room(room_id=room.pk, player=player, now=now())
        for player in seated:
            starting.get_ready(room_id=room.pk, player=player, player_bytes=None, now=now())
    days.buy(
        game_key="pictures",
        number=days.current("pictures", now=now()).number,
        player=players[5],
        tickets=1,
        once=uuid4(),
        now=now(),
    )
    for run in (
        enter(player=players[4], tickets=1, run_id=uuid4(), now=now()),
        plays.begin(game_key="pictures", player=players[5], run_id=uuid4(), now=now()),
    ):
        # So that they start with the others.
        start_run(run_id=run.pk, player_bytes=bytes(16), now=now() + timedelta(seconds=7))
    for player in players:
        (browser := Client()).force_login(player)
        run = player.runs.get()
        mode, game = run.game.mode, run.game
        yield {
            "path": f"/ws/potato/{game.uid}/"
            if mode == "potato"
            else f"/ws/{mode.replace('duel', 'room')}/{run.pk}/",
            "session": browser.cookies["sessionid"].value,
            "game": str(game.uid),
            "seed": bytes(game.seed).hex(),
        }


if __name__ == "__main__":
    django.setup()
    print(json.dumps(list(begin())))
