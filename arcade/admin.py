from urllib.parse import urlsplit

from django import forms
from django.conf import settings
from django.contrib import admin
from django.core.validators import URLValidator
from django.http.request import validate_host
from django.utils.translation import gettext_lazy as _

from arcade.models import OutsideGame
from core.refusals import Refusal
from players import avatars


class OutsideGameForm(forms.ModelForm[OutsideGame]):
    address = forms.URLField(
        label=_("Address"),
        max_length=500,
        assume_scheme="https",
        validators=[URLValidator(["https"])],
        error_messages={"invalid": _("Give a web address that begins with https://.")},
        help_text=_(
            "The address that its site offers for embedding. It runs in a sandbox, without cookies or "
            "storage, so try it after saving."
        ),
    )
    picture = forms.FileField(
        label=_("Picture"),
        required=False,
        help_text=_("It is cut to a square. Leave this empty to keep the picture that a game has."),
    )

    class Meta:
        model = OutsideGame
        fields = ["title", "address"]

    def clean_address(self) -> str:
        """A browser sends this site's cookies to any port of its host."""
        address: str = self.cleaned_data["address"]
        if validate_host(urlsplit(address).hostname or "", set(settings.ALLOWED_HOSTS) - {"*"}):
            raise forms.ValidationError(_("That is this site’s own host. The game must be on another."))
        return address

    def clean_picture(self) -> None:
        if upload := self.cleaned_data["picture"]:
            try:
                self.instance.webp = avatars.redraw(upload)
            except Refusal as refusal:
                raise forms.ValidationError(str(refusal)) from None
        elif not self.instance.pk:
            raise forms.ValidationError(_("Choose a picture for the game."))


@admin.register(OutsideGame)
class OutsideGameAdmin(admin.ModelAdmin[OutsideGame]):
    form = OutsideGameForm
    list_display = ["title", "address"]
