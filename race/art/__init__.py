"""Pictures, names and cosmetic traits of the collectible wizards, brooms and spells."""

from dataclasses import dataclass

__all__ = ["Artwork", "broom", "rarity", "spell", "wizard"]

BLANK = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><path d="M0 0h9v9H0z" fill="#639"/></svg>'


@dataclass(frozen=True)
class Artwork:
    name: str
    traits: dict[str, str]
    svg: str


def wizard(kind: int, look: int, level: int) -> Artwork:
    return Artwork("Morwen of the Mist", {"Hat": "Crooked"}, BLANK)


def broom(look: int, strength: int, level: int) -> Artwork:
    return Artwork("Ashwood Comet-tail", {"Wood": "Ashwood"}, BLANK)


def spell(kind: int, affinity: int, look: int, strength: int, level: int) -> Artwork:
    return Artwork("Gleaming Boulder", {"Finish": "Gleaming"}, BLANK)


def rarity(strength: int) -> int:
    """Return 0 for common, 1 for rare, 2 for epic and 3 for legendary."""
    return sum(strength >= threshold for threshold in (60, 90, 99))
