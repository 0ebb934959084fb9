"""Fills a site by running against the RELEASED code, so its imports must not follow today's.

It writes `manifest.json` and `backup.tar.gz` to the current folder.
The site's clock starts seven hours ago and moves only when told to. Every player buys 40 tickets.
"""

import json
import os
from datetime import timedelta
from pathlib import Path
from random import Random

import time_machine
from allauth.account.models import EmailAddress
from django.conf import settings
from django.contrib.auth.hashers import make_password
from django.contrib.auth.models import Group, Permission
from django.core.management import call_command
from django.test import Client
from django.utils import timezone
from django.utils.module_loading import import_string

from arcade.daily import plays, rounds
from arcade.models import ArcadeSettings, Pool, Round, Table
from arcade.pools import betting
from arcade.potato import log as potato_log
from arcade.potato import minting, playing
from arcade.rules import potato
from dao import text
from dao.models import Proposal
from dao.payments import Payment
from dao.people import Party
from game import entropy
from game.bots.brain import Skill
from game.bots.playing import play_until
from game.fairplay import deciding
from game.fairplay.models import Hold
from game.highscore.entering import enter
from game.highscore.table import open_practice_pot
from game.models import Heartbeat, Mode, Record, Run
from game.outages import heartbeat
from game.owners import Owner
from game.pictures.editions import install_builtin
from game.runs.starting import start_run
from game.solo.closing import close_run
from game.solo.starting import create_run
from players.models import Player
from rooms import joining, opening, refereeing, starting
from rooms.models import Room
from tournaments.creating import create_event
from tournaments.models import Event, EventRecord, Status
from tournaments.subscribing import subscribe
from wallet.amounts import UNIT
from wallet.binding import site_chain, site_deployment
from wallet.bridge import indexer
from wallet.practice import wallets
from wallet.practice.keys import ROLES, practice_folder, practice_key
from wallet.practice.process import PracticeNode
from wallet.purse import purse_of

PASSWORD = "a horse of another colour"
# In a game that is played out, a player earlier in this list beats a later one, and "script" beats all.
HONEST = "ada ben cy dee eve fay gus hal ivy jo kit lee max ned oz pia quin ray sam".split()  # noqa: SIM905
SCRIPT = Skill(100, 0, 0, 0, last_level=24)
# Too short to lose three lives in, so whoever leads at the upgrade wins.
MATCH_S = 30
GAME_TIMERS = [
    "game.tasks.judge_high_scores",
    "rooms.tasks.referee_rooms",
    "tournaments.tasks.run_events",
    "arcade.tasks.run_games",
]
people = {}
now = timezone.now


def tick(seconds=1, timers=GAME_TIMERS):
    clock.shift(timedelta(seconds=seconds))
    heartbeat.beat(now=now())
    for name in timers:
        import_string(name)()


def wait_until(condition, seconds=5):
    for _ in range(200):
        if condition():
            return
        tick(seconds)
    raise AssertionError("The games do not go on.")


def settle():
    for _ in range(6):
        tick(timers=["wallet.tasks.settle", "wallet.tasks.index_chain"])


def finder(finds):
    """Too few finds to be flagged. It then quits, unless the game is cut off before."""
    return Skill(1500, 0.3, 0, 0, last_level=8 + finds)


def skill_of(player):
    name = player.username
    return SCRIPT if name == "script" else finder(max(1, 4 - HONEST.index(name) % 6))


def play(runs, seconds=25):
    """Without the timers, which would end a match before its moves are logged."""
    tick(seconds, timers=[])
    for run in runs:
        play_until(run, skill_of(run.player), now=now())


def sign_up(deployment):
    password = make_password(PASSWORD)
    for name in [*HONEST, "script", "owner", "referee", "organiser"]:
        people[name] = player = Player.objects.create(
            username=name, email=f"{name}@example.com", password=password, adult_since=now()
        )
        EmailAddress.objects.create(user=player, email=player.email, primary=True, verified=name != "ben")
    for name in [*HONEST, "script"]:
        wallets.open_wallet(deployment, people[name], now=now(), play_coin=False)
        wallets.buy_tickets(deployment, people[name], 40 * UNIT)
    indexer.catch_up(deployment, now=now())

    Player.objects.filter(username__in=["owner", "referee", "organiser"]).update(is_staff=True)
    Player.objects.filter(username="owner").update(is_superuser=True)
    people["referee"].user_permissions.add(Permission.objects.get(codename="change_hold"))
    people["organiser"].groups.add(organisers := Group.objects.create(name="Organisers"))
    codenames = ["change_event", "change_subscription", "change_round", "change_arcadesettings"]
    organisers.permissions.set(Permission.objects.filter(codename__in=codenames))


