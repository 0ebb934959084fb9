"""The store, and the page on which a player chooses how they look."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache

from core import rates
from core.refusals import Refusal
from engine.stakes.forms import StakeForm
from players import avatars
from players.models import Player
from players.visitors import player_of
from progress import inventory, store
from progress.catalogue import ITEMS, Item, Kind, keys_owned_by
from progress.milestones import MILESTONES
from progress.models import Kit

UPLOAD_RATE = "10/minute;40/day"
EARNED_BY = {each.reward_key: each for each in MILESTONES}


@never_cache
def shop(request: HttpRequest) -> HttpResponse:
    owned = keys_owned_by(request.user.pk)

    def shelf(wanted: Callable[[Item], Any]) -> list[dict[str, Any]]:
        return [
            {
                "item": item,
                "is_owned": item.key in owned,
                "is_worn": getattr(request.user, item.kind, None) == item.style,
                "milestone": EARNED_BY.get(item.key),
            }
            for item in filter(wanted, ITEMS.values())
        ]

    context = {
        "kit": Kit.objects.filter(player=request.user.pk).first() or Kit(),
        "most_per_run": inventory.MAX_PER_RUN,
        "power_ups": shelf(lambda item: item.tickets and not item.is_cosmetic),
        "frames": shelf(lambda item: item.kind == Kind.FRAME),
        "card_backs": shelf(lambda item: item.kind == Kind.CARD_BACK),
    }
    return render(request, "progress/store.html", context)


@never_cache
def buy(request: HttpRequest, key: str) -> HttpResponse:
    item, form = ITEMS.get(key), StakeForm(request)
    if item is None or item.tickets is None:
        raise Http404
    if form.attempt(
        lambda player: store.buy(player=player, item=item, once=form.cleaned_data["once"], now=timezone.now())
    ):
        messages.success(request, gettext("Bought: %s.") % item.name)
        return redirect("store")
    context = {"item": item, "form": form, "is_owned": item.key in keys_owned_by(request.user.pk)}
    return render(request, "progress/buy.html", context, status=400 if form.errors else 200)


class LooksForm(forms.Form):
    picture = forms.FileField(
        label=_("Your own picture"),
        required=False,
        help_text=_("A photo or a drawing. Everyone can see it."),
        widget=forms.FileInput({"accept": "image/*,.heic,.heif", "data-max-bytes": avatars.MAX_MB * 2**20}),
    )
    remove_picture = forms.BooleanField(label=_("Go back to my drawn face"), required=False)

    def __init__(self, request: HttpRequest, player: Player) -> None:
        data, files = (request.POST, request.FILES) if request.method == "POST" else (None, None)
        super().__init__(data, files, initial={"frame": player.frame, "card_back": player.card_back})
        self.player = player
        self.fields["picture"].widget.attrs["data-too-large"] = avatars.too_large()
        owned = keys_owned_by(player.pk)
        for kind, label, plain in [
            (Kind.FRAME, _("Frame"), _("No frame")),
            (Kind.CARD_BACK, _("Card backs"), _("Classic")),
        ]:
            items = [item for item in ITEMS.values() if item.kind == kind and item.key in owned]
            self.fields[kind] = forms.ChoiceField(
                label=label,
                choices=[("", plain), *((item.style, item.name) for item in items)],
                required=False,
                widget=forms.RadioSelect,
                error_messages={"invalid_choice": _("You do not own that yet.")},
            )

    def clean_picture(self) -> bytes | None:
        if not (upload := self.cleaned_data["picture"]):
            return None
        if not rates.allow(UPLOAD_RATE, "avatar", str(self.player.pk)):
            raise forms.ValidationError(_("That is a lot of pictures. Try again in a while."))
        try:
            return avatars.redraw(upload)
        except Refusal as refusal:
            raise forms.ValidationError(str(refusal)) from None

    def save(self) -> None:
        if webp := self.cleaned_data["picture"]:
            avatars.store(self.player, webp)
        elif self.cleaned_data["remove_picture"]:
            avatars.remove(self.player)
        for kind in (Kind.FRAME, Kind.CARD_BACK):
            if kind in self.data:
                store.wear(self.player, kind, self.cleaned_data[kind])


@never_cache
@login_required
def looks(request: HttpRequest) -> HttpResponse:
    form = LooksForm(request, player_of(request))
    if not form.is_valid():
        return render(request, "progress/looks.html", {"form": form}, status=400 if form.errors else 200)
    form.save()
    messages.success(request, gettext("Your new look is on."))
    return redirect("store" if "from_store" in request.POST else form.player)
