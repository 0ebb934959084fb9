from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from game import rules
from game.pictures.editions import solo_edition
from wallet.fields import WholeField

SHORTEST_CLOCK_S = 3
LONGEST_CLOCK_S = 300


class CustomRunForm(forms.Form):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        top_level = min(solo_edition().size, rules.MAX_DIFFICULTY)
        self.fields["first_difficulty"] = WholeField(
            label=_("Starting level"),
            min_value=rules.FIRST_DIFFICULTY,
            max_value=top_level,
            initial=min(50, top_level),
            help_text=_("From %(low)d to %(high)d.") % {"low": rules.FIRST_DIFFICULTY, "high": top_level},
        )
        self.fields["fixed_clock_s"] = WholeField(
            label=_("Seconds for each try"),
            min_value=SHORTEST_CLOCK_S,
            max_value=LONGEST_CLOCK_S,
            required=False,
            help_text=_("From %(low)d to %(high)d, or empty for the usual random clock.")
            % {"low": SHORTEST_CLOCK_S, "high": LONGEST_CLOCK_S},
        )
