"""The key in a private event's link. The session keeps it, so that it outlasts signing up."""

from django.http import HttpRequest
from django.utils.crypto import constant_time_compare

from tournaments.models import Event

KEPT = "event_keys"
MAX_KEPT = 20


def of_visitor(request: HttpRequest, event: Event) -> str:
    """The event's key if the visitor has had its link, or made it."""
    if not event.is_private:
        return ""
    kept = request.session.get(KEPT, [])
    if constant_time_compare(request.GET.get("key", ""), event.entry_key) and event.entry_key not in kept:
        request.session[KEPT] = kept = [*kept, event.entry_key][-MAX_KEPT:]
    is_creator = request.user.is_authenticated and request.user.pk == event.creator_id
    return event.entry_key if is_creator or event.entry_key in kept else ""
