"""Deals with exactly one pair of twins, for Sprint and Snatch. Stored games depend on them."""

from functools import lru_cache
from math import log
from random import Random

from engine.rules import IllegalMove, Move, Terms
from engine.seeds import draw, pick
from game.rules.dealing import DECK_SIZE, MAX_DIFFICULTY, Deck

PICTURES_IN_A_DEAL = 2 * DECK_SIZE - 1
POOL = 120  # a game plays with so many of the first pictures of its order
# A bot's median time to find the twins, and the share of its drops that are wrong.
BOTS = {"easy": (7000, 0.1), "medium": (4000, 0.06), "hard": (2200, 0.03)}


def pool_of(terms: Terms) -> int:
    if not PICTURES_IN_A_DEAL <= terms["pool"] <= MAX_DIFFICULTY:
        raise ValueError(terms["pool"])
    return int(terms["pool"])


def twin_slots(seed: bytes, number: int) -> tuple[int, int]:
    return divmod(draw(seed, "slots", number, DECK_SIZE**2), DECK_SIZE)


@lru_cache(4096)
def deal(seed: bytes, pool: int, number: int, shuffle: int = 0) -> tuple[Deck, Deck]:
    """The top and the bottom deck, as places in the game's order of pictures. They are never shuffled."""
    twin, *others = pick(seed, f"deal:{number}", PICTURES_IN_A_DEAL, pool)
    top, bottom = others[: DECK_SIZE - 1], others[DECK_SIZE - 1 :]
    for deck, slot in zip((top, bottom), twin_slots(seed, number), strict=True):
        deck.insert(slot, twin)
    return top, bottom


def twin_of(seed: bytes, pool: int, number: int) -> int:
    return deal(seed, pool, number, 0)[0][twin_slots(seed, number)[0]]


def is_find(seed: bytes, number: int, move: Move) -> bool:
    slots = move.args.get("top"), move.args.get("bottom")
    if move.kind != "drop" or len(move.args) != 2 or not all(slot in range(DECK_SIZE) for slot in slots):
        raise IllegalMove("no_such_slot")
    return slots == twin_slots(seed, number)


def bot_drop(seed: bytes, number: int, strength: str, chance: Random) -> tuple[int, dict[str, int]]:
    """How long a bot looks, and where it then drops."""
    (median_ms, wrong_drops), (top, bottom) = BOTS[strength], twin_slots(seed, number)
    looked_ms = round(chance.lognormvariate(log(median_ms), 0.4))
    return looked_ms, {"top": (top + (chance.random() < wrong_drops)) % DECK_SIZE, "bottom": bottom}
