"""Playing 2048 from a test, with no more than the page shows."""

from playwright.sync_api import expect

from arcade.merge.grid import options
from tests.browser.wallets import button

VECTORS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
DRAWN = """(tiles) => {
    const grid = Array(16).fill(0);
    for (const { style, textContent } of tiles) {
        grid[4 * style.getPropertyValue("--row") + +style.getPropertyValue("--column")] += +textContent;
    }
    return grid;
}"""


def drawn(root):
    return tuple(root.locator(".merge-tiles > :not(.merge-spent)").evaluate_all(DRAWN))


def number(locator):
    return int(locator.inner_text().replace(",", ""))


class Board:
    def __init__(self, page):
        self.page, self.element = page, page.locator("#board")

    def start(self):
        self.page.goto("/arcade/merge/")
        button(self.page, "Play").click()
        return self.wait_until_playing()

    def wait_until_playing(self):
        expect(self.element).to_have_attribute("data-state", "playing")
        return self

    @property
    def grid(self):
        return drawn(self.page)

    @property
    def turn(self):
        return int(self.element.get_attribute("data-turn"))

    @property
    def score(self):
        return number(self.page.locator("[data-stat=score]"))

    def play(self, count, how):
        """Makes moves in every direction, checks that each slid as asked, and returns their points."""
        total = 0
        for _ in range(count):
            turn, possible = self.turn, options(self.grid)
            direction = list(possible)[turn % len(possible)]
            how(direction)
            expect(self.element).to_have_attribute("data-turn", str(turn + 1))
            slid, points = possible[direction]
            changes = [pair for pair in zip(slid, self.grid, strict=True) if pair[0] != pair[1]]
            assert changes in ([(0, 2)], [(0, 4)])
            total += points
        return total

    def arrow(self, direction):
        self.page.keyboard.press(f"Arrow{direction.title()}")

    def letter(self, direction):
        self.page.keyboard.press({"left": "a", "right": "d", "up": "w", "down": "s"}[direction])

    def tap(self, direction):
        button(self.page, f"Slide {direction}").tap()

    def drag(self, direction):
        first, *others = self._path(direction)
        self.page.mouse.move(**first)
        self.page.mouse.down()
        for point in others:
            self.page.mouse.move(**point)
        self.page.mouse.up()

    def swipe(self, direction):
        """A real touch, which the browser is free to turn into a scroll."""
        devtools = self.page.context.new_cdp_session(self.page)
        for step, point in enumerate(self._path(direction)):
            kind = "touchMove" if step else "touchStart"
            devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
        devtools.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        devtools.detach()

    def _path(self, direction):
        box, (across, down) = self.page.locator(".merge-tray").bounding_box(), VECTORS[direction]
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        return [{"x": x + across * px, "y": y + down * px} for px in (0, 40, 80)]
