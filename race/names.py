"""What players read for the rules' numbers."""

from typing import Any

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from race.rules import spells
from race.rules.state import TICK_MS

AFFINITIES = (
    _("Rock"),
    _("Paper"),
    _("Scissors"),
    pgettext_lazy("affinity", "Light"),
    pgettext_lazy("affinity", "Dark"),
)
WIZARDS = (_("Warlock"), _("Half-blood"), _("AI"), _("Sorcerer"), _("Witch"))
ABILITIES = (
    _("Stone skin: smashes through obstacles."),
    _("Tailwind: flies faster for a while."),
    _("Reboot: shakes off a hit, and recharges spells and Reflect."),
    _("Blink: dashes through everything."),
    _("Curse: a spell at the leader, in any lane."),
)
SPELLS = (_("Boulder"), _("Paper storm"), _("Shears"), _("Sunbeam"), _("Night bolt"))
MAPS = (_("The Secret Cove"), _("Whispering Wood"), _("Crystal Caves"))
RARITIES = (_("Common"), _("Rare"), _("Epic"), _("Legendary"))


def kinds() -> list[dict[str, Any]]:
    """Each kind of wizard, with its affinity and that affinity's spell."""
    return [_kind(number) for number in range(len(WIZARDS))]


def _kind(number: int) -> dict[str, Any]:
    spell = spells.SPELLS[number]
    return {
        "number": number,
        "wizard": WIZARDS[number],
        "ability": ABILITIES[number],
        "affinity": AFFINITIES[number],
        "beats": AFFINITIES[spells.AFFINITIES.index(spells.BEATS[spells.AFFINITIES[number]])],
        "spell": SPELLS[number],
        "slows_s": spell.power * TICK_MS / 1000,
        "cooldown_s": spell.cooldown * TICK_MS / 1000,
        "portrait": f"race/wizards/{number}.svg",
        "sign": f"race/signs/{number}.svg",
    }
