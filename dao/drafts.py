"""Proposals that a player has saved to finish later. Nobody else sees them."""

from datetime import datetime

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from core.refusals import Refusal
from dao import text
from dao.models import Draft, Proposal

MAX_DRAFTS = 20
MAX_FIELD_LENGTH = 200


def unsent(player_id: int) -> QuerySet[Draft]:
    drafts = Draft.objects.filter(player=player_id).exclude(proposal_id__in=Proposal.objects.values("pk"))
    return drafts.order_by("-saved_at", "-pk")


def find(player_id: int, typed_id: str) -> Draft | None:
    is_id = typed_id.isascii() and typed_id.isdigit() and len(typed_id) < 18
    return unsent(player_id).filter(pk=typed_id).first() if is_id else None


def save(player_id: int, typed: dict[str, str], *, now: datetime) -> Draft:
    """Over the draft that `typed` names, or as a new one. It may be unfinished, or wrong."""
    kept = {name: text.printable(value) for name, value in typed.items() if name != "draft"}
    if not any(value.strip() for name, value in kept.items() if not name.endswith("-kind")):
        raise Refusal(_("There is nothing to save yet."))
    for name, value in kept.items():
        if len(value) > (text.LONGEST_DESCRIPTION if name == "description" else MAX_FIELD_LENGTH):
            raise Refusal(_("One of the fields is too long to be saved. Shorten it, and save again."))
    Draft.objects.filter(player=player_id, proposal_id__in=Proposal.objects.values("pk")).delete()
    draft = find(player_id, typed.get("draft", "")) or Draft(player_id=player_id)
    if draft.pk is None and unsent(player_id).count() >= MAX_DRAFTS:
        raise Refusal(_("You can keep %d drafts. Delete one first.") % MAX_DRAFTS)
    draft.typed, draft.proposal_id, draft.saved_at = kept, "", now
    draft.save()
    return draft


def note_reviewed(player_id: int, typed_id: str, *, proposal_id: str) -> None:
    """The draft leaves the list once the mirror has that proposal."""
    if draft := find(player_id, typed_id):
        Draft.objects.filter(pk=draft.pk).update(proposal_id=proposal_id)
