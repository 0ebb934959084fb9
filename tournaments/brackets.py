"""Knockout draws. Pure. A player is their seed, counted from 1."""

from collections.abc import Sequence


def seed_order(size: int) -> list[int]:
    """The seeds from the top of a bracket to its bottom, such as 1, 4, 2, 3."""
    if size < 1 or size & (size - 1):
        raise ValueError(f"A bracket's size is a power of two, not {size}.")
    order = [1]
    while len(order) < size:
        order = [each for seed in order for each in (seed, 2 * len(order) + 1 - seed)]
    return order


def rounds(field: int) -> int:
    return (field - 1).bit_length()


def first_round(field: int) -> list[tuple[int, ...]]:
    """A seed alone has a bye."""
    return pair_up([(seed,) if seed <= field else () for seed in seed_order(2 ** rounds(field))])


def pair_up(through: Sequence[tuple[int, ...]]) -> list[tuple[int, ...]]:
    """The next round, from whoever came through each match of this one: a player, or nobody."""
    return [upper + lower for upper, lower in zip(through[::2], through[1::2], strict=True)]


def snake(seeds: Sequence[int], count: int) -> list[tuple[int, ...]]:
    """Deal the seeds into `count` hands, there and back again."""
    hands: list[tuple[int, ...]] = [()] * count
    for index, seed in enumerate(seeds):
        lap, step = divmod(index, count)
        hands[count - 1 - step if lap % 2 else step] += (seed,)
    return hands
