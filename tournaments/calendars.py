"""An event's schedule as an iCalendar file."""

from datetime import UTC, datetime

import icalendar
from django.utils.translation import gettext as _

from tournaments.changes import NOTICE
from tournaments.models import Event, Status


def schedule_of(event: Event, *, address: str, now: datetime) -> bytes:
    """In UTC, so that each calendar shows that date's own local time."""
    calendar = icalendar.Calendar()
    calendar.add("prodid", "-//Find it First//Tournaments//EN")
    calendar.add("version", "2.0")
    for tournament in event.tournaments.all():
        entry, alarm = icalendar.Event(), icalendar.Alarm()
        entry.add("uid", f"{event.pk}-{tournament.number}")
        entry.add("sequence", event.version)
        entry.add("dtstamp", now.astimezone(UTC))
        entry.add("dtstart", tournament.starts_at.astimezone(UTC))
        entry.add("dtend", tournament.ends_by.astimezone(UTC))
        entry.add("summary", str(tournament))
        entry.add("description", _("Have any page of the site open, and you are called to each match."))
        entry.add("url", address)
        entry.add("status", "CANCELLED" if tournament.status == Status.CANCELLED else "CONFIRMED")
        alarm.add("action", "DISPLAY")
        alarm.add("description", str(tournament))
        alarm.add("trigger", -NOTICE)
        entry.add_component(alarm)
        calendar.add_component(entry)
    return bytes(calendar.to_ical())
