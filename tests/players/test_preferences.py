import pytest
from django.test import Client
from django.urls import reverse
from pytest_django.asserts import assertContains

from players.preferences import COOKIE, Preferences
from tests.factories import PASSWORD, PlayerFactory

pytestmark = pytest.mark.django_db
TYPED = {
    "volume": "25",
    "theme": "dark",
    "graphics": "plain",
    "motion": "reduced",
    "top_keys": "1 2 3 4 5 6",
    "bottom_keys": "Z X C V B Space",
    "shuffle_key": "M",
    "time_zone": "America/New_York",
}
CHOSEN = Preferences(False, 25, "plain", "reduced", "dark", "123456", "zxcvb ", "m", "America/New_York")


def save(client, **changes):
    return client.post(reverse("settings"), TYPED | changes, follow=True)


def in_force(client):
    return client.get(reverse("settings")).context["preferences"]


def test_guest_keeps_settings_in_a_lasting_cookie_of_their_own(client):
    assertContains(save(client), "Settings saved.")
    assert in_force(client) == CHOSEN
    assert client.cookies[COOKIE]["max-age"] >= 365 * 24 * 3600
    assert in_force(Client()) == Preferences()


def test_player_finds_their_settings_on_another_device_but_leaves_none_behind(client):
    player, other_device = PlayerFactory(), Client()
    client.force_login(player)
    save(client)
    other_device.force_login(player)
    assert in_force(other_device) == CHOSEN
    client.post(reverse("account_logout"))
    assert in_force(client) == Preferences()


def test_guest_settings_carry_over_at_sign_up(client):
    save(client)
    client.post(
        reverse("account_signup"), {"username": "otter", "email": "o@example.com", "password1": PASSWORD}
    )
    del client.cookies[COOKIE]
    assert in_force(client) == CHOSEN


def test_guest_settings_do_not_replace_a_players_at_login(client):
    save(client)
    player = PlayerFactory(preferences={"theme": "light"})
    client.post(reverse("account_login"), {"login": player.username, "password": PASSWORD})
    assert in_force(client) == Preferences(theme="light")


@pytest.mark.parametrize(
    "cookie",
    [
        "%%%",
        "[" * 4000,
        "&" * 4000,
        "volume=900",
        "theme=%22%3E",
        "time_zone=Factory",
        "shuffle_key=q",
        "top_keys=%00",
    ],
    ids=lambda cookie: cookie[:20],
)
def test_garbled_cookie_gives_the_defaults(client, cookie):
    client.cookies[COOKIE] = cookie
    assert in_force(client) == Preferences()


@pytest.mark.parametrize(
    ("typed", "keys"),
    [
        ("Q W E R T Y", "qwerty"),
        (" qwerty ", "qwerty"),
        ("1,2,3,4,5,6", "123456"),
        ("q, w, e, r, t, y", "qwerty"),
        ("q-w-e-r-t-y", "qwerty"),
        ("j k l ; , .", "jkl;,."),
        ("Ä Ö Ü ß É Й", "äöüßéй"),
    ],
)
def test_keys_are_taken_as_people_type_them(client, typed, keys):
    save(client, top_keys=typed)
    assert in_force(client).top_keys == keys


@pytest.mark.parametrize("typed", ["Space", " space ", "Space bar", " "])
def test_space_bar_may_be_named_or_pressed(client, typed):
    save(client, bottom_keys="asdfgh", shuffle_key=typed)
    assert (in_force(client).shuffle_key, in_force(client).volume) == (" ", 25)


@pytest.mark.parametrize(
    ("field", "typed", "reason"),
    [
        ("top_keys", "1 2 3", "Give 6 keys, one for each picture. This is 3."),
        ("top_keys", "", "This is 0."),
        ("top_keys", "q w e r t Q", "Q is here twice."),
        ("top_keys", "1 2 3 4 5 \N{OTTER}", "Use letters, digits, signs or Space."),
        ("bottom_keys", "a s d f 3 4", "3 is already a key of the top deck."),
        ("shuffle_key", "Space", "Space is already a key of the bottom deck."),
        ("shuffle_key", "Enter", "Give 1 key"),
        ("volume", "101", "less than or equal to 100"),
        ("time_zone", "Mars/Olympus", "valid choice"),
    ],
)
def test_refused_setting_says_why_keeps_what_was_typed_and_saves_nothing(client, field, typed, reason):
    response = save(client, **{field: typed})
    [error] = response.context["form"].errors[field]
    assert reason in error
    assert response.context["form"][field].value() == typed
    assert in_force(client) == Preferences()


def test_power_ups_take_keys_that_the_player_has_left_free():
    assert (Preferences().power_up_keys, CHOSEN.power_up_keys) == (["b", "n"], ["n", "7"])
