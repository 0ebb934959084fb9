import json
from datetime import timedelta

import pytest
from django.urls import reverse

from core.refusals import Refusal
from engine.models import Record
from engine.rules import Sign
from players.models import Player
from race import economy
from race.collection import chores, flying
from race.models import Flight, Item, Wizard
from race.rules import RULES
from race.rules.equipment import BEST_BROOM, BEST_POWER
from rooms import bots, closing, starting
from rooms.models import Room, Stop
from tests.clock import work
from tests.collection.conftest import ADA, BEN, CAT, fresh
from tests.factories import PlayerFactory
from tests.fairplay.test_verify import in_python, is_accepted
from tests.rooms.conftest import open_boards
from tournaments import creating, subscribing
from tournaments.models import DailyHeats, Event
from wallet.amounts import UNIT


def field_of_people(cove, *keys):
    """Nine people, of whom all but these leave at once. So these take the first places."""
    others = [PlayerFactory() for _ in range(9 - len(keys))]
    return cove.start(*keys, *others), dict.fromkeys(range(len(keys), 9), 201)


@pytest.mark.parametrize(
    ("place", "level", "people", "mw"),
    [(1, 1, 8, 90), (1, 1, 0, 30), (3, 1, 0, 16), (2, 11, 8, 90), (4, 20, 8, 0)],
)
def test_a_prize_grows_with_the_level_and_shrinks_with_the_bots(place, level, people, mw):
    assert economy.prize_mw(place, level, people) == mw


def test_power_runs_from_the_loan_to_the_best():
    assert (economy.power_of(None, None, None), economy.power_of(BEST_BROOM, BEST_POWER, BEST_POWER)) == (
        0,
        100,
    )


def test_a_wizard_sold_in_mid_race_keeps_its_xp_and_the_racer_gets_the_mw(cove, client, in_browser_code):
    wizard = cove.wizard(kind=2)
    broom, spell, _ = wizard.slots
    room, quits = field_of_people(cove, ADA, CAT)
    own = room.game.runs.get(seat=0).loadout
    assert [own[name] for name in ("wizard", "broom", "spell1", "affinity1", "power1")] == [
        2,
        broom.effect,
        spell.kind,
        spell.affinity,
        spell.effect,
    ]
    cove.send(cove.wizards.transferFrom(ADA.address, BEN.address, 1), ADA)
    with pytest.raises(Refusal, match="still in a race"):
        flying.check_ready(cove.players[BEN])
    final = cove.finish(room, quits=quits)
    place, me = RULES.places(final)[0], final.wizards[0]
    # One rival was a person who stayed, and had no wizard to earn with.
    assert [cove.balance(key) for key in (ADA, BEN, CAT)] == [{1: 37, 2: 25}[place], 0, 0]
    assert fresh(wizard).xp == 30 + {1: 60, 2: 40}[place] + 2 * me.hits + 3 * me.blocks + 2 * me.pickups
    flying.check_ready(cove.players[BEN])
    client.force_login(cove.players[ADA])
    assert f"+{cove.balance(ADA):g} MW" in client.get(room.get_absolute_url()).text
    record = json.loads(Record.objects.get(game=room.game).text)
    assert all(map(is_accepted, [in_python(record), *in_browser_code([record])]))


def test_a_wizard_takes_its_daily_cap_to_another_wallet(cove):
    wizard = cove.wizard()
    closing.close_if_over(room_id=cove.start(ADA).pk, now=cove.clock.now, abort=Stop.STAFF)
    assert (cove.balance(ADA), fresh(wizard).xp, flying.is_racing(wizard)) == (0, 0, False)
    Flight.objects.update(units=590 * UNIT)
    cove.send(cove.wizards.transferFrom(ADA.address, BEN.address, 1), ADA)
    room, quits = field_of_people(cove, BEN)
    cove.finish(room, quits=quits)
    assert cove.balance(BEN) == 10
    assert flying.cap_left_units(BEN.address, wizard, now=cove.clock.now + timedelta(days=1)) == 600 * UNIT


def test_leavers_and_banned_players_earn_nothing_and_a_program_waits_for_staff(
    cove, admin_client, monkeypatch, settings
):
    for key in (ADA, BEN, CAT):
        cove.wizard(key)
    Item.objects.update(strength=0)
    room, quits = field_of_people(cove, ADA, BEN, CAT)
    Player.objects.filter(pk=cove.players[BEN].pk).update(is_active=False)
    monkeypatch.setattr(flying, "signs_of", lambda final, seat: [Sign("Too quick.", is_strong=True)])
    final = cove.finish(room, quits=quits | {2: 300})
    assert ([cove.balance(key) for key in (ADA, BEN, CAT)], {each.xp for each in Wizard.objects.all()}) == (
        [0] * 3,
        {0},
    )
    settings.STAFF_NEED_SECOND_FACTOR = False
    page, held = reverse("admin:race_flight_changelist"), Flight.objects.get(status="held")
    assert "Too quick." in admin_client.get(page).text
    for action in ("release", "release", "void"):
        admin_client.post(page, {"action": action, "_selected_action": held.pk})
    assert (cove.balance(ADA), fresh(held).status) == ({1: 30, 2: 20}[RULES.places(final)[0]], "done")


