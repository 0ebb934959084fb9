"""Builds a level from the seed. static/rescue/levels.js has the same, roll for roll.

A draft begins as a clear way from the gold to the hero, with the plan that pulls its pins. An obstacle is
kept only if it spoils the plan and its cure mends it. Decoys go where the plan never comes.
"""

from collections.abc import Sequence
from typing import TypeVar

from arcade.rescue.recipes import FIRST_RECIPES, Recipe, recipe_of
from arcade.rescue.tower import (
    BALL,
    DANGERS,
    DOOR,
    FLOOR,
    GOLD,
    HERO,
    IMP,
    LAVA,
    LEFT,
    OGRE,
    RIGHT,
    ROOMS,
    WATER,
    WON,
    Tower,
    ends,
    is_gold_cut_off,
    release,
    rooms_of,
)
from engine.seeds import draw

T = TypeVar("T")

MODULUS = 2**31 - 1
LAST_OBVIOUS_LEVEL = 2
MAX_DRAFTS = 4
ENOUGH_OBSTACLES = 3
MAX_LESSON_DRAFTS = 10
TRIES_PER_OBSTACLE = 4
MAX_PINS = 16
CURES = {LAVA: (WATER,), OGRE: (BALL, LAVA), BALL: (OGRE,), IMP: (WATER, WATER, BALL)}


class Dice:
    """Lehmer's generator, since a level takes too many rolls for a hash each."""

    def __init__(self, seed: bytes, level: int) -> None:
        self.state = 1 + draw(seed, "level", level, MODULUS - 1)

    def roll(self, sides: int) -> int:
        self.state = self.state * 48271 % MODULUS
        return self.state % sides

    def choose(self, items: Sequence[T]) -> T:
        return items[self.roll(len(items))]


def build(seed: bytes, level: int) -> Tower:
    dice, recipe, is_lesson = Dice(seed, level), recipe_of(level), level <= len(FIRST_RECIPES)
    drafts = []
    for _ in range(MAX_LESSON_DRAFTS if is_lesson else MAX_DRAFTS):
        draft = Draft(dice, recipe)
        draft.add_obstacles(is_lesson=is_lesson)
        merit = draft.obstacles - 3 * (level > LAST_OBVIOUS_LEVEL and draft.is_obvious())
        if merit >= min(recipe.obstacles, ENOUGH_OBSTACLES):
            return draft.finish()
        drafts.append((merit, draft))
    return max(drafts, key=lambda each: each[0])[1].finish()


