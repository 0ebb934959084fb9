"""Banks, editions and pictures for staff. Nothing is edited or deleted here, as old games name it."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django.contrib import admin, messages
from django.contrib.auth import get_permission_codename
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from core.refusals import Refusal
from game.pictures import editions, unsplash
from game.pictures.credits import LINKS, TEXTS
from game.pictures.models import Bank, Edition, Picture

UNSPLASH_GUIDELINES = _(
    "Unsplash’s guidelines ask for credit wherever a photo is shown, and forbid automated use of its API. "
    "This bank fills automatically, and a deal shows no credits, so ask Unsplash before you use it in public."
)


class ActionsOnlyAdmin(admin.ModelAdmin[Any]):
    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_act_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm(f"{self.opts.app_label}.{get_permission_codename('change', self.opts)}")


@admin.register(Bank)
class BankAdmin(ActionsOnlyAdmin):
    list_display = ["name", "kind", "in_use", "newest_edition", "size", "filling"]
    fields = ["name", "slug", "kind", "in_use", "chosen_at", "newest_edition", "size", "filling"]
    ordering = ["pk"]
    actions = ["use"]

    def get_fields(self, request: HttpRequest, obj: Bank | None = None) -> Any:
        is_unsplash = obj is not None and obj.kind == Bank.Kind.UNSPLASH
        return [*super().get_fields(request, obj), *["guidelines"] * is_unsplash]

    @admin.display(description=_("Guidelines"))
    def guidelines(self, bank: Bank) -> str:
        return str(UNSPLASH_GUIDELINES)

    @admin.display(description=_("In use"), boolean=True)
    def in_use(self, bank: Bank) -> bool:
        return editions.solo_edition().bank == bank

    @admin.display(description=_("Edition"))
    def newest_edition(self, bank: Bank) -> int | None:
        return bank.editions.order_by("number").values_list("number", flat=True).last()

    @admin.display(description=_("Pictures"))
    def size(self, bank: Bank) -> str:
        url = reverse("admin:game_picture_changelist", query={"bank__id__exact": bank.pk})
        return format_html('<a href="{}">{}</a>', url, bank.pictures_in_play().count())

    @admin.display(description=_("Filling"))
    def filling(self, bank: Bank) -> str | None:
        return unsplash.progress(bank.fill) if hasattr(bank, "fill") else None

    @admin.action(description=_("Use this bank for new games"), permissions=["act"])
    def use(self, request: HttpRequest, banks: QuerySet[Bank]) -> None:
        try:
            if len(banks) != 1:
                raise Refusal(_("Select one bank only."))
            editions.choose(banks[0], now=timezone.now())
        except Refusal as refusal:
            messages.error(request, str(refusal))
        else:
            self.log_change(request, banks[0], "Chosen for new games.")
            messages.success(request, _("New games use %(bank)s.") % {"bank": banks[0]})


@admin.register(Edition)
class EditionAdmin(ActionsOnlyAdmin):
    list_display = ["__str__", "size", "reason", "created_at"]
    list_filter = ["bank"]
    list_select_related = ["bank"]
    fields = ["bank", "number", "size", "reason", "created_at"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Edition]:
        return Edition.objects.defer("picture_ids")


@admin.register(Picture)
class PictureAdmin(ActionsOnlyAdmin):
    list_display = ["thumbnail", "title", "author", "licence", "bank", "in_play", "retired_at"]
    list_display_links = ["title"]
    list_filter = ["bank", ("retired_at", admin.EmptyFieldListFilter)]
    list_select_related = ["bank"]
    list_per_page = 50
    fields = readonly_fields = ("thumbnail", *TEXTS, *LINKS, "bank", "key", "listed", "retired_at")
    search_fields = ["title", "description", "author", "key"]
    ordering = ["pk"]
    actions = ["retire", "restore"]

    @admin.display(description=_("Picture"))
    def thumbnail(self, picture: Picture) -> str:
        return format_html('<img src="{}" alt="" width="64" height="64" loading="lazy">', picture.image_url)

    @admin.display(description=_("In play"), boolean=True)
    def in_play(self, picture: Picture) -> bool:
        return picture.listed and not picture.retired_at

    @admin.action(description=_("Retire from new games"), permissions=["act"])
    def retire(self, request: HttpRequest, pictures: QuerySet[Picture]) -> None:
        self._republish(request, partial(editions.retire, pictures, now=timezone.now()))

    @admin.action(description=_("Bring back into new games"), permissions=["act"])
    def restore(self, request: HttpRequest, pictures: QuerySet[Picture]) -> None:
        self._republish(request, partial(editions.restore, pictures))

    def _republish(self, request: HttpRequest, change: Callable[[], list[Edition]]) -> None:
        try:
            newest = change()
        except Refusal as refusal:
            messages.error(request, str(refusal))
            return
        for edition in newest:
            self.log_change(request, edition, edition.reason)
            facts = {"bank": edition.bank, "number": edition.number, "size": edition.size}
            messages.success(request, _("%(bank)s is at edition %(number)d, with %(size)d pictures.") % facts)
        if not newest:
            messages.info(request, _("That was so already. Nothing changed."))
