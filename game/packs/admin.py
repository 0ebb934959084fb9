"""The admin's page for a pack: upload, look through, publish and withdraw."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from django.conf import settings
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.db.models import Count, Max
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import URLPattern, path
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from core.refusals import Refusal
from game.packs import archives, crediting, publishing, uploading
from game.packs.models import Pack, PackFile
from game.pictures import editions, importing
from game.pictures.credits import plain
from players.confirming import WENT_THROUGH

PAGE_SIZE = 120


@admin.register(Pack)
class PackAdmin(admin.ModelAdmin[Pack]):
    list_display = ["name", "status", "pictures", "created_at"]
    list_select_related = ["bank"]
    fields = ["name"]
    actions = None

    @admin.display(description=_("Status"))
    def status(self, pack: Pack) -> str:
        return str(_("Published") if pack.is_published else _("Withdrawn") if pack.bank else _("Draft"))

    @admin.display(description=_("Pictures"))
    def pictures(self, pack: Pack) -> int:
        return pack.files.filter(state=PackFile.State.KEPT).count()

    def has_delete_permission(self, request: HttpRequest, obj: Pack | None = None) -> bool:
        return not (obj and obj.bank_id) and super().has_delete_permission(request, obj)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Django would load every file to list it."""
        return [str(pack) for pack in objs], {}, set(), []

    def response_add(self, request: HttpRequest, obj: Pack, post_url_continue: Any = None) -> HttpResponse:
        return redirect("admin:game_pack_change", obj.pk)

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view
        return [
            path("<int:pk>/progress/", view(self.progress), name="game_pack_progress"),
            path("files/<int:pk>.webp", view(self.square), name="game_pack_square"),
            *super().get_urls(),
        ]

    def progress(self, request: HttpRequest, pk: int) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        return JsonResponse(_progress(get_object_or_404(Pack, pk=pk)))

    def square(self, request: HttpRequest, pk: int) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        file = get_object_or_404(PackFile, pk=pk, state__in=PackFile.PICTURES)
        return HttpResponse(publishing.square_of(file), content_type="image/webp")

    def change_view(
        self, request: HttpRequest, object_id: str, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        may_change = self.has_change_permission(request)
        if not (may_change if request.method == "POST" else self.has_view_permission(request)):
            raise PermissionDenied
        pack = get_object_or_404(Pack, pk__in=_ids([object_id]))
        if request.method == "POST":
            try:
                self._act(request, pack)
                request.META[WENT_THROUGH] = True
            except Refusal as refusal:
                request.META[WENT_THROUGH] = False
                messages.error(request, str(refusal))
            if request.headers.get("Accept") == "application/json":  # The page's script, which then reloads.
                return JsonResponse({})
            turned_to = _ids(request.POST.getlist("page"))
            return redirect(f"{request.path}?page={turned_to[0]}" if turned_to else request.get_full_path())
        context = self.admin_site.each_context(request) | _contents(pack, request.GET.get("page"))
        context |= {"opts": self.opts, "title": pack.name, "pack": pack, "status": self.status(pack)}
        context |= {"may_change": may_change, "may_delete": self.has_delete_permission(request, pack)}
        return render(request, "admin/game/pack.html", context)

    def _act(self, request: HttpRequest, pack: Pack) -> None:
        sent = request.POST
        if "upload" in sent:
            self._upload(request, pack)
            return
        if "withdraw" in sent:
            publishing.withdraw(pack, now=timezone.now())
            self.log_change(request, pack, "Withdrawn.")
            messages.success(request, _("Withdrawn. Rooms that are open already keep its pictures."))
            return
        dropped = _ids(sent.getlist("drop"))
        publishing.choose_pictures(pack, shown=_ids(sent.getlist("shown")), dropped=dropped)
        if "publish" in sent:
            edition = publishing.publish(pack, last_seen=max(_ids(sent.getlist("last_seen")), default=0))
            self.log_change(request, pack, f"Published as edition {edition.number}.")
            messages.success(request, _("Published, with %d pictures.") % edition.size)
        elif "save" in sent:
            self.log_change(request, pack, "Chose its pictures.")
            messages.success(request, _("Saved. Games are not affected until you publish."))

    def _upload(self, request: HttpRequest, pack: Pack) -> None:
        if not (uploads := request.FILES.getlist("files")):
            raise Refusal(_("Choose some pictures or a zip."))
        added = 0
        for upload in uploads:
            name = plain(upload.name or "")
            try:
                uploading.add(pack, name, upload, size=upload.size or 0, now=timezone.now())
                added += 1
            except Refusal as refusal:
                messages.error(request, _("Refused %(name)s: %(why)s") % {"name": name, "why": refusal})
        if added:
            self.log_change(request, pack, f"Files uploaded: {added}.")


def _ids(texts: Iterable[str]) -> list[int]:
    return [int(text) for text in texts if text.isdecimal() and len(text) < 19]


def _progress(pack: Pack) -> dict[str, int]:
    counts = Counter(dict(pack.files.values_list("state").annotate(Count("pk"))))
    total = counts.total() - counts[PackFile.State.CREDITS]
    by_state = {state: counts[state] for state in PackFile.State.values}
    return by_state | {"total": total, "read": total - counts[PackFile.State.WAITING]}


def _contents(pack: Pack, page_number: str | None) -> dict[str, Any]:
    # Read first, so that a file which arrives during the other reads does not count as seen.
    last_seen, progress = pack.files.aggregate(last=Max("pk", default=0))["last"], _progress(pack)
    files = pack.files.defer("content", "looks").order_by("pk")
    page = Paginator(files.filter(state__in=PackFile.PICTURES), PAGE_SIZE).get_page(page_number)
    given, notes = crediting.given_for(pack)
    return {
        "last_seen": last_seen,
        "progress": progress,
        "page": page,
        "shown": [(file, importing.credit_for(file.name, given.get(file.pk, {}))) for file in page],
        "skipped": files.filter(state=PackFile.State.SKIPPED),
        "notes": notes,
        "edition": pack.bank and pack.bank.editions.defer("picture_ids").order_by("number").last(),
        "limits": {
            "file_mb": archives.MAX_FILE_MB,
            "files": settings.DATA_UPLOAD_MAX_NUMBER_FILES,
            "zip_files": archives.MAX_FILES,
            "unpacked_mb": archives.MAX_UNPACKED_MB,
            "least": editions.MIN_PICTURES,
            "most": uploading.MAX_PICTURES,
        },
    }
