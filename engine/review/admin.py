from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db.models import Case, Count, QuerySet, When
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from core.refusals import Refusal
from engine.fairplay import flagging
from engine.fairplay.models import FairPlaySettings, Hold
from engine.models import Prize
from engine.review import banning, deciding
from engine.review.forms import DecisionForm
from engine.staff import ReadOnlyAdmin, SettingsAdmin
from engine.stakes import conflicts
from players.admin import PlayerAdmin
from players.confirming import ask_first
from players.models import Player
from players.visitors import player_of
from wallet.amounts import format_units

admin.site.register(FairPlaySettings, SettingsAdmin)


admin.site.unregister(Player)


@admin.register(Player)
class ImpartialPlayerAdmin(PlayerAdmin):
    """Making a rival inactive or giving them a new password would close their board in mid-game."""

    def has_change_permission(self, request: HttpRequest, obj: Player | None = None) -> bool:
        return super().has_change_permission(request, obj) and not (obj and _is_rival(request, obj))

    def has_delete_permission(self, request: HttpRequest, obj: Player | None = None) -> bool:
        return super().has_delete_permission(request, obj) and not (obj and _is_rival(request, obj))

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        if context["original"] and _is_rival(request, context["original"]):
            self.message_user(request, _("You are playing against them, so someone else must change this."))
        return super().render_change_form(request, context, *args, **kwargs)


def _is_rival(request: HttpRequest, player: Player) -> bool:
    staff = player_of(request)
    return staff != player and not conflicts.may_decide(staff, has_stake=conflicts.are_rivals(staff, player))


@admin.register(Hold)
class HoldAdmin(ReadOnlyAdmin[Hold]):
    list_display = ["__str__", "status", "at_stake", "first_reason", "answered", "due_at", "decided_by"]
    list_select_related = ["player", "prize", "payout", "decided_by"]
    list_filter = ["status", "mode"]
    search_fields = ["player__username"]
    # Open ones first, the most urgent on top.
    ordering = [Case(When(status=Hold.Status.HELD, then="due_at")).asc(nulls_last=True), "-pk"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Hold]:
        return super().get_queryset(request).annotate(answers_count=Count("answers"))

    def at_stake(self, hold: Hold) -> str:
        return format_units(hold.units)

    def first_reason(self, hold: Hold) -> str:
        return str(hold.reasons[0].partition(". ")[0])

    @admin.display(boolean=True)
    def answered(self, hold: Any) -> bool:
        return bool(hold.answers_count)

    def change_view(
        self, request: HttpRequest, object_id: str, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        if (hold := self.get_object(request, object_id)) is None:
            raise Http404
        may_decide = request.user.has_perm("fairplay.change_hold")
        may_ban = may_decide and request.user.has_perm(banning.PERMISSION)
        form = DecisionForm(request.POST if request.method == "POST" else None)
        if form.is_bound and not (may_ban if form.data.get("status") == Hold.Status.BANNED else may_decide):
            raise PermissionDenied
        if form.is_valid() and (answer := self._decide(request, hold, form)):
            return answer
        has_stake = bool(hold.payout and deciding.has_stake(player_of(request), hold.payout))
        context = self.admin_site.each_context(request) | _evidence(hold, request.GET.get("run"))
        context |= {
            "title": str(hold),
            "opts": self.opts,
            "form": form,
            "may_decide": may_decide and conflicts.may_decide(player_of(request), has_stake=has_stake),
            "has_stake": has_stake,
            "void_cancels": deciding.cancels(hold, Hold.Status.VOID),
            "release_cancels": deciding.cancels(hold, Hold.Status.RELEASED),
            "may_ban": may_ban and not hold.backed,
        }
        return TemplateResponse(
            request, "admin/fairplay/review.html", context, status=400 if form.errors else 200
        )

    def _decide(self, request: HttpRequest, hold: Hold, form: DecisionForm) -> HttpResponse | None:
        status = Hold.Status(form.cleaned_data["status"])
        try:
            deciding.check_decision(hold, status, player_of(request))
            if question := ask_first(request, _("Your decision: %s.") % status.label, [hold]):
                return question
            hold = deciding.decide(
                hold_id=hold.pk, staff=player_of(request), now=timezone.now(), **form.cleaned_data
            )
        except Refusal as refusal:
            form.add_error(None, str(refusal))
            return None
        self.log_change(request, hold, f"{hold.get_status_display()}: {hold.why}")
        self.message_user(request, f"{hold}: {hold.get_status_display()}.")
        return redirect("admin:fairplay_hold_changelist")


@admin.register(Prize)
class PrizeAdmin(ReadOnlyAdmin[Prize]):
    list_display = ["player", "mode", "place", "tokens", "status", "won_at"]
    fields = ["player", "game_key", "mode", "page", "place", "tokens", "status", "won_at", "reward"]
    list_select_related = ["player"]
    list_filter = ["status", "mode"]
    search_fields = ["player__username"]
    ordering = ["-pk"]
    actions = ["hold"]

    def tokens(self, prize: Prize) -> str:
        return format_units(prize.units)

    def has_module_permission(self, request: HttpRequest) -> bool:
        return self.has_view_permission(request)

    def has_view_permission(self, request: HttpRequest, obj: Prize | None = None) -> bool:
        return self.has_hold_permission(request) or super().has_view_permission(request, obj)

    def has_hold_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("fairplay.change_hold")

    @admin.action(description=_("Hold for a fair play check"), permissions=["hold"])
    def hold(self, request: HttpRequest, prizes: QuerySet[Prize]) -> HttpResponse | None:
        return self.act_on_each(
            request,
            prizes,
            lambda prize: deciding.hold_prize(
                prize_id=prize.pk, staff=player_of(request), now=timezone.now()
            ),
            done=_("Held. Decide on it in the review queue."),
        )


def _evidence(hold: Hold, chosen: str | None) -> dict[str, Any]:
    own = list(hold.runs.order_by("game"))
    played_by = hold.backed or hold.player
    earlier = flagging.earlier_runs(played_by, own[-1], before=hold.opened_at) if own else []
    earlier = [run for run in earlier if run not in own]
    # A prize that was won by walkovers has no run.
    run = next((each for each in own + earlier if str(each.pk) == chosen), own[-1] if own else None)
    return {
        "hold": hold,
        "reasons": flagging.translated_reasons(hold),
        "played_by": played_by,
        "own_runs": own,
        "earlier_runs": earlier,
        "run": run,
        **(run.game.game_type.evidence_context(run) if run else {}),
        "other_holds": flagging.holds_for_own_play(played_by).exclude(pk=hold.pk).order_by("-pk")[:10],
    }
