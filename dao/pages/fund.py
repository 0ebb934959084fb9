from collections.abc import Sequence

from django.core.paginator import Paginator
from django.db.models import Count, Sum
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from core import parts
from dao import figures
from dao.models import CARRIED, OPEN, Member, Mirror, Proposal, State, Vote
from dao.pages.frame import address_of, mirrored, show
from dao.payments import effects_of
from dao.people import parties

PROPOSALS_A_PAGE = 10
TOP_MEMBERS = 5
FILTERS: dict[str, tuple[StrOrPromise, Sequence[str]]] = {
    "": (_("All"), State.values),
    "open": (_("Open"), [*OPEN, State.COUNTING]),
    "passed": (_("Passed"), list(CARRIED)),
    "executed": (_("Executed"), [State.EXECUTED]),
    "approved": (_("Approved polls"), [State.APPROVED]),
    "defeated": (_("Defeated"), [State.DEFEATED]),
    "cancelled": (_("Cancelled"), [State.CANCELLED]),
    "expired": (_("Expired"), [State.EXPIRED]),
}


@parts.shared
@mirrored
def overview(request: HttpRequest, mirror: Mirror) -> HttpResponse:
    chosen, address = request.GET.get("state", ""), address_of(request)
    chosen = chosen if chosen in FILTERS else ""
    listed = Proposal.objects.filter(state__in=FILTERS[chosen][1]).defer("description").order_by("-number")
    page = Paginator(listed, PROPOSALS_A_PAGE).get_page(request.GET.get("page"))
    proposals, top = list(page), list(Member.listed().filter(weight_units__gt=0)[:TOP_MEMBERS])
    member = Member.listed().filter(pk=address).first()
    delegates = [member.delegate] if member and member.delegate else []
    known = parties([*(each.proposer for each in proposals), *(each.address for each in top), *delegates])
    voted = Vote.objects.filter(proposal__in=proposals, voter=address).order_by("-proposal__number")
    counts = dict(Proposal.objects.values_list("state").annotate(Count("pk")))
    context = {
        "mirror": mirror,
        "funds": figures.funds(mirror, timezone.now()),
        "membership": Member.listed().aggregate(count=Count("pk"), units=Sum("votes_units", default=0)),
        "member": member,
        "delegate": known[delegates[0]] if delegates else None,
        "top": [(each, known[each.address]) for each in top],
        "chosen": chosen,
        "filters": [
            (key, label, sum(counts.get(state, 0) for state in states))
            for key, (label, states) in FILTERS.items()
        ],
        "page": page,
        "voted": voted.values_list("proposal__number", flat=True),
        "rows": [
            (proposal, known[proposal.proposer], effects)
            for proposal, effects in zip(
                proposals, effects_of(*(each.calls for each in proposals)), strict=True
            )
        ],
    }
    return show(request, "fund", context)
