import pytest
from django.test import Client
from django.urls import reverse
from pytest_django.asserts import assertContains

from engine.models import Result
from players.preferences import Preferences, form_values
from race.rules.state import Gear
from rooms.models import Room
from tests.factories import PlayerFactory


def go(park, client, way, **chosen):
    return park.room_at(client.post("/race/", {"way": way, **chosen}))


def test_one_press_starts_a_practice_against_eight_bots(park):
    guest = Client()
    assertContains(guest.get("/race/"), "Practise")
    room = go(park, guest, "practice", wizard=2, spell1=4, spell2=0, strength="hard")
    own, *bots = (run.loadout for run in room.game.runs.order_by("seat"))
    assert own == Gear.on_loan(2, 4, 0)._asdict()
    assert [each["bot"] for each in bots] == [3] * 8
    assertContains(guest.get(room.get_absolute_url()), f'data-socket="/ws/race/{room.pk}/"')
    assertContains(guest.get("/race/"), 'name="wizard" value="2" checked')
    assert go(park, guest, "practice") == room


@pytest.mark.parametrize("bad", [{"wizard": 5}, {"spell1": "<b>"}, {"way": "fly"}, {"strength": "best"}])
def test_an_unknown_choice_is_named_and_starts_nothing(park, bad):
    answer = Client().post("/race/", bad)
    assertContains(answer, "is not one of the available choices", status_code=400)
    assert not Room.objects.exists()
    assert b"<b> is not" not in answer.content


def test_strangers_are_matched_and_bots_fill_the_lanes_after_20_seconds(park):
    first, second = Client(), park.account("ada")
    room = go(park, first, "matched")
    assertContains(first.get(room.get_absolute_url()), "Looking for rivals")
    park.wait(19)
    assert go(park, second, "matched") == go(park, first, "matched") == room
    assert room.seats.count() == 2
    park.wait(1)
    assert [run.loadout["bot"] for run in room.game.runs.order_by("seat")] == [0, 0] + [2] * 7
    assert go(park, Client(), "matched") != room


def test_a_matched_room_goes_on_until_its_last_player_leaves(park):
    first, second = Client(), Client()
    room = go(park, first, "matched")
    go(park, second, "matched")
    park.press(first, room, "leave")
    assert Room.objects.get().status == "open"
    park.press(second, room, "leave")
    assert Room.objects.get().status == "cancelled"


def test_a_race_is_watched_and_then_has_a_result_and_a_replay(park, verified):
    guest = Client()
    room = go(park, guest, "practice")
    park.begin(room)
    assertContains(Client().get(room.get_absolute_url()), f'data-socket="/ws/race/{room.pk}/"')
    for seconds in (10, 150, 2):
        park.wait(seconds)
    assertContains(guest.get(room.get_absolute_url()), "Crashes")
    assert Result.objects.get(run__seat=0).place == 9
    assert Client().get(f"/games/{room.pk}/replay.json").json()["moves"] == verified(room.game)["moves"]
    assert go(park, guest, "matched") != room


@pytest.mark.parametrize(("typed", "kept"), [("Q D Z S 1 2 E F A", "qdzs12efa"), ("", "adwsjkefq")])
def test_the_keys_are_changed_in_settings(db, client, typed, kept):
    client.post(reverse("settings"), form_values(Preferences().stored) | {"race_keys": typed})
    assert client.get("/race/").context["preferences"].keys["race"] == kept


@pytest.mark.parametrize(
    ("typed", "error"), [("abc", "Give 9 keys. This is 3."), ("aadwsjkef", "A is here twice")]
)
def test_keys_that_cannot_work_are_refused(db, client, typed, error):
    answer = client.post(reverse("settings"), form_values(Preferences().stored) | {"race_keys": typed})
    assertContains(answer, error)


def test_after_a_matched_race_one_press_looks_for_the_next(park):
    guest = Client()
    room = go(park, guest, "matched")
    park.wait(20)
    park.begin(room)
    for seconds in (10, 150, 2, 300):
        park.wait(seconds)
    assertContains(guest.get(room.get_absolute_url()), "Play again")
    assertContains(park.press(guest, room, "rematch"), "Looking for rivals")


def test_a_guests_wizard_comes_along_to_their_account(park):
    guest = Client()
    guest.post("/race/", {"way": "save", "wizard": 1})
    guest.force_login(PlayerFactory())
    guest.get("/")
    assertContains(guest.get("/race/"), 'name="wizard" value="1" checked')
