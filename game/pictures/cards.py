"""A bounded cache of cards, filled from the disk or by painting, off the event loop and ahead of need."""

import asyncio
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from threading import Lock
from typing import NamedTuple

from cachetools import LRUCache
from django.conf import settings

from game.pictures import disk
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
        # Three queues, so that reading never waits behind painting, nor a player's card behind guesses.
        self._reader = ThreadPoolExecutor(1, "cards-read")
        self._urgent = ThreadPoolExecutor(2, "cards-now")
        self._ahead = ThreadPoolExecutor(1, "cards-ahead")

    def has(self, cards: Iterable[Card]) -> bool:
        with self._lock:
            return all(card in self._rendered for card in cards)

    def get(self, card: Card) -> bytes:
        """The card's WebP, read or painted on this thread if need be."""
        if (encoded := self.read([card]).get(card)) is None:
            encoded = render_variant(*card)
            self._put(card, encoded)
            disk.write(repr(card), encoded)
        return encoded

    def read(self, cards: Iterable[Card]) -> dict[Card, bytes]:
        """Those that are in memory or on disk."""
        found = {}
        for card in cards:
            with self._lock:
                encoded = self._rendered.get(card)
            if encoded is None and (encoded := disk.read(repr(card))):
                self._put(card, encoded)
            if encoded:
                found[card] = encoded
        return found

    async def fetch(self, cards: list[Card]) -> list[bytes]:
        with self._lock, suppress(KeyError):
            return [self._rendered[card] for card in cards]
        loop = asyncio.get_running_loop()
        found = await loop.run_in_executor(self._reader, self.read, cards)
        if missing := [card for card in cards if card not in found]:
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

    def _put(self, card: Card, encoded: bytes) -> None:
        with self._lock:
            if len(encoded) <= self._rendered.maxsize:
                self._rendered[card] = encoded

    def _render_ahead(self, card: Card) -> None:
        try:
            self.get(card)
        finally:
            with self._lock:
                self._waiting.remove(card)


cache = CardCache(settings.PICTURE_CACHE_BYTES)
