from allauth.account.models import EmailAddress
from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.utils.translation import gettext_lazy as _

from players.models import Player


class EmailAddressInline(admin.TabularInline[EmailAddress, Player]):
    model = EmailAddress
    extra = 0


@admin.register(Player)
class PlayerAdmin(UserAdmin[Player]):
    list_display = ["username", "email", "date_joined", "last_login", "is_active", "is_staff"]
    search_fields = ["username", "email", "emailaddress__email"]
    ordering = ["-date_joined"]
    readonly_fields = ["date_joined", "last_login", "preferences"]
    inlines = [EmailAddressInline]
    fieldsets = [
        (None, {"fields": ["username", "email", "password", "date_joined", "last_login", "preferences"]}),
        (
            _("Permissions"),
            {"fields": ["is_active", "is_staff", "is_superuser", "groups", "user_permissions"]},
        ),
    ]
