"""What players read for the rules' numbers."""

from django.utils.translation import gettext_lazy as _

AFFINITIES = (_("Rock"), _("Paper"), _("Scissors"), _("Light"), _("Dark"))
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
