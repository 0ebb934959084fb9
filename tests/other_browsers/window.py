from selenium.common import WebDriverException
from selenium.webdriver import ActionChains
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.browser.board import Table

PATIENCE_S = 60


class Window:
    """A browser's one window. Each step waits, and is tried again if the page changes under it."""

    def __init__(self, driver, site):
        self.driver, self.site = driver, site
        driver.set_window_size(1100, 800)

    def until(self, condition, what):
        waiting = WebDriverWait(self.driver, PATIENCE_S, 0.2, ignored_exceptions=[WebDriverException])
        return waiting.until(lambda _: condition(), f"Gave up waiting for {what}.")

    def go(self, path):
        self.driver.get(path if "://" in path else self.site.url + path)

    def element(self, selector):
        return self.until(lambda: self.driver.find_element(By.CSS_SELECTOR, selector), selector)

    def click(self, selector):
        self.until(lambda: self.driver.find_element(By.CSS_SELECTOR, selector).click() or True, selector)

    def press(self, name):
        def pressed():
            named = self.driver.find_elements(By.XPATH, f'//button[contains(., "{name}")]')
            for each in named:
                # A button may hold words that only screen readers get, or that a choice has hidden.
                words = (each.get_property("textContent").strip(), each.text.strip())
                if name in words and each.is_displayed():
                    each.click()
                    return True
            return False

        self.until(pressed, f"the button {name}")

    def fill(self, name, text):
        field = self.element(f"main [name={name}]")
        field.clear()
        field.send_keys(text)

    def type(self, key):
        ActionChains(self.driver).key_down(key).pause(0.1).key_up(key).perform()

    def shows(self, text):
        self.until(lambda: text in self.driver.execute_script("return document.body.innerText"), text)

    def quit_game(self):
        asks = self.driver.find_elements(By.CSS_SELECTOR, "[data-quitting]")
        self.press("Quit")
        if asks:
            self.press("Yes, quit")

    def verify(self):
        self.press("Verify")
        self.shows("All agrees")


class Board(Table):
    """The picture game's, with twins worked out from the stored seed."""

    def __init__(self, window):
        self.window, self.site = window, window.site
        self.socket = window.element("#board[data-state=playing]").get_attribute("data-socket")

    @property
    def run_id(self):
        return self.socket.split("/")[3].replace("-", "")

    @property
    def turn(self):
        return int(self.window.element("#board").get_attribute("data-turn"))

    def find(self):
        while not (twins := self.pairs(twins=True)):
            self._move(lambda: self.window.click("[data-shuffle]"))
        self._move(lambda: pick(self.window, *twins[0]))

    def _move(self, act):
        turn = self.turn
        act()
        self.window.element(f"#board[data-turn='{turn + 1}']")


def pick(window, top, bottom):
    for deck, index in (("bottom", bottom), ("top", top)):
        window.driver.find_elements(By.CSS_SELECTOR, f"[data-deck={deck}] [data-slot]")[index].click()
