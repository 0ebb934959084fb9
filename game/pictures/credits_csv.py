"""The credits of a folder's photos, from a CSV as a spreadsheet saves it."""

import csv
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from io import StringIO
from pathlib import Path, PurePosixPath

from core.refusals import Refusal
from game.pictures.credits import LINKS, Credit, plain, web_link

HEADINGS = {
    "file": ("file", "filename", "path", "filepath", "image", "photo", "picture"),
    "title": ("title",),
    "description": ("description", "caption"),
    "author": ("author", "photographer", "artist", "creator", "credit"),
    "author_url": ("authorurl", "authorlink", "photographerurl", "photographerlink"),
    "source_url": ("sourceurl", "sourcelink", "source", "url", "link"),
    "licence": ("licence", "license"),
    "licence_url": ("licenceurl", "licenseurl", "licencelink", "licenselink"),
}


@dataclass(frozen=True)
class Row:
    place: str
    file: str
    credit: Credit


def read(path: Path, files: list[str]) -> tuple[dict[str, Credit], list[str]]:
    """The credit of each of `files` that has one, and notes on whatever in the CSV was left out."""
    notes: list[str] = []
    index = _Index(files)
    found: dict[str, Row] = {}
    for row in _rows(path, notes):
        matches = index.matches(row.file)
        if len(matches) != 1:
            trouble = (
                f"could be {' or '.join(map(plain, matches[:2]))}" if matches else "is not in the folder"
            )
            notes.append(f'{row.place}: left out, as "{row.file}" {trouble}')
            continue
        if (earlier := found.setdefault(matches[0], row)).credit != row.credit:
            raise Refusal(
                f"{row.place} and {earlier.place} credit {row.file} differently. Delete one of them."
            )
        notes += [
            f"{row.place}: left out {field}, as it is no http(s) address, or a very long one"
            for field in LINKS
            if row.credit.get(field) and not web_link(row.credit[field], field)
        ]
    return {file: row.credit for file, row in found.items()}, notes


def _rows(path: Path, notes: list[str]) -> Iterator[Row]:
    lines = _lines(path)
    start, delimiter, headings = _header(path, lines)
    fields = [_field(heading) for heading in headings]
    for position, (heading, field) in enumerate(zip(headings, fields, strict=True)):
        if plain(heading) and (not field or field in fields[:position]):
            notes.append(f'{path.name}: left out the column "{plain(heading)}"')
    reader = csv.reader(lines[start:], delimiter=delimiter, skipinitialspace=True, strict=True)
    while True:
        place = f"{path.name} line {start + reader.line_num + 1}"
        try:
            cells = [plain(cell) for cell in next(reader)]
        except StopIteration:
            return
        except csv.Error as error:
            raise Refusal(f"{place} cannot be read ({error}). Check its quotation marks.") from error
        if any(cells[len(fields) :]):
            raise Refusal(
                f'{place} has more cells than the header. Put quotes around text with a "{delimiter}".'
            )
        # Reversed, so that the first of two columns for one field counts.
        credit = {field: cell for field, cell in reversed(list(zip(fields, cells, strict=False))) if field}
        if any(credit.values()):
            yield Row(place, credit.pop("file", ""), credit)


def _lines(path: Path) -> list[str]:
    try:
        return list(StringIO(path.read_text(encoding="utf-8-sig")))
    except OSError as error:
        raise Refusal(f"Cannot read {path}: {error.strerror}.") from error
    except UnicodeDecodeError as error:
        raise Refusal(
            f'{path.name} is not UTF-8 text. Save it from the spreadsheet as "CSV UTF-8".'
        ) from error


def _header(path: Path, lines: list[str]) -> tuple[int, str, list[str]]:
    """The header's line number, its delimiter and its cells. Titles and blank rows may come before it."""
    for number, line in enumerate(lines, start=1):
        for delimiter in ",;\t|":
            cells = next(csv.reader([line[:2000]], delimiter=delimiter, skipinitialspace=True))
            fields = {_field(cell) for cell in cells} - {""}
            if "file" in fields and len(fields) > 1:
                return number, delimiter, cells
    others = ", ".join(field for field in HEADINGS if field != "file")
    raise Refusal(f'{path.name} needs a header row with a "file" column and at least one of: {others}.')


def _field(heading: str) -> str:
    name = re.sub(r"[\W_]", "", heading).casefold()
    return next((field for field, names in HEADINGS.items() if name in names), "")


class _Index:
    """Finds a file by the ways people write it: whole path, bare name, no extension, any case."""

    def __init__(self, files: list[str]) -> None:
        self._exact = {plain(file): [file] for file in files}
        self._whole: defaultdict[str, list[str]] = defaultdict(list)
        self._partial: defaultdict[str, list[str]] = defaultdict(list)
        for file in files:
            tails = _tails(file)
            for whole in tails[:1]:
                self._whole[whole].append(file)
            for tail in {*tails, *(tail.rpartition(".")[0] for tail in tails)} - {""}:
                self._partial[tail].append(file)

    def matches(self, written: str) -> list[str]:
        written = written.replace("\\", "/")
        if not (tails := _tails(written)):
            return []
        found = self._exact.get(written) or self._whole.get(tails[0]) or self._partial.get(tails[0])
        # A longer path is one that began above the folder, perhaps on another computer.
        return found or next((self._whole[tail] for tail in tails if tail in self._whole), [])


def _tails(path: str) -> list[str]:
    parts = PurePosixPath(plain(path).casefold()).parts
    return ["/".join(parts[start:]) for start in range(len(parts))]
