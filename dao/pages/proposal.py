from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from core import parts
from core.refusals import Refusal
from dao import discussion, figures, operator
from dao.models import Comment, Minting, Mirror, Proposal, SignedVote, Support
from dao.pages.frame import address_of, mirrored, show
from dao.payments import effects_of
from dao.people import parties
from dao.timeline import timeline
from players.confirming import ask_first
from players.visitors import player_of
from wallet.models import Bridge, Operation

ROWS_A_PAGE = 20


@parts.shared
@mirrored
def page(request: HttpRequest, mirror: Mirror, proposal_id: str) -> HttpResponse:
    proposal = Proposal.objects.filter(pk=proposal_id).exclude(state="").first()
    if proposal is None:
        # Its proposer may be here a moment before the mirror is.
        sent = Operation.objects.filter(status__in=[Operation.Status.WAITING, Operation.Status.CONFIRMED])
        if sent.filter(player=request.user.pk, next_url=request.path).exists():
            return show(request, "waiting", {"is_proposer": True})
        raise Http404
    form = discussion.CommentForm(request.POST if request.method == "POST" else None)
    if form.is_bound and not request.user.is_authenticated:
        return redirect_to_login(request.path)
    if form.is_valid():
        try:
            discussion.say(
                proposal=proposal,
                author=player_of(request),
                text=form.cleaned_data["text"],
                now=timezone.now(),
            )
            return redirect(f"{request.path}#discussion")
        except Refusal as refusal:
            form.add_error("text", str(refusal))

    address = address_of(request)
    votes = Paginator(proposal.votes.order_by("-units", "voter"), ROWS_A_PAGE).get_page(
        request.GET.get("voters")
    )
    comments = Comment.objects.filter(proposal_id=proposal.pk).select_related("author").order_by("-pk")
    known = parties([proposal.proposer, *(vote.voter for vote in votes)])
    effects = effects_of(proposal.calls)[0]
    funds = figures.funds(mirror, timezone.now())
    needed_units = figures.votes_needed_units(mirror, effects.total_units, timezone.now())
    context = {
        "mirror": mirror,
        "proposal": proposal,
        "proposer": known[proposal.proposer],
        "effects": effects,
        "waits_for_game": any(each.kind == "tickets" for each in effects.payments)
        and Bridge.get_solo().paused,
        "funds": funds,
        "is_too_dear": effects.total_units > funds.spendable_units,
        "needed_units": needed_units,
        "lacks_votes": needed_units is None or proposal.for_units < needed_units,
        "site_can_send": operator.can_send(),
        "timeline": timeline(proposal),
        "tallies": zip(
            Support, (proposal.for_units, proposal.against_units, proposal.abstain_units), strict=True
        ),
        "choices": list(Support),
        "address": address,
        "weight_units": figures.weight_units(address, before=proposal.created_at),
        "own_vote": proposal.votes.filter(voter=address).first(),
        "signed_vote": SignedVote.objects.filter(proposal_id=proposal.pk, voter=address).first(),
        "had_won": Minting.objects.filter(address=address, at__lt=proposal.created_at).exists,
        "votes": votes,
        "voters": [(vote, known[vote.voter]) for vote in votes],
        "comments": Paginator(comments, ROWS_A_PAGE).get_page(request.GET.get("comments")),
        "comments_topic": discussion.topic_of(proposal.pk),
        "may_remove": request.user.has_perm("dao.delete_comment")
        or (request.user.is_authenticated and comments.filter(author=request.user.pk).exists()),
        "form": form,
    }
    return show(request, "proposal", context)


@require_POST
@login_required
def remove_comment(request: HttpRequest, proposal_id: str, comment_id: int) -> HttpResponse:
    try:
        for comment in Comment.objects.filter(pk=comment_id, proposal_id=proposal_id):
            if comment.author_id != request.user.pk and request.user.has_perm("dao.delete_comment"):
                back = reverse("proposal", args=[proposal_id])
                if question := ask_first(request, _("Remove this comment?"), [comment.text], back=back):
                    return question
            discussion.remove(comment, player=player_of(request))
    except Refusal as refusal:
        messages.error(request, str(refusal))
    return redirect("proposal", proposal_id)
