"""A bounded cache of rendered variants, filled off the event loop and ahead of need."""

import asyncio
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from threading import Lock
from typing import NamedTuple

from cachetools import LRUCache
from django.conf import settings

from game.pictures.variants import render_variant

MAX_WAITING = 500


class Card(NamedTuple):
    kind: str
    key: str
    variant: int


class CardCache:
    def __init__(self, max_bytes: int) -> None:
        self._rendered: LRUCache[Card, bytes] = LRUCache(max_bytes, getsizeof=len)
        self._waiting: set[Card] = set()
        self._lock = Lock()
        self.painted_editions: set[int] = set()
        # Two queues, so that a card on its way to a player never waits behind guesses.
        self._urgent = ThreadPoolExecutor(2, "cards-now")
        self._ahead = ThreadPoolExecutor(1, "cards-ahead")

    def get(self, card: Card) -> bytes:
        """The card's WebP, rendered on this thread if need be."""
        with self._lock:
            encoded = self._rendered.get(card)
        if encoded is None:
            encoded = render_variant(*card)
            self.put(card, encoded)
        return encoded

    def put(self, card: Card, encoded: bytes) -> None:
        with self._lock:
            if len(encoded) <= self._rendered.maxsize:
                self._rendered[card] = encoded

    async def fetch(self, cards: list[Card]) -> list[bytes]:
        with self._lock, suppress(KeyError):
            return [self._rendered[card] for card in cards]
        with self._lock:
            found = {card: self._rendered[card] for card in cards if card in self._rendered}
        if missing := [card for card in cards if card not in found]:
            loop = asyncio.get_running_loop()
            renders = [loop.run_in_executor(self._urgent, self.get, card) for card in missing]
            found.update(zip(missing, await asyncio.gather(*renders), strict=True))
        return [found[card] for card in cards]

    def prepare(self, cards: Iterable[Card]) -> None:
        with self._lock:
            for card in cards:
                if (
                    card not in self._rendered
                    and card not in self._waiting
                    and len(self._waiting) < MAX_WAITING
                ):
                    self._waiting.add(card)
                    self._ahead.submit(self._render_ahead, card)

    def _render_ahead(self, card: Card) -> None:
        try:
            self.get(card)
        finally:
            with self._lock:
                self._waiting.remove(card)


cache = CardCache(settings.PICTURE_CACHE_BYTES)