def start(run):
    return start_run(run_id=run.pk, player_bytes=bytes(16), now=now())


def solo(name):
    run = start(create_run(owner=Owner(people[name], None), now=now()))
    play([run])
    close_run(run_id=run.pk, now=now())


def high_score(name):
    return start(enter(player=people[name], tickets=1, run_id=entropy.new_id(), now=now()))


def open_room(*names, size=2, wait_s=60):
    mode = Mode.DUEL if size == 2 else Mode.MULTIPLAYER
    room = Room(id=entropy.new_id(), mode=mode, size=size, tickets=1, reclaim_s=0)
    room.wait_s, room.duration_s = wait_s, MATCH_S
    opening.open_room(room, creator=people[names[0]], now=now())
    for name in names[1:]:
        joining.join_room(room_id=room.pk, player=people[name], now=now())
    return room


def get_ready(room):
    for seat in room.seats.all():
        starting.get_ready(room_id=room.pk, player=seat.player, player_bytes=bytes(16), now=now())
    return list(Run.objects.filter(game=room.game_id))


def play_rooms(*rooms):
    play([run for room in rooms for run in get_ready(room)])
    for room in rooms:
        refereeing.poke(room.pk, now=now())
    wait_until(lambda: not Room.objects.filter(pk__in=[room.pk for room in rooms], ended_at=None))


def new_event(title, names, starts_s=(10,), **terms):
    event = Event(
        id=entropy.new_id(),
        title=title,
        places=len(names),
        wait_s=120,
        duration_s=MATCH_S,
        reclaim_s=0,
        **terms,
    )
    create_event(event, [now() + timedelta(seconds=each) for each in starts_s], now=now())
    for name in names:
        subscribe(event_id=event.pk, player=people[name], now=now())
    return event


def called(event):
    rooms = Room.objects.filter(event_page=event.get_absolute_url(), ended_at=None)
    wait_until(lambda: rooms.exists() or Event.objects.get(pk=event.pk).ended_at)
    return list(rooms.all())


def play_out(event):
    while rooms := called(event):
        play_rooms(*rooms)


def bet(name, room, on, tickets):
    seat = room.seats.get(player=people[on])
    betting.back(
        room_id=room.pk,
        player=people[name],
        seat_id=seat.pk,
        tickets=tickets,
        once=entropy.new_id(),
        now=now(),
    )


def daily_play(name):
    number = rounds.current(now=now()).number
    rounds.buy(number=number, player=people[name], tickets=1, once=entropy.new_id(), now=now())
    return start(plays.begin(player=people[name], run_id=entropy.new_id(), now=now()))


def daily_round(*names):
    today = rounds.current(now=now())
    play([daily_play(name) for name in names])
    tick(5)
    rounds.close_now(number=today.number, now=now())
    wait_until(lambda: Round.objects.get(pk=today.pk).paid_at)
    return today


def open_table(minting_s=30, **hands):
    host = people[next(iter(hands))]
    table = minting.host(table_id=entropy.new_id(), player=host, tickets=1, minting_s=minting_s, now=now())
    for name, count in hands.items():
        minting.buy_hands(
            table_id=table.pk, player=people[name], hands=count, once=entropy.new_id(), now=now()
        )
    return table


def light(table):
    for seat in table.seats.all():
        minting.get_ready(table_id=table.pk, player=seat.player, now=now())


def pass_potato(table):
    table = potato_log.tables().get(pk=table.pk)
    terms = potato_log.terms_of(table)
    state = potato_log.read(table, terms)
    top, bottom = potato.decks(terms, state)
    twin = next(place for place in top if place in bottom)
    slots, target = (top.index(twin), bottom.index(twin)), potato.targets(terms, state)[0]
    move = potato.Move(potato.Kind.DROP, 0, terms.owners[state.holder], *slots, target)
    playing.play(table_id=table.pk, move=move, now=now())


