"""The main journeys. Chromium has the finer tests, in tests/browser."""

import pytest
from selenium.webdriver import Keys

from game.rules import one_twin
from tests.browser.wallets import query
from tests.factories import PASSWORD
from tests.other_browsers.window import Board, pick

pytestmark = pytest.mark.lengthy
BACKGROUND = "return getComputedStyle(document.body).backgroundColor"


def test_both_themes_have_their_colours(window):
    window.go("/help/")
    for theme, colour in (("light", "rgb(255, 247, 232)"), ("dark", "rgb(21, 13, 56)")):
        window.driver.execute_script("document.documentElement.dataset.theme = arguments[0]", theme)
        assert window.driver.execute_script(BACKGROUND) == colour


def test_solo(window):
    window.go("/")
    window.press("Play Solo")
    Board(window).find()
    assert window.element("[data-stat=level]").text == "9"
    window.quit_game()
    window.verify()


def test_an_arcade_game(window, site):
    window.go("/arcade/rocks/")
    window.press("Play")
    window.element("[data-prompt=start]")
    window.type(Keys.SPACE)
    window.element("#board[data-state=playing]")
    run_id = window.driver.current_url.split("/")[-2].replace("-", "")
    chunks = "select count(*) from engine_loggedmove where run_id = ?"
    window.until(lambda: window.type(Keys.SPACE) or query(site, chunks, run_id)[0][0] > 4, "stored inputs")
    window.quit_game()
    window.verify()


def test_a_race(window, site):
    window.go("/race/")
    window.press("Practise")
    window.element("[data-ticked][data-phase=race]")
    uid = window.driver.current_url.split("/")[4].replace("-", "")
    jumps = (
        "select 1 from engine_loggedmove join engine_game g on g.id = game_id where uid = ? and kind = 'jump'"
    )
    window.until(lambda: window.type(Keys.SPACE) or query(site, jumps, uid), "a stored jump")
    window.quit_game()
    window.verify()


def test_friends_in_the_two_browsers_play_each_other(browsers, site):
    host, friend = browsers.values()
    host.go("/")
    host.press("Play a friend")
    host.shows("Send this link")
    friend.go(link := host.driver.current_url)
    friend.press("Join")
    host.press("Start")
    for window in (host, friend):
        window.element("#board[data-state=playing]")
    ((seed,),) = query(
        site, "select seed from engine_game where uid = ?", link.split("/")[4].replace("-", "")
    )
    for finder, other in ((host, friend), (friend, host)):
        turn = int(finder.element("#board").get_attribute("data-turn"))
        pick(finder, *one_twin.twin_slots(seed, turn))
        for window in (finder, other):
            window.element(f"#board[data-turn='{turn + 1}']")
    friend.quit_game()
    host.shows("You win")
    friend.verify()


def test_a_staked_duel_between_the_two_browsers(browsers):
    for name, window in browsers.items():
        window.go("/accounts/signup/")
        for field, text in (("username", name), ("email", f"{name}@example.com"), ("password1", PASSWORD)):
            window.fill(field, text)
        window.press("Sign up")
        window.element(".who")
        window.go("/wallet/connect/")
        window.press("Use a practice wallet")
        window.press("Buy tickets")
        window.press("Confirm")
        window.element("[data-operation=confirmed]")
    winner, loser = browsers["webkit"], browsers["firefox"]
    winner.go("/duel/")
    winner.click("main [name=adult]")
    winner.press("Pay the stake and open")
    winner.until(lambda: "/rooms/" in winner.driver.current_url, "the room")
    loser.go(winner.driver.current_url)
    loser.click("main [name=adult]")
    loser.press("Pay the stake and join")
    for window in (winner, loser):
        window.press("Ready")
    for window in (loser, winner, winner):
        Board(window).find()
    loser.quit_game()
    assert winner.element("[data-stat=prize]").text == "1.84"
    loser.verify()
