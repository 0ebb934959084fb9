"""The admin's pages for moderators: one for each player, the queue of reports, and the log."""

from datetime import timedelta
from operator import itemgetter
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from core.refusals import Refusal
from engine.staff import ReadOnlyAdmin
from ops.models import Case, Measure, Queue, StaffAction
from ops.moderation import measures, relatives
from players.confirming import ask_first
from players.models import Player
from players.visitors import player_of
from progress.models import Feedback
from rooms import chat
from rooms.models import Report
from wallet.purse import purse_of

LISTED = 20
MAX_QUEUE = 100
MUTES = [
    ("1", _("1 hour")),
    ("24", _("1 day")),
    ("168", _("1 week")),
    ("720", _("30 days")),
    ("", _("Until undone")),
]


class MeasureForm(forms.Form):
    kind = forms.ChoiceField(choices=Measure.Kind)
    reason = forms.CharField(label=_("Reason, or note"), max_length=500, widget=forms.Textarea({"rows": 3}))
    hours = forms.ChoiceField(label=_("A mute lasts"), choices=MUTES, initial="24", required=False)


@admin.register(Case)
class CaseAdmin(ReadOnlyAdmin[Case]):
    list_display = ["username", "date_joined", "last_login", "is_active"]
    search_fields = ["username", "email", "wallet__address"]
    list_filter = ["is_active"]
    ordering = ["-pk"]

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """Django allows any field, so a filter in the address could spell out a password's hash."""
        return lookup == "is_active__exact"

    def has_view_permission(self, request: HttpRequest, obj: Case | None = None) -> bool:
        return request.user.has_perm("players.view_player") or request.user.has_perm("players.change_player")

    def has_module_permission(self, request: HttpRequest) -> bool:
        return self.has_view_permission(request)

    def change_view(
        self, request: HttpRequest, object_id: str, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        if (case := self.get_object(request, object_id)) is None:
            raise Http404
        player, may_act = Player.objects.get(pk=case.pk), request.user.has_perm("players.change_player")
        form = MeasureForm(request.POST if "kind" in request.POST else None)
        if request.method == "POST" and not may_act:
            raise PermissionDenied
        try:
            if request.method == "POST" and (done := self._act(request, player, form)):
                return done
        except Refusal as refusal:
            self.message_user(request, str(refusal), messages.ERROR)
        context = self.admin_site.each_context(request) | _file_of(player)
        context |= {"title": player.username, "opts": self.opts, "form": form, "may_act": may_act}
        return TemplateResponse(request, "admin/fifsite/case.html", context)

    def _act(self, request: HttpRequest, player: Player, form: MeasureForm) -> HttpResponse | None:
        whom: dict[str, Any] = {"player_id": player.pk, "staff": player_of(request), "now": timezone.now()}
        if (undone := request.POST.get("undo", "")[:9]).isdecimal():
            measures.undo(measure_id=int(undone), **whom)
        elif form.is_valid():
            kind, reason, hours = itemgetter("kind", "reason", "hours")(form.cleaned_data)
            question = _(
                "Ban this player? The ban can be lifted, but their tickets are paid out as tokens for good."
            )
            if kind == Measure.Kind.BAN and (page := ask_first(request, question, [player])):
                return page
            measures.take(kind, reason=reason, lasts=timedelta(hours=int(hours or 0)), **whom)
        else:
            return None
        self.message_user(request, _("Done."))
        return redirect(request.path)


@admin.register(Queue)
class QueueAdmin(ReadOnlyAdmin[Queue]):
    def has_view_permission(self, request: HttpRequest, obj: Queue | None = None) -> bool:
        return obj is None and request.user.has_perm("rooms.change_report")

    def has_module_permission(self, request: HttpRequest) -> bool:
        return self.has_view_permission(request)

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        said = Report.objects.filter(handled_by=None)
        written = Feedback.objects.filter(is_handled=False, about__isnull=False)
        if request.method == "POST":
            said.filter(pk=_number(request, "report")).update(handled_by=request.user)
            written.filter(pk=_number(request, "feedback")).update(is_handled=True)
            return redirect(request.path)
        context = {"title": _("Open reports"), "opts": self.opts, "count": said.count() + written.count()}
        context["reports"] = sorted(
            _reports(said.order_by("pk"), written.order_by("pk"), MAX_QUEUE), key=itemgetter("at")
        )
        return TemplateResponse(
            request, "admin/fifsite/queue.html", self.admin_site.each_context(request) | context
        )


@admin.register(StaffAction)
class StaffActionAdmin(ReadOnlyAdmin[StaffAction]):
    list_display = ["done_at", "staff", "page", "details"]
    list_select_related = ["staff"]
    search_fields = ["staff__username", "page", "details"]
    ordering = ["-pk"]


def _number(request: HttpRequest, name: str) -> int:
    return int(sent) if (sent := request.POST.get(name, "")[:9]).isdecimal() else 0


def _reports(said: Any, written: Any, most: int) -> list[dict[str, Any]]:
    """Those from chat and those from a profile, in one shape."""
    return [
        {"field": "report", "pk": each.pk, "at": each.created_at, "by": each.reporter}
        | {"about": each.message.player, "text": each.message.text, "is_handled": bool(each.handled_by_id)}
        for each in said.select_related("reporter", "message__player")[:most]
    ] + [
        {"field": "feedback", "pk": each.pk, "at": each.sent_at, "by": each.player}
        | {"about": each.about, "text": each.text, "is_handled": each.is_handled}
        for each in written.select_related("player", "about")[:most]
    ]


def _file_of(player: Player) -> dict[str, Any]:
    said, written = Report.objects.filter(message__player=player), Feedback.objects.filter(about=player)
    reports = _reports(said.order_by("-pk"), written.order_by("-pk"), LISTED)
    return {
        "player": player,
        "their_purse": purse_of(player),
        "mutes": chat.mutes_of(player.pk, timezone.now()),
        "games_count": player.results.count(),
        "results": player.results.select_related("run__game").order_by("-ended_at")[:LISTED],
        "holds": player.holds.order_by("-pk")[:LISTED],
        "reports": sorted(reports, key=itemgetter("at"), reverse=True),
        "measures": player.measures.select_related("staff", "undone_by").order_by("-pk"),
        "relatives": relatives.of(player),
    }