def finish_games():
    solo("ada")
    play([high_score("ada")])
    tick(5)
    play_rooms(open_room("ada", "ben"), open_room("gus", "hal", "ivy", size=3))
    knockout = new_event("Spring Cup", ["ada", "ben"])
    [final] = called(knockout)
    bet("cy", final, "ada", 1)
    bet("dee", final, "ben", 2)
    play_out(knockout)
    play_out(new_event("League", HONEST[:6], format="groups"))
    play_out(new_event("Sprint", HONEST[6:10], format="heats"))
    play_out(new_event("Old Tour", ["max", "ned"], starts_s=(10, 130), tour_percent=30))
    daily_round("max", "ned")
    light(table := open_table(ada=1, ben=2))
    tick(6)
    pass_potato(table)
    wait_until(lambda: Table.objects.get(pk=table.pk).ended_at)


def hold_wins():
    def latest(**which):
        return Hold.objects.filter(**which).latest("pk").pk

    play_rooms(open_room("script", "ben"))
    holds = {"decided": latest()}
    deciding.decide(hold_id=latest(), status="void", staff=people["referee"], why="A script.", now=now())
    play([high_score("script")])
    tick(5)
    holds["high score"] = latest(mode=Mode.HIGH_SCORE)
    play_rooms(open_room("script", "ada"))
    holds["duel"] = latest(mode=Mode.DUEL)
    deciding.answer(hold_id=holds["duel"], text="I am just quick.", now=now())
    daily = daily_round("script", "ada", "ben", "cy")
    holds["daily"] = latest(mode=Mode.DAILY)
    play_out(new_event("Fast Heats", ["script", "ada", "ben", "cy"], format="heats"))
    holds["heats"] = latest(mode=Mode.TOURNAMENT)
    knockout = new_event("Fast Cup", ["script", "ada"])
    [final] = called(knockout)
    bet("ben", final, "script", 1)
    bet("cy", final, "ada", 2)
    bet("dee", final, "ada", 3)
    play_out(knockout)
    wait_until(lambda: not Pool.objects.filter(paid_at=None))
    holds["pool"], holds["knockout"] = latest(mode=Mode.POOL), latest(mode=Mode.TOURNAMENT)
    return {"holds": holds, "held_round": f"{daily.get_absolute_url()}record.json"}


def govern(deployment):
    def let_the_chain_wait(seconds):
        deployment.chain.web3.manager.request_blocking("evm_increaseTime", [seconds])

    ada, fund, treasury = people["ada"], deployment.fund, deployment.treasury
    address = wallets.key_of(ada).address
    wallets.give_tokens(deployment, address, 10 * UNIT)
    wallets.send(deployment, ada, deployment.token.functions.approve(treasury.address, 10 * UNIT))
    wallets.send(deployment, ada, treasury.functions.buy(7, 10 * UNIT))
    wallets.claim(deployment, ada)
    let_the_chain_wait(2)
    # For nobody whose balance a test watches: the upgraded site pays it whenever the chain's clock allows.
    grant = Payment("tickets", Party("0x" + "11" * 20), UNIT).data
    wording = text.write_wording("A ticket for a friend", "He came *so* close.", address)
    wallets.send(deployment, ada, fund.functions.propose([fund.address], [0], [grant], wording))
    tick(timers=["wallet.tasks.index_chain", *["dao.tasks.follow_chain"] * 3])
    proposal = Proposal.objects.get()
    let_the_chain_wait(6)
    wallets.send(deployment, ada, fund.functions.castVoteWithReason(proposal.chain_id, 1, "Well earned."))
    return proposal.get_absolute_url()


