"""Points, and the multiplier that quick hits build up."""

from arcade.rocks.world import Space

HITS_A_STEP, MAX_MULTIPLIER = 10, 8


def multiplier(world: Space) -> int:
    return 1 + world["combo"] // HITS_A_STEP


def patience(world: Space) -> int:
    """The ticks after which the multiplier drops a step. A high one is harder to keep."""
    return 104 - 9 * multiplier(world)


def award(world: Space, points: int) -> None:
    world["score"] += points * multiplier(world)
    world["combo"] = min(world["combo"] + 1, HITS_A_STEP * (MAX_MULTIPLIER - 1))
    world["combo_ticks"] = patience(world)
    world["best_multiplier"] = max(world["best_multiplier"], multiplier(world))


def cool(world: Space) -> None:
    if world["combo"]:
        world["combo_ticks"] -= 1
        if not world["combo_ticks"]:
            world["combo"] = max(0, multiplier(world) - 2) * HITS_A_STEP
            world["combo_ticks"] = patience(world)
