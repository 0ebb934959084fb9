"""The tutorial's three scripted deals. It is played in the browser alone, and nothing is stored."""

from base64 import b64encode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from engine import games
from game import rules
from game.models import Bank
from game.pictures.cards import Card, cache

# High enough for a deal to have no twin, which cannot happen below level 12.
FIRST_LEVEL = 30
# OpenMoji code points, top deck then bottom deck: a twin, no twin, a twin.
DEALS = [
    ("1F355 1F98A 1F680 1F335 1F3B8 1F419", "1F349 1F98A 1F388 1F422 26F5 1F33B"),
    ("1F438 1F369 1F6B2 1F308 1F34D 1F427", "1F680 1F349 1F98B 1F3B8 1F344 1F451"),
    ("1F335 1F451 1F422 1F388 1F419 1F34D", "1F6B2 1F355 1F438 1F33B 1F98B 1F451"),
]


def tutorial(request: HttpRequest) -> HttpResponse:
    deals = [_scripted(top.split(), bottom.split()) for top, bottom in DEALS]
    chances = {level: rules.twin_chance(level) for level in range(FIRST_LEVEL, FIRST_LEVEL + len(DEALS))}
    context = {
        "game_type": games.get(rules.KEY),
        "deals": deals,
        "levels": {"first": FIRST_LEVEL, "chances": chances},
    }
    return render(request, "game/tutorial.html", context)


def _scripted(top: list[str], bottom: list[str]) -> dict[str, object]:
    cards = [
        Card(Bank.Kind.BUILTIN, f"openmoji:{code}", variant)
        for variant, deck in enumerate((top, bottom))
        for code in deck
    ]
    twins = [{"top": top.index(code), "bottom": bottom.index(code)} for code in top if code in bottom]
    links = [f"data:image/webp;base64,{b64encode(cache.get(card)).decode()}" for card in cards]
    return {"links": links, "twin": twins[0] if twins else None}
