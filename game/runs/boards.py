"""A countdown that several players share waits for their boards."""

from datetime import timedelta

from game.pictures import cards
from game.pictures.gallery import Gallery, Moment
from game.rules.state import FIRST_DIFFICULTY

MAX_WAIT = timedelta(seconds=20)
# A waiting socket looks again this often, in case a broadcast was lost. It is less than a countdown.
CHECK_EVERY_MS = 2000


async def prepare_pictures(gallery: Gallery, moment: Moment) -> list[str]:
    """Render a hosted deal, so that it can be sent the instant it is due.

    For hotlinked photos, return the links that the browser has to load instead. They are the whole first
    level in sorted order, which says nothing about any deal.
    """
    if gallery.is_hotlinked:
        return sorted(gallery.order[place].hotlink for place in range(min(moment[0], FIRST_DIFFICULTY)))
    await cards.cache.fetch(gallery.cards(moment))
    return []
