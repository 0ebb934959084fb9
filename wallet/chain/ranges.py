"""How many blocks a node allows in one request for logs."""

# The limits that providers are known to set.
WIDTHS = (10_000, 2000, 1000, 500, 100, 50, 10, 5, 2, 1)
WIDEN_AFTER = 100


class LogWidth:
    def __init__(self) -> None:
        self.blocks = WIDTHS[0]
        self._answers = 0

    def note_answer(self, blocks: int) -> None:
        """A refusal may have had a passing cause, so a wider range is tried now and then."""
        self._answers = self._answers + 1 if blocks == self.blocks else 0
        self.blocks = blocks
        if self._answers >= WIDEN_AFTER:
            self.blocks = min((width for width in WIDTHS if width > blocks), default=blocks)


def narrower(blocks: int) -> int:
    return next(width for width in WIDTHS if width < blocks)
