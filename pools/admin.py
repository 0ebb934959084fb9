from django.contrib import admin

from engine.staff import ReadOnlyAdmin, SettingsAdmin
from pools.models import Bet, Pool, PoolSettings

admin.site.register(PoolSettings, SettingsAdmin)


class BetInline(admin.TabularInline[Bet, Pool]):
    model = Bet
    fields = ["player", "seat", "address", "units", "gain_units"]


@admin.register(Pool)
class PoolAdmin(ReadOnlyAdmin[Pool]):
    list_display = ["room", "coin", "outcome", "paid_at"]
    list_select_related = ["room"]
    ordering = ["-match"]
    inlines = [BetInline]
