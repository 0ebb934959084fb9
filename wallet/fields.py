from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from core.refusals import Refusal
from wallet.amounts import UNIT, parse_units


class WholeField(forms.IntegerField):
    """A whole number, as people type amounts. The browser's own number field would hide what was typed."""

    widget = forms.TextInput({"inputmode": "numeric", "autocomplete": "off"})

    def to_python(self, value: Any) -> int | None:
        if value is None or not str(value).strip():
            return None
        try:
            whole, fraction = divmod(parse_units(str(value)), UNIT)
        except Refusal as refusal:
            message = _("Give a whole number.") if refusal.code == "not_a_number" else str(refusal)
            raise ValidationError(message) from None
        if fraction:
            raise ValidationError(_("Give a whole number."))
        return whole

    def validate(self, value: Any) -> None:
        super().validate(value)
        low, high = self.min_value, self.max_value
        if value is not None and isinstance(low, int) and isinstance(high, int) and not low <= value <= high:
            raise ValidationError(_("Choose from %(low)d to %(high)d."), params={"low": low, "high": high})
