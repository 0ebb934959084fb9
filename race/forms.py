from django import forms
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from engine.models import Strength
from race import names
from rooms.forms import BytesField

DEFAULTS = {"wizard": 4, "spell1": 1, "spell2": 3, "strength": Strength.EASY.value}


def _one_of(label: StrOrPromise, options: tuple[StrOrPromise, ...]) -> forms.TypedChoiceField:
    return forms.TypedChoiceField(label=label, choices=list(enumerate(options)), coerce=int)


class RaceForm(forms.Form):
    way = forms.ChoiceField(choices=[(name, name) for name in ("practice", "matched", "friend", "save")])
    wizard = _one_of(_("Wizard"), names.WIZARDS)
    spell1 = _one_of(_("Spell 1"), names.SPELLS)
    spell2 = _one_of(_("Spell 2"), names.SPELLS)
    strength = forms.ChoiceField(label=_("Bots"), choices=Strength)
    own = forms.IntegerField(required=False, min_value=0, max_value=9999)  # a token's id, or 0 for a loan
    player_bytes = BytesField()
