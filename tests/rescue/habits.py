"""Ways to pull pins without thought. Each gives the next pin."""

from arcade.rescue.solver import solve
from arcade.rescue.tower import DOOR, GOLD, HERO, WATER, WON, Tower, pull, reading_order


def wins(tower, habit, chance):
    outcome = ""
    while not outcome:
        tower, outcome = pull(tower, habit(tower, chance))
    return outcome == WON


def at_random(tower, chance):
    return chance.choice(sorted(tower.pins))


def top_to_bottom(tower, chance):
    return min(tower.pins, key=reading_order)


def bottom_to_top(tower, chance):
    return min(tower.pins)


def holding(tower, things):
    return [pin for pin in sorted(tower.pins) if pin % 3 != DOOR and tower.things[pin // 3] & things]


def water_first(tower, chance):
    return chance.choice(holding(tower, WATER) or holding(tower, GOLD | HERO) or sorted(tower.pins))


def gold_last(tower, chance):
    others = tower.pins - {*holding(tower, GOLD | HERO), *(pin for pin in tower.pins if pin % 3 == DOOR)}
    return max(others or tower.pins)


def follow_the_gold(tower, chance):
    """Takes the way that would win if there were no dangers."""
    bare = Tower(tuple(held & (GOLD | HERO) for held in tower.things), tower.pins, tower.gaps)
    return (solve(bare) or sorted(tower.pins))[0]


def water_then_gold(tower, chance):
    return max(holding(tower, WATER), default=0) or follow_the_gold(tower, chance)


def one_pull_ahead(tower, chance):
    """Any pin that does not lose at once."""
    safe = [pin for pin in sorted(tower.pins) if pull(tower, pin)[1] in ("", WON)]
    return chance.choice(safe or sorted(tower.pins))
