from hashlib import sha256
from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import timezone
from django.utils.text import Truncator
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from engine.staff import ReadOnlyAdmin
from players import notifications
from players.confirming import ask_first
from players.models import Notification
from progress.models import Announcement, Feedback, Purchase


@admin.register(Feedback)
class FeedbackAdmin(admin.ModelAdmin[Feedback]):
    list_display = ["beginning", "topic", "player", "about", "sent_at", "is_handled"]
    list_filter = ["is_handled", "topic"]
    list_select_related = ["player", "about"]
    search_fields = ["text", "player__username", "email"]
    ordering = ["is_handled", "sent_at"]
    readonly_fields = ["topic", "about", "text", "player", "email", "sent_at"]
    actions = ["mark_handled"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def get_fields(self, request: HttpRequest, obj: Feedback | None = None) -> list[Any]:
        return [*self.readonly_fields, *(["reply"] if obj and obj.player else []), "is_handled"]

    @admin.display(description=_("message"))
    def beginning(self, feedback: Feedback) -> str:
        return Truncator(feedback.text).chars(80)

    @admin.action(description=_("Mark as handled"), permissions=["change"])
    def mark_handled(self, request: HttpRequest, chosen: QuerySet[Feedback]) -> None:
        chosen.update(is_handled=True)

    def save_model(self, request: HttpRequest, obj: Feedback, form: Any, change: bool) -> None:
        if obj.player and obj.reply and "reply" in form.changed_data:
            obj.is_handled = True
            notifications.notify(
                [obj.player],
                Notification.Kind.ANNOUNCEMENT,
                key=f"feedback:{obj.pk}:{sha256(obj.reply.encode()).hexdigest()}",
                text=lambda: gettext("Staff answered your feedback: %s") % obj.reply,
                page=reverse("notifications"),
                now=timezone.now(),
            )
        obj.save()


@admin.register(Announcement)
class AnnouncementAdmin(admin.ModelAdmin[Announcement]):
    list_display = ["text", "page", "send_at", "is_sent"]
    ordering = ["-send_at"]

    def changeform_view(
        self,
        request: HttpRequest,
        object_id: str | None = None,
        form_url: str = "",
        extra_context: Any = None,
    ) -> HttpResponse:
        if request.method == "POST" and (text := request.POST.get("text")):
            question = _("Announce this to every player? Once its time has come, it cannot be taken back.")
            if page := ask_first(request, question, [text]):
                return page
        return super().changeform_view(request, object_id, form_url, extra_context)

    def has_change_permission(self, request: HttpRequest, obj: Announcement | None = None) -> bool:
        return super().has_change_permission(request, obj) and not (obj and obj.sent_through)


@admin.register(Purchase)
class PurchaseAdmin(ReadOnlyAdmin[Purchase]):
    list_display = ["bought_at", "player", "item", "tickets"]
    search_fields = ["player__username"]
    ordering = ["-pk"]
