from django.contrib import admin

from game.outages.models import Heartbeat, Outage
from game.staff import ReadOnlyAdmin, SettingsAdmin

admin.site.register(Heartbeat, SettingsAdmin)
admin.site.register(Outage, ReadOnlyAdmin)
