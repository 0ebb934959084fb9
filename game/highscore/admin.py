from django.contrib import admin

from engine.staff import ReadOnlyAdmin, SettingsAdmin
from game.highscore.models import Entry, Table

admin.site.register(Table, SettingsAdmin)


@admin.register(Entry)
class EntryAdmin(ReadOnlyAdmin[Entry]):
    list_display = ["run", "run__player", "tickets", "opened", "outcome", "prize_units", "ended_at"]
    list_select_related = ["run__player"]
    list_filter = ["outcome"]
    ordering = ["-stake"]
