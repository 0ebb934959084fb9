"""The admin's page that turns games, paid formats and sales on and off."""

from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise
from solo.admin import SingletonModelAdmin

from core import switches
from core.models import Switches
from engine import games
from engine.models import Mode
from engine.switches import PAID_MODES
from pools.models import PoolSettings


def _boxes(label: StrOrPromise, choices: Any, help_text: StrOrPromise) -> forms.MultipleChoiceField:
    return forms.MultipleChoiceField(
        label=label, choices=choices, help_text=help_text, required=False, widget=forms.CheckboxSelectMultiple
    )


class SwitchesForm(forms.ModelForm[Switches]):
    games = _boxes(
        _("Games"),
        lambda: [(f"game:{key}", each.title) for key, each in games.installed().items()],
        _("A game that is off leaves the lists, and nothing new begins in it. What is running finishes."),
    )
    formats = _boxes(
        _("Played for tickets"),
        [(mode.value, mode.label) for mode in (*PAID_MODES, Mode.POOL)],
        _("Free rooms and events stay open. So do claiming and redeeming, whatever you choose here."),
    )
    sales = _boxes(
        _("Sales"),
        [(switches.STORE, _("The store")), (switches.SHARES, _("Shares"))],
        _("Shares can still be bought from the contract itself, without this site."),
    )

    class Meta:
        model = Switches
        fields: list[str] = []

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        off = {*self.instance.off, *([] if PoolSettings.get_solo().pools_are_on else [Mode.POOL])}
        self.keys = {name: [key for key, __ in field.choices] for name, field in self.fields.items()}  # type: ignore[attr-defined]
        self.initial = {name: [key for key in keys if key not in off] for name, keys in self.keys.items()}

    def off(self) -> list[str]:
        return [key for name, keys in self.keys.items() for key in keys if key not in self.cleaned_data[name]]


@admin.register(Switches)
class SwitchesAdmin(SingletonModelAdmin):
    form = SwitchesForm

    def save_model(self, request: HttpRequest, obj: Switches, form: SwitchesForm, change: bool) -> None:
        obj.off = [key for key in form.off() if key != Mode.POOL]
        obj.save()
        PoolSettings.objects.update(pools_are_on=Mode.POOL not in form.off())
