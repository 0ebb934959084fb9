"""Pictures, names and cosmetic traits of the collectible wizards, brooms and spells."""

from race.art.artwork import Artwork
from race.art.brooms import broom
from race.art.cards import rarity
from race.art.spells import spell
from race.art.wizards.portrait import wizard

__all__ = ["Artwork", "broom", "rarity", "spell", "wizard"]
