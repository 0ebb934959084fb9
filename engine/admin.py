from django.contrib import admin

from engine.models import Heartbeat, Outage, PaidGame
from engine.review import admin as review
from engine.staff import ReadOnlyAdmin, SettingsAdmin

__all__ = ["review"]

admin.site.register(Heartbeat, SettingsAdmin)
admin.site.register(Outage, ReadOnlyAdmin)
admin.site.register(PaidGame)
