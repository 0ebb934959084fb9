"""The deadline's step that turns a pack's waiting files into pictures, a few at a time."""

import time
from datetime import datetime
from io import BytesIO

from django.db.models import F

from game.packs.models import PackFile
from game.pictures import importing
from game.pictures.likeness import Look, Looks
from players import images

KIND = "game.read_pack"
LEASE_S = 60
FILES_IN_A_STEP = 20
STEP_S = 2
# A file that kills its worker must not do so for ever.
MAX_ATTEMPTS = 3


def step(pack_id: str, now: datetime) -> datetime | None:
    files = PackFile.objects.filter(pack=int(pack_id))
    waiting = files.filter(state=PackFile.State.WAITING)
    # Listed before the looks are loaded, so that no picture which another worker adds is missed.
    if not (batch := list(waiting.order_by("pk").values_list("pk", flat=True)[:FILES_IN_A_STEP])):
        return None
    seen = Looks[str]()
    for name, looks in files.filter(state__in=PackFile.PICTURES).values_list("name", "looks"):
        seen.add(Look.unpack(bytes(looks)), name)
    stop_at = time.monotonic() + STEP_S
    for pk in batch:
        unread = waiting.filter(pk=pk)
        unread.update(attempts=F("attempts") + 1)
        if not (file := unread.first()) or not unread.update(**_outcome(file, seen)):
            break
        if time.monotonic() > stop_at:
            break
    return now


def _outcome(file: PackFile, seen: Looks[str]) -> dict[str, str | bytes]:
    if file.attempts > MAX_ATTEMPTS:
        return _skipped(f"reading it failed {MAX_ATTEMPTS} times")
    try:
        photo = importing.read(BytesIO(file.content))
    except images.Unusable as unusable:
        return _skipped(unusable.reason)
    if original := seen.find(photo.looks):
        return _skipped(f"a duplicate of {original}")
    seen.add(photo.looks, file.name)
    looks = Look.pack(photo.looks)
    return {"state": PackFile.State.KEPT, "key": photo.key, "looks": looks, "content": photo.encoded()}


def _skipped(cause: str) -> dict[str, str | bytes]:
    return {"state": PackFile.State.SKIPPED, "cause": cause, "content": b""}
