"""One game's pictures, in that game's order."""

from collections.abc import Callable, Sequence
from operator import attrgetter
from threading import Lock

from cachetools import TTLCache, cached

from game import rules
from game.pictures.cards import Card, cache
from game.pictures.models import Bank, Edition, Picture
from game.pictures.painting import VARIANTS

Moment = tuple[int, int, int]  # difficulty, attempt, shuffle
Dealer = Callable[[bytes, int, int, int], tuple[list[int], list[int]]]


# An edition never changes; the time limit is for corrected credits.
@cached(TTLCache(8, ttl=600), key=attrgetter("pk", "created_at", "size"), lock=Lock())
def pictures_of(edition: Edition) -> list[Picture]:
    by_id = Picture.objects.in_bulk(edition.picture_ids)
    return [by_id[pk] for pk in edition.picture_ids]


class Order:
    """The game's order of pictures, worked out only as far as it is asked for. All of it takes 6 ms."""

    def __init__(self, pictures: list[Picture], seed: bytes, tiers: Sequence[int]) -> None:
        self._pictures, self._seed, self._tiers = pictures, seed, tiers
        self._known: list[Picture] = []

    def __getitem__(self, place: int) -> Picture:
        if place >= len(self._known):
            first = rules.bank_order(self._seed, len(self._pictures), self._tiers, 2 * place + 32)
            self._known = [self._pictures[index] for index in first]
        return self._known[place]


class Gallery:
    """Reads the database when it is made, and never after."""

    def __init__(self, edition: Edition, seed: bytes, deal: Dealer = rules.deal) -> None:
        self.deal = deal
        self.edition_id = edition.pk
        self.seed = seed
        self.kind = edition.bank.kind
        self.order = Order(pictures_of(edition), seed, edition.tiers)
        self._latest: tuple[Moment, list[Card]] | None = None

    @property
    def is_hotlinked(self) -> bool:
        return self.kind == Bank.Kind.UNSPLASH

    @property
    def is_painted(self) -> bool:
        return self.edition_id in cache.painted_editions

    def is_ready(self, moment: Moment) -> bool:
        """Return True if the deal can be sent without reading or painting."""
        return self.is_hotlinked or self.is_painted or cache.has(self.cards(moment))

    def dealt(self, moment: Moment) -> list[Picture]:
        """The top deck, then the bottom deck."""
        top, bottom = self.deal(self.seed, *moment)
        return [self.order[place] for place in top + bottom]

    def cards(self, moment: Moment) -> list[Card]:
        if self._latest is None or self._latest[0] != moment:
            self._latest = moment, self._deal_cards(moment)
        return self._latest[1]

    def _deal_cards(self, moment: Moment) -> list[Card]:
        """Each deck has its own half of the variants, so twins never share their bytes."""
        half = VARIANTS // 2
        choices = rules.draw(self.seed, "variants:{}:{}:{}".format(*moment), 0, half ** (2 * rules.DECK_SIZE))
        return [
            Card(self.kind, picture.key, slot // rules.DECK_SIZE * half + choices // half**slot % half)
            for slot, picture in enumerate(self.dealt(moment))
        ]
