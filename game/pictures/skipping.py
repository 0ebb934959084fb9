"""What a folder import leaves out, and how it says so."""

from collections import defaultdict
from collections.abc import Iterator
from fnmatch import fnmatchcase

from game.pictures.credits import plain

# Those of Synology, QNAP, Windows, macOS, Nextcloud, Google Photos and Lightroom.
BINS_AND_THUMBNAILS = (
    *("#recycle", "#snapshot", "@eadir", "@sharebin", "@tmp", "@recycle", "@recently-snapshot", "@__thumb"),
    *("$recycle.bin", "recycler", "recycled", "system volume information"),
    *("__macosx", "network trash folder", "temporary items", "lost+found", "files_trashbin"),
    *("trash", "bin", "recycle bin", "recently deleted", "thumbs", "thumbnails", "*.lrdata"),
)
BIN_OR_THUMBNAILS = "a bin or a folder of thumbnails"
MAX_NAMED = 5


def is_bin_or_thumbnails(folder_name: str) -> bool:
    return any(fnmatchcase(folder_name.lower(), pattern) for pattern in BINS_AND_THUMBNAILS)


class Skipped:
    def __init__(self) -> None:
        self._by_reason = defaultdict[str, list[tuple[str, str]]](list)

    def add(self, name: str, reason: str, detail: str = "") -> None:
        """`detail` stands in for the reason where the file gets a line of its own."""
        self._by_reason[reason].append((plain(name), detail or reason))

    def lines(self, *, name_all: bool) -> Iterator[str]:
        for reason, files in self._by_reason.items():
            if name_all or len(files) <= MAX_NAMED:
                yield from (f"Skipped {name}: {detail}" for name, detail in files)
            else:
                first, more = files[0][0], len(files) - 1
                yield f"Skipped {first} and {more:,} more: {reason} (--name-skipped lists them)"