def leave_games_under_way():
    """test_upgrade.py says how each must end. Nobody moves after this."""
    tour = new_event("New Tour", ["max", "ned"], starts_s=(10, 360), tour_percent=30)
    cup = new_event("Autumn Cup", ["ada", "ben", "cy", "dee"])
    play_rooms(*called(cup), *called(tour))
    wait_until(lambda: tour.tournaments.filter(status=Status.FINISHED))
    today = rounds.current(now=now())
    Round.objects.filter(pk=today.pk).update(closes_at=now() + timedelta(minutes=5))
    play([daily_play("jo")])
    settle()

    [taking_bets] = called(new_event("Winter Cup", ["cy", "dee"]))
    bet("sam", taking_bets, "cy", 2)
    [final] = called(cup)
    bet("eve", final, "ada", 1)
    bet("fay", final, "ben", 2)
    pool = Pool.objects.get(room=final)
    duel = open_room("gus", "hal")
    runs = [*get_ready(final), *get_ready(duel), high_score("ivy"), daily_play("kit")]
    waiting_room = open_room("lee", wait_s=120)
    waiting_table = open_table(minting_s=60, oz=1, pia=2)
    tick(4)
    light(burning_table := open_table(quin=1, ray=3))
    solo_run = start(create_run(owner=Owner(people["sam"], None), now=now()))
    tick(6, timers=[])
    pass_potato(burning_table)
    for run in [*runs, solo_run]:
        # Ben and Hal find nothing, and nobody quits.
        if run.player.username not in ("ben", "hal"):
            play_until(run, Skill(1500, 0.2, 0, 0), now=min(now(), run.game.instant(4000)))
    tick(0.1, timers=settings.TIMERS_S)

    def record(game):
        return f"/games/{game.uid}/record.json"

    return {
        "pages_under_way": [
            *(each.get_absolute_url() for each in (tour, cup, final, duel, waiting_room, today)),
            *(each.get_absolute_url() for each in (waiting_table, burning_table, pool)),
            *(each.get_absolute_url() for each in (taking_bets, Pool.objects.get(room=taking_bets))),
        ],
        "records_to_come": {
            "duel": record(duel.game),
            "high score": record(runs[-2].game),
            "daily play": record(runs[-1].game),
            "solo": record(solo_run.game),
            "burning table": record(burning_table.game),
            "waiting table": record(waiting_table.game),
            "round": f"{today.get_absolute_url()}record.json",
            "pool": f"{pool.get_absolute_url()}record.json",
            "cup": f"{cup.get_absolute_url()}record.json",
            "tour": f"{tour.get_absolute_url()}record.json",
        },
    }


def stored_records():
    found = {f"/games/{each.game.uid}/record.json": each.text for each in Record.objects.all()}
    for each in EventRecord.objects.all():
        found[f"{each.event.get_absolute_url()}record.json"] = each.text
    for each in [*Round.objects.exclude(record_text=""), *Pool.objects.exclude(record_text="")]:
        found[f"{each.get_absolute_url()}record.json"] = each.record_text
    return found


def describe(player, deployment):
    client, purse = Client(), purse_of(player)
    client.force_login(player)
    found = {"session": client.cookies[settings.SESSION_COOKIE_NAME].value}
    if purse.wallet:
        address = purse.wallet.address
        claimable = deployment.chain.read(deployment.game.functions.winnings(address))[0]
        found |= {"address": address, "units": [purse.tickets_units, purse.tokens_units, claimable]}
    return found


def fill(deployment):
    open_practice_pot(deployment, now=now())
    # As staff might set them. The clock can then move a minute at a time.
    Heartbeat.objects.update_or_create(id=1, defaults={"longest_gap_s": 60})
    ArcadeSettings.get()
    ArcadeSettings.objects.update(daily_close=(now() - timedelta(hours=1)).time())
    sign_up(deployment)
    finish_games()
    manifest = hold_wins()
    tick(60)
    settle()
    manifest["proposal"] = govern(deployment)
    manifest |= leave_games_under_way()
    finished = [*Room.objects.exclude(ended_at=None), *Event.objects.exclude(ended_at=None)]
    finished += [*Table.objects.exclude(ended_at=None), *Round.objects.all(), *Pool.objects.all()]
    return manifest | {
        "password": PASSWORD,
        "stopped_at": now().isoformat(),
        "game_contract": deployment.game.address,
        "players": {name: describe(player, deployment) for name, player in people.items()},
        "records": stored_records(),
        "pages": [each.get_absolute_url() for each in finished],
    }


assert Path(entropy.__file__).is_relative_to(os.environ["PYTHONPATH"]), "This is not the released code."
with time_machine.travel(now() - timedelta(hours=7), tick=False) as clock:
    call_command("migrate", verbosity=0)
    install_builtin()
    entropy.source = Random(1)
    funded = [practice_key(role).address for role in ROLES]
    with PracticeNode(practice_folder(), funded=funded, controllable=True), site_chain():
        Path("manifest.json").write_text(json.dumps(fill(site_deployment())))
        call_command("backup", "backup.tar.gz")
