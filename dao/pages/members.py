from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse

from core import parts
from dao import figures
from dao.models import Member, Mirror
from dao.pages.frame import address_of, mirrored, show
from dao.people import parties

MEMBERS_A_PAGE = 25


@parts.shared
@mirrored
def overview(request: HttpRequest, mirror: Mirror) -> HttpResponse:
    page = Paginator(Member.listed().defer("badge_image"), MEMBERS_A_PAGE).get_page(request.GET.get("page"))
    own = Member.objects.filter(pk=address_of(request)).first() or Member()
    known = parties(filter(None, (each for row in (*page, own) for each in (row.address, row.delegate))))
    context = {
        "mirror": mirror,
        "page": page,
        "rows": [(member, known[member.address], known.get(member.delegate)) for member in page],
        "all_units": figures.all_votes_units(),
        "own": own,
        "own_delegate": known.get(own.delegate),
    }
    return show(request, "members", context)
