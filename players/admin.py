"""Accounts in the admin.

Whoever sets a password or an address can log in as that player, and whoever edits rights can take them all.
So these are for superusers, whatever permissions other staff are given.
"""

from typing import Any

from allauth.account.admin import EmailAddressAdmin
from allauth.account.models import EmailAddress
from allauth.mfa.admin import AuthenticatorAdmin
from allauth.mfa.models import Authenticator
from allauth.socialaccount.admin import SocialAccountAdmin, SocialAppAdmin, SocialTokenAdmin
from allauth.socialaccount.models import SocialAccount, SocialApp, SocialToken
from django.contrib import admin, messages
from django.contrib.auth.admin import GroupAdmin, UserAdmin
from django.contrib.auth.models import Group
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy as _

from players import avatars
from players.confirming import ask_first
from players.models import Player
from players.signals import reinstated

RIGHTS = ["is_staff", "is_superuser", "groups", "user_permissions"]
SUPERUSER_ADMINS: dict[Any, type] = {
    Group: GroupAdmin,
    EmailAddress: EmailAddressAdmin,
    Authenticator: AuthenticatorAdmin,
    SocialAccount: SocialAccountAdmin,
    SocialApp: SocialAppAdmin,
    SocialToken: SocialTokenAdmin,
}


class SuperuserOnly:
    """Viewing too: the pages show two-factor secrets and tokens, and let a viewer confirm addresses."""

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.is_superuser

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.is_superuser

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.is_superuser

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.is_superuser


for model, usual in SUPERUSER_ADMINS.items():
    admin.site.unregister(model)
    admin.site.register(model, type(usual.__name__, (SuperuserOnly, usual), {}))


class EmailAddressInline(SuperuserOnly, admin.TabularInline[EmailAddress, Player]):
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
        (_("Permissions"), {"fields": ["is_active", *RIGHTS]}),
    ]
    moderator_fieldsets: Any = [
        (None, {"fields": ["username", "email", "date_joined", "last_login", "preferences"]}),
        fieldsets[1],
    ]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return request.user.is_superuser

    def has_change_permission(self, request: HttpRequest, obj: Player | None = None) -> bool:
        if obj and obj.has_staff_rights:
            return request.user.is_superuser
        return super().has_change_permission(request, obj)

    def has_delete_permission(self, request: HttpRequest, obj: Player | None = None) -> bool:
        return request.user.is_superuser

    def get_fieldsets(self, request: HttpRequest, obj: Player | None = None) -> Any:
        return super().get_fieldsets(request, obj) if request.user.is_superuser else self.moderator_fieldsets

    def get_readonly_fields(self, request: HttpRequest, obj: Player | None = None) -> list[str]:
        fields = list(self.readonly_fields)
        if obj and obj.is_guest:  # A guest's name is not one that the form would take.
            fields.append("username")
        return fields if request.user.is_superuser else [*fields, "email", *RIGHTS]

    def user_change_password(self, request: HttpRequest, id: str, form_url: str = "") -> HttpResponse:  # noqa: A002
        if not request.user.is_superuser:
            raise PermissionDenied
        return super().user_change_password(request, id, form_url)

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
            if self.has_change_permission(request, player):
                avatars.remove(player)
                self.log_change(request, player, "Removed the avatar.")
            else:
                text = _("%s: someone else must change this account.")
                self.message_user(request, text % player, messages.ERROR)
        return None
