from datetime import timedelta
from uuid import uuid4

import pytest

from engine.bots import hiring
from engine.models import Strength
from figures.models import SignUp
from players.models import Player
from players.visitors import GUEST
from progress.closing import close_account
from tests.factories import PASSWORD, PlayerFactory
from tests.rooms.conftest import chainless_hall  # noqa: F401

BROWSER = {"Accept": "text/html,*/*"}


def returns(staff):
    return [(each["back"], each["of"]) for each in staff.get().context["returns"]]


@pytest.mark.postgresql
@pytest.mark.parametrize("is_counted_daily", [True, False])
def test_a_return_is_a_game_on_exactly_that_day(staff, play, clock, is_counted_daily):
    start, (loyal, late, gone) = clock.now, PlayerFactory.create_batch(3)
    for day, players in {
        0: [loyal, gone],
        1: [loyal, loyal],
        2: [late],
        7: [loyal, late],
        30: [loyal],
    }.items():
        clock.move(seconds=(start + timedelta(days=day) - clock.now).total_seconds())
        for player in players:
            play(player)
        if is_counted_daily:
            staff.count()
    staff.count()
    assert returns(staff) == [(1, 3), (2, 3), (0, 0)]
    assert staff.day("2030-01-01")["Back after 30 days"] == ""
    clock.move(days=1)
    assert returns(staff) == [(1, 3), (2, 3), (1, 3)]
    assert [staff.day("2030-01-02")[name] for name in ("Active players", "Games")] == ["1", "2"]
    assert [staff.get(period=each).context["active_players"] for each in ("7d", "30d", "90d")] == [1, 2, 3]


def test_later_steps_count_for_the_day_of_the_sign_up(chainless_hall, staff, play, client, clock):  # noqa: F811
    for _ in range(8):
        client.cookies.clear()
        client.get("/help/", headers=BROWSER)
    newcomer = PlayerFactory()
    staff.count()
    chainless_hall.bank.stay_up(days=2)
    play(newcomer)
    chainless_hall.finished_duel()
    chainless_hall.open(creator=2)  # Its stake is not played yet.
    staff.count()
    steps = [(each["count"], each["share"]) for each in staff.get().context["steps"]]
    assert steps == [(8, ""), (4, "50.0%"), (3, "75.0%"), (3, "75.0%"), (2, "50.0%")]
    assert [staff.day(day)["Played a stake"] for day in ("2030-01-01", "2030-01-03")] == ["2", "0"]


def test_bots_and_guests_are_no_sign_ups_and_only_guests_games_count(staff, play, clock):
    play(hiring.create(Strength.EASY, now=clock.now))
    play(Player.objects.create(username="Bold Otter", guest=uuid4()))
    play(guest=uuid4())
    staff.count()
    day = staff.day("2030-01-01")
    assert [day[name] for name in ("Sign-ups", "Active players", "Games")] == ["0", "0", "2"]


def test_a_guests_counted_games_become_the_new_accounts(staff, play, client):
    guest, session = uuid4(), client.session
    session[GUEST] = str(guest)
    session.save()
    play(guest=guest)
    staff.count()
    client.post("/accounts/signup/", {"username": "otter", "email": "o@example.com", "password1": PASSWORD})
    staff.count()
    day = staff.day("2030-01-01")
    assert [day[name] for name in ("Sign-ups", "Finished a game", "Active players", "Games")] == ["1"] * 4


def test_closing_an_account_changes_no_figure_and_forgets_when_it_was_made(staff, play, clock):
    player = PlayerFactory()
    play(player)
    clock.move(days=2)
    staff.count()
    before = staff.csv("days")
    close_account(player, now=clock.now)
    staff.count()
    assert staff.csv("days") == before
    assert not SignUp.objects.filter(player=player).exists()


def test_an_account_closed_before_it_was_counted_is_no_sign_up_on_that_day(staff, clock):
    close_account(PlayerFactory(), now=clock.now)
    staff.count()
    assert staff.day("2030-01-01")["Sign-ups"] == "0"


def test_days_are_those_of_the_sites_time_zone(staff, settings):
    settings.TIME_ZONE = "America/New_York"
    PlayerFactory()
    staff.count()
    assert staff.day("2029-12-31")["Sign-ups"] == "1"
