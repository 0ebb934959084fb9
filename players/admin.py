from typing import Any

from allauth.account.models import EmailAddress
from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy as _

from players import avatars
from players.confirming import ask_first
from players.models import Player
from players.signals import reinstated


class EmailAddressInline(admin.TabularInline[EmailAddress, Player]):
    model = EmailAddress
    extra = 0


@admin.register(Player)
class PlayerAdmin(UserAdmin[Player]):
    list_display = ["username", "email", "date_joined", "last_login", "is_active", "is_staff"]
    search_fields = ["username", "email", "emailaddress__email"]
    list_filter = ["is_staff", "is_superuser", "is_active", "groups", ("guest", admin.EmptyFieldListFilter)]
    ordering = ["-date_joined"]
    readonly_fields = ["date_joined", "last_login", "preferences"]
    actions = ["remove_avatars"]
    inlines = [EmailAddressInline]
    fieldsets = [
        (None, {"fields": ["username", "email", "password", "date_joined", "last_login", "preferences"]}),
        (
            _("Permissions"),
            {"fields": ["is_active", "is_staff", "is_superuser", "groups", "user_permissions"]},
        ),
    ]

    def get_readonly_fields(self, request: HttpRequest, obj: Player | None = None) -> list[str]:
        """A guest's name is not one that the form would take."""
        return [*self.readonly_fields, *(["username"] if obj and obj.is_guest else [])]

    def save_model(self, request: HttpRequest, obj: Player, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        if obj.is_active and "is_active" in form.changed_data:
            reinstated.send(Player, player=obj, staff=request.user)

    def change_view(
        self, request: HttpRequest, object_id: str, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        if request.method == "POST" and "is_active" not in request.POST:
            player = self.get_object(request, object_id)
            if player and player.is_active and self.has_change_permission(request, player):
                text = _("Make this account inactive? Its tickets are paid out as tokens, less the fee.")
                if question := ask_first(request, text, [player]):
                    return question
        return super().change_view(request, object_id, form_url, extra_context)

    @admin.action(description=_("Remove uploaded avatars"), permissions=["change"])
    def remove_avatars(self, request: HttpRequest, players: QuerySet[Player]) -> HttpResponse | None:
        if question := ask_first(request, _("Remove the avatars of these players?"), players):
            return question
        for player in players.exclude(avatar_digest=""):
            avatars.remove(player)
            self.log_change(request, player, "Removed the avatar.")
        return None
