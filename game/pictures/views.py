import unicodedata

from django.core.paginator import Paginator
from django.db.models import Q, QuerySet
from django.db.models.functions import Lower
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from game.pictures import titles, variants
from game.pictures.credits import plain
from game.pictures.editions import solo_edition
from game.pictures.models import Bank, Picture

PAGE_SIZE = 48
MAX_QUERY = 100


@require_safe
@cache_control(public=True, max_age=365 * 24 * 3600)
def picture(request: HttpRequest, pk: int) -> HttpResponse:
    found = get_object_or_404(Picture.objects.select_related("bank"), pk=pk)
    if found.hotlink:
        return redirect(found.hotlink)
    try:
        return HttpResponse(variants.thumbnail(found.bank.kind, found.key), content_type="image/webp")
    except FileNotFoundError as error:
        raise Http404 from error


@require_safe
def credits_page(request: HttpRequest) -> HttpResponse:
    in_use = solo_edition().bank
    banks = list(Bank.objects.filter(editions__number=1, withdrawn_at=None).order_by("pk"))
    bank = next((bank for bank in banks if bank.slug == request.GET.get("bank")), in_use)
    query = plain(request.GET.get("q", ""))[:MAX_QUERY]
    pictures: QuerySet[Picture] | list[Picture]
    if bank.kind == Bank.Kind.BUILTIN and titles.translations():
        pictures = _matching_translated(bank.pictures_in_play(), query)
    else:
        pictures = _matching(bank.pictures_in_play(), query).order_by(Lower("title"), "pk")
    page = Paginator(pictures, PAGE_SIZE).get_page(request.GET.get("page"))
    return render(request, "game/credits.html", {"banks": banks, "bank": bank, "query": query, "page": page})


def plain_letters(text: str) -> str:
    """In lower case and without accents, for sorting and searching."""
    return "".join(
        each for each in unicodedata.normalize("NFD", text.lower()) if not unicodedata.combining(each)
    )


def _matching_translated(pictures: QuerySet[Picture], query: str) -> list[Picture]:
    """Searched and sorted here, since the database has only the English titles."""
    words, found = plain_letters(query).split(), []
    for each in pictures:
        text = (
            plain_letters(f"{each.shown_title} {each.shown_description} {each.shown_author}") if words else ""
        )
        if all(word in text for word in words):
            found.append(each)
    return sorted(found, key=lambda each: (plain_letters(each.shown_title), each.pk))


def _matching(pictures: QuerySet[Picture], query: str) -> QuerySet[Picture]:
    for word in query.split():
        found = Q()
        # SQLite ignores case only in ASCII, and "émile" should find "Émile".
        for form in {word, word.lower(), word.capitalize()}:
            found |= Q(title__icontains=form) | Q(description__icontains=form) | Q(author__icontains=form)
        pictures = pictures.filter(found)
    return pictures
