"""Comments on a proposal. They are the site's, and not on the chain."""

from datetime import datetime

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from core import live, rates
from core.refusals import Refusal
from dao.actions.fields import ProseField
from dao.models import Comment, Proposal
from players.models import Player

RATE = "5/minute;100/day"


class CommentForm(forms.Form):
    text = ProseField(label=gettext_lazy("Your comment"), max_length=2000, widget=forms.Textarea({"rows": 2}))


def topic_of(proposal_id: str) -> str:
    """The whole id is too long for a topic."""
    return f"comments.{proposal_id[:32]}"


def say(*, proposal: Proposal, author: Player, text: str, now: datetime) -> None:
    latest = Comment.objects.filter(proposal_id=proposal.pk).order_by("pk").last()
    if latest and (latest.author_id, latest.text) == (author.pk, text):
        return  # A double click.
    if not rates.allow(RATE, "comment", str(author.pk)):
        raise Refusal(_("You can write 5 comments a minute, and 100 a day. Wait a little."))
    Comment.objects.create(proposal_id=proposal.pk, author=author, text=text, created_at=now)
    live.publish(topic_of(proposal.pk))


def remove(comment: Comment, *, player: Player) -> None:
    if comment.author_id != player.pk and not player.has_perm("dao.delete_comment"):
        raise Refusal(_("Only its author can remove a comment."))
    comment.delete()
    live.publish(topic_of(comment.proposal_id))
