"""The admin's page for the site's name, logo, colours and links."""

import re
from io import BytesIO
from typing import Any

from django import forms
from django.contrib import admin
from django.core.exceptions import ValidationError
from django.core.validators import URLValidator
from django.utils.translation import gettext_lazy as _
from PIL import ImageColor, ImageOps
from solo.admin import SingletonModelAdmin

from core.brand import LOGO_SIZES_PX
from core.models import Brand
from players import images

MIN_CONTRAST = 4.5  # WCAG 2's level AA
MAX_LINKS, MAX_LABEL = 8, 40
# The colours of tokens.css that stand on each.
TEXT_ON = {
    "button_colour": ["#1a1140"],
    "light_colour": ["#1a1140", "#594d85", "#c2105f", "#5426d1"],
    "dark_colour": ["#fbf8ff", "#c3b9ee", "#ffd23f", "#6ff0e3"],
}


class LinksField(forms.CharField):
    widget = forms.Textarea({"rows": 4, "cols": 70})

    def prepare_value(self, value: Any) -> Any:
        return "\n".join(" ".join(link) for link in value) if isinstance(value, list) else value

    def clean(self, value: Any) -> list[list[str]]:
        links = [line.split() for line in super().clean(value).splitlines() if line.strip()]
        if len(links) > MAX_LINKS:
            raise ValidationError(_("The footer takes at most %d links.") % MAX_LINKS)
        return [_link(" ".join(words[:-1]).rstrip(" |:,"), words[-1]) for words in links]


class BrandForm(forms.ModelForm[Brand]):
    picture = forms.FileField(
        label=_("Logo"), required=False, help_text=_("A PNG, JPEG or WebP. It is fitted into a square.")
    )
    remove_logo = forms.BooleanField(label=_("Go back to the usual logo"), required=False)
    links = LinksField(
        label=_("Footer links"),
        required=False,
        max_length=4000,
        help_text=_("One on each line, as a label and then an address: Forum https://forum.example.com"),
    )

    class Meta:
        model = Brand
        fields = ["name", "picture", "remove_logo", "button_colour", "light_colour", "dark_colour", "links"]
        widgets = dict.fromkeys(TEXT_ON, forms.ColorInput)

    def clean_name(self) -> str:
        name = " ".join(self.cleaned_data["name"].split())
        if not name.isprintable():
            raise ValidationError(_("A name cannot hold control characters."))
        return name

    def clean_picture(self) -> bytes | None:
        if not (upload := self.cleaned_data["picture"]):
            return None
        side_px = LOGO_SIZES_PX[-1]
        try:
            image = images.in_srgb(images.read(upload, side_px=side_px))
        except images.Unusable as unusable:
            text = _("That file is %s. An SVG can hold a script, so save it as a PNG first.")
            raise ValidationError(text % unusable.reason) from None
        ImageOps.pad(image, (side_px, side_px)).save(encoded := BytesIO(), "PNG")
        return encoded.getvalue()

    def clean(self) -> None:
        super().clean()
        for name, texts in TEXT_ON.items():
            if (colour := self.cleaned_data.get(name)) is None:
                continue
            if not re.fullmatch("#[0-9a-fA-F]{6}", colour):
                self.add_error(name, _("Give a colour such as #ffd23f."))
            elif (worst := min(contrast(colour, text) for text in texts)) < MIN_CONTRAST:
                text = _(
                    "Text cannot be read on this: the contrast is %(worst).1f, under %(least).1f. %(mend)s"
                )
                mend = (
                    _("Choose a darker colour.") if name == "dark_colour" else _("Choose a lighter colour.")
                )
                self.add_error(
                    name, text % {"worst": int(10 * worst) / 10, "least": MIN_CONTRAST, "mend": mend}
                )
        if self.cleaned_data.get("picture") or self.cleaned_data.get("remove_logo"):
            self.instance.logo = self.cleaned_data.get("picture") or b""


@admin.register(Brand)
class BrandAdmin(SingletonModelAdmin):
    form = BrandForm


def contrast(one: str, other: str) -> float:
    darker, lighter = sorted(map(_luminance, (one, other)))
    return (lighter + 0.05) / (darker + 0.05)


def _luminance(colour: str) -> float:
    levels = (level / 255 for level in ImageColor.getrgb(colour))
    linear = (each / 12.92 if each <= 0.04045 else ((each + 0.055) / 1.055) ** 2.4 for each in levels)
    return float(sum(weight * each for weight, each in zip((0.2126, 0.7152, 0.0722), linear, strict=True)))


def _link(label: str, address: str) -> list[str]:
    if not 1 <= len(label) <= MAX_LABEL:
        raise ValidationError(
            _("Put a label of 1 to %(most)d characters before %(address)s.")
            % {"most": MAX_LABEL, "address": address}
        )
    if not re.fullmatch(r"/(?![/\\])\S*|mailto:\S+@\S+", address):
        URLValidator(["https", "http"], message=_("%(value)s must begin with https://, mailto: or /."))(
            address
        )
    return [label, address]
