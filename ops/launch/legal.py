"""The admin's pages for the terms, privacy and countries."""

import re
from importlib.resources import files
from ipaddress import ip_network
from typing import Any

from django import forms
from django.conf import settings
from django.contrib import admin, messages
from django.core.exceptions import ValidationError
from django.db.models import Count, QuerySet
from django.http import HttpRequest, HttpResponseRedirect
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from solo.admin import SingletonModelAdmin

from players import countries, terms
from players.models import Countries, LegalText, Player


@admin.register(LegalText)
class LegalTextAdmin(admin.ModelAdmin[LegalText]):
    change_list_template = "admin/fifsite/legal_texts.html"
    list_display = ["__str__", "published_at", "accepted_by"]
    ordering = ["-pk"]

    def has_change_permission(self, request: HttpRequest, obj: LegalText | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: LegalText | None = None) -> bool:
        return False

    def get_queryset(self, request: HttpRequest) -> QuerySet[LegalText]:
        return super().get_queryset(request).annotate(players=Count("acceptances"))

    @admin.display(description=_("accepted by"))
    def accepted_by(self, text: Any) -> int | None:
        return text.players if text.kind == LegalText.Kind.TERMS else None

    def get_changeform_initial_data(self, request: HttpRequest) -> dict[str, Any]:
        """A new version starts from the last, and the first privacy page from what the site stores."""
        is_privacy = request.GET.get("kind") == LegalText.Kind.PRIVACY
        kind = LegalText.Kind.PRIVACY if is_privacy else LegalText.Kind.TERMS
        first = render_to_string("fifsite/privacy.md") if is_privacy else ""
        return {"kind": kind, "text": last.text if (last := terms.latest(kind)) else first}

    def save_model(self, request: HttpRequest, obj: LegalText, form: Any, change: bool) -> None:
        terms.publish(obj, now=timezone.now())


class WordsField(forms.CharField):
    """A list, with commas, spaces or lines between."""

    widget = forms.Textarea({"rows": 3, "cols": 70})

    def prepare_value(self, value: Any) -> Any:
        return ", ".join(value) if isinstance(value, list) else value

    def clean(self, value: Any) -> list[str]:
        return list(dict.fromkeys(re.findall(r"[^\s,;]+", super().clean(value))))


class CountriesForm(forms.ModelForm[Countries]):
    codes = WordsField(
        label=_("Countries"),
        required=False,
        help_text=_("Their ISO codes of two letters, such as ES, MX, GB."),
    )
    proxies = WordsField(
        label=_("The proxy’s addresses"),
        required=False,
        help_text=_(
            "Of the outermost proxy, which must set that header itself, such as 203.0.113.0/24. "
            "In a request that did not come through it, the header counts for nothing."
        ),
    )

    class Meta:
        model = Countries
        fields = ["rule", "codes", "header", "proxies"]

    def clean_codes(self) -> list[str]:
        codes = [code.upper() for code in self.cleaned_data["codes"]]
        if wrong := [code for code in codes if code not in _country_codes()]:
            raise ValidationError(_("%s is no country’s ISO code. The United Kingdom’s is GB.") % wrong[0])
        return codes

    def clean_header(self) -> str:
        header: str = self.cleaned_data["header"].rstrip(":")
        if not re.fullmatch("[A-Za-z0-9-]*", header):
            raise ValidationError(_("Give only the header’s name, such as CF-IPCountry."))
        return header

    def clean_proxies(self) -> list[str]:
        try:
            networks = [ip_network(each, strict=False) for each in self.cleaned_data["proxies"]]
        except ValueError as error:
            raise ValidationError(str(error)) from None
        if any(network.prefixlen == 0 for network in networks):
            raise ValidationError(_("That is every address, so anyone could name their own country."))
        return [str(network) for network in networks]

    def clean(self) -> None:
        super().clean()
        if self.cleaned_data.get("rule", Countries.Rule.ANY) == Countries.Rule.ANY:
            return
        for name in ("codes", "header", "proxies"):
            if name not in self.errors and not self.cleaned_data[name]:
                self.add_error(name, _("This is needed to limit countries."))
        if not settings.ALLAUTH_TRUSTED_PROXY_COUNT:
            raise ValidationError(_("This site has no proxy in front of it. Set FIF_PROXY_COUNT first."))


@admin.register(Countries)
class CountriesAdmin(SingletonModelAdmin):
    form = CountriesForm

    def save_model(self, request: HttpRequest, obj: Countries, form: Any, change: bool) -> None:
        obj.changed_at = timezone.now()
        obj.save()
        if obj.rule == Countries.Rule.ANY:
            Player.objects.exclude(country="").update(country="")

    def response_change(self, request: HttpRequest, obj: Any) -> HttpResponseRedirect:
        """So that a wrong header or address shows at once, and not as refused players."""
        proxy, country = countries.outermost_proxy(request), countries.country_of(request, obj)
        if country:
            self.message_user(request, _("Your own request counts as coming from %s.") % country)
        elif obj.rule != Countries.Rule.ANY:
            text = _("Your own request has no country, so you could not play for tickets. Its proxy is %s.")
            self.message_user(request, text % (proxy or _("unknown")), messages.WARNING)
        return super().response_change(request, obj)


def _country_codes() -> set[str]:
    """From the time zone database. Kosovo has no ISO code, and proxies call it XK."""
    table = files("tzdata.zoneinfo").joinpath("iso3166.tab").read_text("utf-8")
    return {*re.findall("(?m)^[A-Z]{2}(?=\t)", table), "XK"}
