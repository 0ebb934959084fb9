"""Takes in an uploaded picture, zip or credits file. The pictures then wait for `game.packs.reading`."""

from datetime import datetime
from pathlib import PurePosixPath
from typing import IO
from uuid import UUID, uuid4

from django.db import transaction
from django.utils.translation import gettext as _

from core import deadlines
from core.refusals import Refusal
from game.packs import archives, crediting, reading
from game.packs.archives import Incoming
from game.packs.models import Pack, PackFile
from game.pictures import importing
from game.pictures.credits import Credit, plain
from players import images

MAX_PICTURES = 2000
# On SQLite no move is stored during a transaction, so a large zip is saved in several.
TRANSACTION_BYTES = 4 * 2**20


def add(pack: Pack, name: str, upload: IO[bytes], *, size: int, now: datetime) -> None:
    """A refusal leaves the pack as it was."""
    path = PurePosixPath(plain(name) or "Untitled")
    if archives.is_system_file(path):
        return
    if size > archives.MAX_FILE_MB * 2**20:
        raise Refusal(_("It is larger than %d MB.") % archives.MAX_FILE_MB)
    if path.suffix.lower() == ".zip":
        _add_files(pack, archives.files_of(upload), uuid4(), now)
    elif path.suffix.lower() in archives.ARCHIVE_ENDINGS:
        raise Refusal(_("Of archives, only a zip can be read."))
    elif path.suffix.lower() == ".csv":
        _replace_credits(pack, str(path), upload.read())
    else:
        _add_files(pack, [Incoming(str(path), size, upload.read)], None, now)


def _replace_credits(pack: Pack, name: str, content: bytes) -> None:
    crediting.read(content, sorted(set(pack.files.values_list("name", flat=True))))
    with transaction.atomic():
        pack.files.filter(state=PackFile.State.CREDITS, archive=None).delete()
        pack.files.create(name=name, state=PackFile.State.CREDITS, content=content)


def _add_files(pack: Pack, files: list[Incoming], archive: UUID | None, now: datetime) -> None:
    sheet = next((file for file in files if file.name.lower() == importing.CREDITS_FILE), None)
    files = [file for file in files if file is not sheet]
    held = pack.files.filter(state__in=[PackFile.State.WAITING, PackFile.State.KEPT]).count()
    if held + sum(not file.cause for file in files) > MAX_PICTURES:
        raise Refusal(_("A pack holds at most %d pictures.") % MAX_PICTURES)
    rows: list[PackFile] = []
    given: dict[str, Credit] = {}
    if sheet:
        rows.append(row := _row(pack, sheet, archive))
        if not row.cause:
            row.state = PackFile.State.CREDITS
            given = crediting.read(bytes(row.content), [file.name for file in files])[0]
    for file in sorted(files, key=lambda file: importing.precedence(file.name, file.size, given)):
        rows.append(_row(pack, file, archive))
        if sum(len(row.content) for row in rows) >= TRANSACTION_BYTES:
            _save(pack, rows, now)
            rows = []
    _save(pack, rows, now)


def _row(pack: Pack, file: Incoming, archive: UUID | None) -> PackFile:
    row = PackFile(pack=pack, name=file.name, archive=archive, cause=file.cause)
    try:
        row.content = b"" if file.cause else file.read()
    except images.Unusable as unusable:
        row.cause = unusable.reason
    row.state = PackFile.State.SKIPPED if row.cause else PackFile.State.WAITING
    return row


@transaction.atomic
def _save(pack: Pack, rows: list[PackFile], now: datetime) -> None:
    PackFile.objects.bulk_create(rows)
    deadlines.wake(reading.KIND, pack.pk, at=now)