class Draft:
    def __init__(self, dice: Dice, recipe: Recipe) -> None:
        self.dice, self.recipe, self.obstacles = dice, recipe, 0
        self.things = [0] * ROOMS
        self.plan: list[int] = []
        home = goal = 2 + dice.roll(4)
        doors = []
        if dice.roll(4) < recipe.door:
            goal = dice.choose([room for room in (home - 2, home + 2) if 1 <= room <= 6])
            doors = [3 * min(home, goal) + DOOR]
        self.plan = self._feed(self.things, home, HERO, int(dice.roll(4) < recipe.hero_upstairs))
        if not self.plan:
            self.things[home] = HERO
        height = recipe.floors - 1 - (recipe.floors > 3 and dice.roll(3) == 0)
        self.plan = _unique(self.plan + self._feed(self.things, goal, GOLD, height) + doors)
        for _ in range(recipe.piles - 1):
            self._add_pile()
        self.first_plan = self.plan

    def add_obstacles(self, *, is_lesson: bool) -> None:
        wanted, dangers = self.recipe.obstacles, self.recipe.dangers
        first_dangers = dangers[-1:] if is_lesson else (OGRE, OGRE, BALL)
        for _ in range(TRIES_PER_OBSTACLE * wanted):
            free = [room for room in sorted(rooms_of(self.plan)) if not self.things[room]]
            if self.obstacles == wanted or not free:
                return
            danger = self.dice.choose(dangers) if self.obstacles else self.dice.choose(first_dangers)
            self.obstacles += self._add_obstacle(self.dice.choose(free), danger)

    def is_obvious(self) -> bool:
        """Return True if the gold can go straight to the hero, at once or after the water."""
        things = self.things
        taps = [pin for pin in self.plan if things[pin // 3] == WATER]
        if _wins(things, self.first_plan) or _wins(things, _unique(taps + self.first_plan)):
            return True
        doused = [ends(pin)[1] for pin in taps]
        barred = {
            room
            for room in rooms_of(self.plan)
            if things[room] & (OGRE | BALL if room in doused else DANGERS)
        }
        clear = frozenset(pin for pin in self.plan if barred.isdisjoint(ends(pin)))
        return not is_gold_cut_off(Tower(tuple(things), clear, frozenset()))

    def finish(self) -> Tower:
        gaps = self._open_chutes()
        pins = [pin for pin in self.plan if pin not in gaps]
        for _ in range(min(self.recipe.decoys, MAX_PINS - len(pins))):
            pins += self._add_decoy(pins + gaps)
        return Tower(tuple(self.things), frozenset(pins), frozenset(gaps))

    def _add_pile(self) -> None:
        for _ in range(TRIES_PER_OBSTACLE):
            things = self.things.copy()
            pins = self._feed(
                things, self.dice.choose(sorted(rooms_of(self.plan))), GOLD, 1 + self.dice.roll(2)
            )
            if pins and self._adopt(things, pins):
                return

    def _add_obstacle(self, room: int, danger: int) -> bool:
        things = self.things.copy()
        things[room] = danger
        if _wins(things, self.plan):
            return False
        pins = self._cure(things, room, danger)
        return bool(pins) and self._adopt(things, pins)

    def _cure(self, things: list[int], room: int, danger: int) -> list[int]:
        """Add what gets rid of the danger, and return the pins to pull. With no room for it, return none."""
        drains = [pin for pin in self._pins_under(room) if pin not in self.plan]
        if drains and self.dice.roll(4) < self.recipe.drain:
            # The plan's own way out has to be open too by the time that anything else comes through.
            return [self.dice.choose(drains), *(pin for pin in self._pins_under(room) if pin in self.plan)]
        cures = [cure for cure in CURES[danger] if cure == WATER or cure in self.recipe.dangers]
        cure = self.dice.choose(cures)
        pins = self._feed(things, room, cure, 1 + (self.dice.roll(3) == 0))
        if pins and cure == LAVA:
            more = self._cure(things, room, LAVA)
            return more and pins + more
        return pins

    def _feed(self, things: list[int], room: int, thing: int, height: int) -> list[int]:
        """Put a thing so many floors above the room, and return the pins that bring it down."""
        pins: list[int] = []
        for _ in range(height):
            ways = [pin for pin in self._pins_over(room) if not things[pin // 3]]
            if not ways:
                break
            pins.insert(0, self.dice.choose([pin for pin in ways if pin not in self.plan] or ways))
            room = pins[0] // 3
        if pins:
            things[room] = thing
        return pins

    def _adopt(self, things: list[int], pins: list[int]) -> bool:
        """Take these things, if the plan wins with the pins put in somewhere."""
        for place in _unique([self.dice.roll(len(self.plan)), 0]):
            plan = _unique(self.plan[:place] + pins + self.plan[place:])
            if len(plan) < MAX_PINS - 1 and _wins(things, plan):
                self.things, self.plan = things, plan
                return True
        return False

    def _open_chutes(self) -> list[int]:
        gaps: list[int] = []
        for pin in self.plan:
            is_idle = pin % 3 != DOOR and not self.things[pin // 3]
            if is_idle and self.dice.roll(2) and _wins(self.things, self.plan, [*gaps, pin]):
                gaps.append(pin)
        return gaps

    def _add_decoy(self, ways: list[int]) -> list[int]:
        """A pin that lets a danger in, or lets something out the wrong way."""
        rooms = rooms_of(ways)
        inlets = [pin for room in sorted(rooms) for pin in self._pins_over(room) if pin // 3 not in rooms]
        outlets = [pin for room in sorted(rooms) for pin in self._pins_under(room) if pin not in ways]
        # A second way down for the gold would be a short cut.
        outlets = [pin for pin in outlets if ends(pin)[1] not in rooms or self.things[pin // 3] > GOLD]
        if inlets and (not outlets or self.dice.roll(2)):
            pin = self.dice.choose(inlets)
            self.things[pin // 3] = self.dice.choose(self.recipe.dangers)
            return [pin]
        if not outlets:
            return []
        pin = self.dice.choose([pin for pin in outlets if self.things[pin // 3]] or outlets)
        if (behind := ends(pin)[1]) not in rooms:
            self.things[behind] = self.dice.choose(self.recipe.dangers)
        return [pin]

    def _pins_over(self, room: int) -> list[int]:
        if room // FLOOR + 1 >= self.recipe.floors:
            return []
        above = ((room + FLOOR - 1, RIGHT), (room + FLOOR + 1, LEFT))
        return [3 * upper + side for upper, side in above if 1 <= upper % FLOOR <= 6]

    def _pins_under(self, room: int) -> list[int]:
        sides = (LEFT, RIGHT) if room >= FLOOR else ()
        return [3 * room + side for side in sides if 1 <= room % FLOOR + 2 * side - 1 <= 6]


def _wins(first: list[int], plan: list[int], open_at_first: Sequence[int] = ()) -> bool:
    things, gaps = first.copy(), set(open_at_first)
    for pin in plan:
        gaps.add(pin)
        if outcome := release(things, gaps, pin):
            return outcome == WON
    return False


def _unique(numbers: list[int]) -> list[int]:
    return list(dict.fromkeys(numbers))
