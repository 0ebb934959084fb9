"""Whether two squares show the same photo, however each was saved or sized.

Colour counts. The usual perceptual hashes look at brightness alone, and so take
a red disc for a blue one, and all plain pictures for one another.
"""

from collections.abc import Iterator
from operator import sub
from statistics import fmean
from typing import Generic, NamedTuple, TypeVar

from PIL import Image

# How far, of 255, any channel of any cell may differ. Saving again barely moves the mean
# of a large cell, so those catch another colour; the small ones catch another detail.
COARSE_CELLS, COARSE_TOLERANCE = 3, 8
FINE_CELLS, FINE_TOLERANCE = 24, 56
# Saving again disturbs cells all over. Where the rest agrees, a smaller difference is a real detail.
QUIET_TOLERANCE, TOLERANCE_PER_NOISE = 16, 14

Label = TypeVar("Label")


class Look(NamedTuple):
    coarse: bytes
    fine: bytes

    @classmethod
    def of(cls, square: Image.Image) -> "Look":
        # Premultiplied, so that whatever colour hides under transparency does not count.
        visible = square.convert("RGBA").convert("RGBa")
        coarse = visible.resize((COARSE_CELLS, COARSE_CELLS), Image.Resampling.BOX)
        fine = visible.resize((FINE_CELLS, FINE_CELLS), Image.Resampling.BILINEAR)
        return cls(coarse.tobytes(), fine.tobytes())

    @staticmethod
    def pack(looks: set["Look"]) -> bytes:
        return b"".join(look.coarse + look.fine for look in looks)

    @classmethod
    def unpack(cls, packed: bytes) -> set["Look"]:
        coarse, both = 4 * COARSE_CELLS**2, 4 * (COARSE_CELLS**2 + FINE_CELLS**2)
        return {
            cls(packed[at : at + coarse], packed[at + coarse : at + both])
            for at in range(0, len(packed), both)
        }

    def resembles(self, other: "Look") -> bool:
        if any(gap > COARSE_TOLERANCE for gap in _gaps(self.coarse, other.coarse)):
            return False
        if any(gap > FINE_TOLERANCE for gap in _gaps(self.fine, other.fine)):
            return False
        gaps = list(_gaps(self.fine, other.fine))
        return max(gaps) <= QUIET_TOLERANCE + TOLERANCE_PER_NOISE * fmean(gaps)


class Looks(Generic[Label]):
    def __init__(self) -> None:
        self._seen: list[tuple[Look, Label]] = []

    def add(self, looks: set[Look], label: Label) -> None:
        self._seen += [(look, label) for look in looks]

    def find(self, looks: set[Look]) -> Label | None:
        return next((label for look in looks for seen, label in self._seen if seen.resembles(look)), None)


def _gaps(these: bytes, those: bytes) -> Iterator[int]:
    return map(abs, map(sub, these, those))
