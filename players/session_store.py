"""Django's sessions in the database, read with a prepared query since every request and socket reads one."""

from datetime import datetime
from typing import Any

from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.utils import timezone

from core import prepared


class SessionStore(db.SessionStore):
    """Stored sessions are signed with the name of this class, so it has to stay."""

    def load(self) -> dict[str, Any]:
        found = prepared.first(_unexpired(self.session_key or "", timezone.now()))
        return self.decode(found.session_data) if found else super().load()


@prepared.objects()
def _unexpired(key: str, now: datetime) -> QuerySet[Session]:
    return Session.objects.filter(session_key=key, expire_date__gt=now)
