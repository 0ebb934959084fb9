"""Keyboard keys, between what people type and the lower-case characters that the board compares."""

import re
import unicodedata
from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from core.words import in_every_language

SEPARATORS = ",;-"


def spell(keys: str) -> str:
    return " ".join(_label(key) for key in keys)


def _label(key: str) -> str:
    if key == " ":
        return _("Space")
    # The capital of ß is SS, which would be read back as two keys.
    return key.upper() if key.upper().lower() == key else key


def read(text: str) -> str:
    """The keys in "Q W E R T Y", "qwerty", "1,2,3" or "Space", one character each."""
    if text == " ":
        return text
    # In every language, since the language may have changed since the form was drawn.
    space = "|".join(re.escape(name.lower()) for name in in_every_language(lambda: _("Space")).values())
    words = re.findall(rf"\b(?:{space})(?: ?bar)?\b|\S", unicodedata.normalize("NFC", text.lower()))
    keys = "".join(word if len(word) == 1 else " " for word in words)
    # No key may be given twice, so a sign that repeats stands between keys.
    return "".join(key for key in keys if key not in SEPARATORS or keys.count(key) == 1)


def _is_on_a_keyboard(key: str) -> bool:
    return key.isprintable() and ord(key) <= 0xFFFF


class KeysField(forms.CharField):
    def __init__(self, count: int, **options: Any) -> None:
        attrs = {"autocomplete": "off", "autocapitalize": "off", "spellcheck": "false", "class": "keys"}
        super().__init__(strip=False, widget=forms.TextInput(attrs), **options)
        self.count = count

    def to_python(self, value: Any) -> str:
        return read(super().to_python(value) or "")

    def validate(self, value: str) -> None:
        if len(value) != self.count and (value or self.required):
            message = ngettext(
                "Give %(count)d key: a letter, a digit, a sign or Space.",
                "Give %(count)d keys, one for each picture. This is %(given)d.",
                self.count,
            )
            if self.help_text:  # It says what each is for.
                message = _("Give %(count)d keys. This is %(given)d.")
            raise forms.ValidationError(message, params={"count": self.count, "given": len(value)})
        if not all(map(_is_on_a_keyboard, value)):
            raise forms.ValidationError(_("Use letters, digits, signs or Space."))
        if twice := next((key for key in value if value.count(key) > 1), None):
            raise forms.ValidationError(_("%(key)s is here twice."), params={"key": spell(twice)})
