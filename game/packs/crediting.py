"""The credits of a pack's pictures, from the credits files that were uploaded with them."""

from pathlib import Path
from tempfile import TemporaryDirectory

from core.refusals import Refusal
from game.packs.models import Pack, PackFile
from game.pictures import credits_csv, importing
from game.pictures.credits import Credit


def read(content: bytes, names: list[str]) -> tuple[dict[str, Credit], list[str]]:
    with TemporaryDirectory() as folder:
        path = Path(folder) / importing.CREDITS_FILE
        path.write_bytes(content)
        return credits_csv.read(path, names)


def given_for(pack: Pack) -> tuple[dict[int, Credit], list[str]]:
    """The credit of each file that has one, by its id, and notes on what was left out.

    A zip's credits file covers that zip. One that was uploaded by itself covers the pack, and comes first.
    """
    sheets = sorted(pack.files.filter(state=PackFile.State.CREDITS), key=lambda sheet: not sheet.archive)
    files = list(pack.files.exclude(state=PackFile.State.CREDITS).values_list("pk", "name", "archive"))
    credited: dict[int, Credit] = {}
    notes: list[str] = []
    for sheet in sheets:
        covered = {pk: name for pk, name, archive in files if sheet.archive in (None, archive)}
        try:
            given, left_out = read(bytes(sheet.content), sorted(set(covered.values())))
        except Refusal as refusal:  # Two of its rows can come to mean one file that was uploaded later.
            given, left_out = {}, [str(refusal)]
        credited |= {pk: given[name] for pk, name in covered.items() if name in given}
        notes += left_out
    return credited, notes
