from typing import Any

from django import forms
from django.utils.translation import gettext as _

from core.refusals import Refusal
from dao import people, text
from wallet.actions.plans import AmountField
from wallet.amounts import UNIT


class SharesField(AmountField):
    """Cleans to a positive number of shares."""

    widget = forms.TextInput(attrs={"inputmode": "numeric", "autocomplete": "off", "class": "amount"})

    def clean(self, value: Any) -> int:
        shares, fraction = divmod(super().clean(value), UNIT)
        if fraction:
            raise forms.ValidationError(_("Shares are whole. Give a whole number."))
        return shares


class RecipientField(forms.CharField):
    """Cleans to a Party."""

    widget = forms.TextInput(attrs={"autocomplete": "off", "autocapitalize": "off", "spellcheck": "false"})

    def clean(self, value: Any) -> people.Party:
        try:
            return people.find(super().clean(value))
        except Refusal as refusal:
            raise forms.ValidationError(str(refusal)) from refusal


class ProseField(forms.CharField):
    """Cleans to what the mirror would keep.

    A line break counts as one character, as it does in the browser.
    """

    def to_python(self, value: Any) -> str:
        return text.printable(super().to_python(value) or "").strip()
