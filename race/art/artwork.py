"""An artwork, and how its traits follow from its look."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from hashlib import sha256
from typing import TypeVar

T = TypeVar("T")

COMMON_WEIGHT = 6


@dataclass(frozen=True)
class Artwork:
    """Equality is by name and traits, which are the same at every level. Compare `svg` for the picture."""

    # Such as "{Wood} {Tail}". Each field is a trait, or one of `name_words`.
    name_pattern: str
    traits: dict[str, str]
    draw: Callable[[], str] = field(compare=False, repr=False)
    name_words: dict[str, str] = field(default_factory=dict)

    @property
    def name(self) -> str:
        """In English."""
        return self.name_pattern.format_map(self.traits | self.name_words)

    @cached_property
    def svg(self) -> str:
        return self.draw()


class Picker:
    """Makes each choice from a hash of the look and the choice's name, and records the traits.

    A new trait leaves the others as they were. Adding to a table or reordering it changes what players own.
    """

    def __init__(self, subject: str, look: int) -> None:
        self.seed = f"{subject}:{look}"
        self.traits: dict[str, str] = {}

    def number(self, purpose: str, below: int) -> int:
        return int.from_bytes(sha256(f"{self.seed}:{purpose}".encode()).digest()[:8]) % below

    def word(self, purpose: str, words: Sequence[str]) -> str:
        return words[self.number(purpose, len(words))]

    def trait(self, name: str, table: Mapping[str, T]) -> T:
        """Pick from a table. Its last entry is the rare one, with a sixth of the chance of any other."""
        index = self.number(name, COMMON_WEIGHT * (len(table) - 1) + 1) // COMMON_WEIGHT
        self.traits[name] = list(table)[index]
        return table[self.traits[name]]