def test_staff_do_not_decide_a_rivals_prize_in_a_race_that_they_flew(cove, monkeypatch):
    cove.wizard(ADA)
    room, quits = field_of_people(cove, ADA, rival := PlayerFactory(is_staff=True))
    monkeypatch.setattr(flying, "signs_of", lambda final, seat: [Sign("Too quick.", is_strong=True)])
    cove.finish(room, quits=quits)
    held = Flight.objects.get(status="held")
    for staff in (rival, cove.players[ADA]):
        with pytest.raises(Refusal, match="someone else must decide"):
            flying.decide(flight_id=held.pk, staff=staff, release=False, now=cove.clock.now)
    flying.decide(flight_id=held.pk, staff=PlayerFactory(is_staff=True), release=False, now=cove.clock.now)
    assert fresh(held).status == "void"


def test_players_are_matched_by_power_and_cannot_slip_into_better_equipment(cove):
    for key in (ADA, BEN, CAT):
        cove.wizard(key)
    Item.objects.update(strength=0)
    Item.objects.filter(owner=CAT.address).update(strength=100, level=10)
    weak, same, strong = (cove.queue(cove.players[key]) for key in (ADA, BEN, CAT))
    assert weak == same != strong
    Item.objects.filter(owner=BEN.address).update(strength=100, level=10)
    cove.start(ADA)
    assert [{run.loadout["broom"] for run in room.game.runs.all()} for room in (weak, strong)] == [
        {1000},
        {BEST_BROOM},
    ]


@pytest.mark.parametrize("allows_own", [False, True])
def test_a_room_has_equal_equipment_unless_its_creator_allows_their_own(cove, client, allows_own):
    cove.wizard()
    Item.objects.update(strength=100, level=10)
    client.force_login(cove.players[ADA])
    form = client.get("/duel/?game=race").context["form"]
    assert "own equipment" in str(form.fields["power_ups"].label)
    terms = {"once": form["once"].value(), "game": "race", "tickets": 0, "duration_s": 180, "wait_s": 60}
    client.post("/duel/?game=race", terms | ({"power_ups": "on"} if allows_own else {}))
    room = Room.objects.get()
    client.force_login(cove.players[BEN])
    client.post(room.get_absolute_url(), {"once": terms["once"]})
    for key in (ADA, BEN):
        starting.get_ready(room_id=room.pk, player=cove.players[key], player_bytes=None, now=cove.clock.now)
    assert room.game.runs.get(seat=0).loadout["broom"] == (BEST_BROOM if allows_own else 1000)
    open_boards(room, cove.clock.now)
    cove.stay_up(0.4)
    cove.finish(room, quits={1: 201})
    assert (cove.balance(ADA), Wizard.objects.get().xp) == (0, 0)


def test_the_daily_tournament_is_set_up_once_and_its_final_shares_a_prize(cove):
    chores.set_up_daily_heats()
    creating.schedule_daily_heats(cove.clock.now)
    DailyHeats.objects.all().delete()
    chores.set_up_daily_heats()
    event = Event.objects.get()
    assert (event.places, event.tickets, DailyHeats.objects.count()) == (729, 0, 0)
    players = [*cove.players.values(), PlayerFactory()]
    for key in (ADA, BEN, CAT):
        cove.wizard(key)
    for player in players:
        subscribing.subscribe(event_id=event.pk, player=player, now=cove.clock.now)
    cove.stay_up((event.starts_at - cove.clock.now).total_seconds())
    work(cove.clock, "event")
    room = Room.objects.get()
    for player in players:
        starting.get_ready(room_id=room.pk, player=player, player_bytes=None, now=cove.clock.now)
    open_boards(room, cove.clock.now)
    cove.stay_up(0.4)
    cove.finish(room, quits={3: 201})
    # Each has two rivals who stayed, so half of the heat's prize. Three wizards put 30 MW into the final's.
    assert sorted(cove.balance(key) for key in (ADA, BEN, CAT)) == [24 + 6, 30 + 9, 45 + 15]


def test_nobody_chooses_the_bots_of_a_race_for_mw(cove):
    with pytest.raises(Refusal, match="by themselves"):
        bots.ask_for_bots(
            room=cove.queue(player := cove.players[ADA]), player=player, strength="easy", now=cove.clock.now
        )
