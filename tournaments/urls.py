from django.urls import include, path

from tournaments import browsing, views

_event = [
    path("", views.event_page, name="event"),
    path("withdraw/", views.withdraw, name="event_withdraw"),
    path("call-off/", views.call_off, name="event_call_off"),
    path("bots/", views.fill_with_bots, name="event_bots"),
    path("schedule.ics", views.schedule_file, name="event_schedule"),
    path("record.json", views.record_file, name="event_record"),
]

urlpatterns = [
    path("tournaments/", browsing.browse, {"is_tour": False}, name="tournament"),
    path("tournaments/new/", browsing.create, {"is_tour": False}, name="tournament_new"),
    path("tournaments/new/quote/", browsing.quote, {"is_tour": False}),
    path("tours/", browsing.browse, {"is_tour": True}, name="tour"),
    path("tours/new/", browsing.create, {"is_tour": True}, name="tour_new"),
    path("tours/new/quote/", browsing.quote, {"is_tour": True}),
    path("tournaments/<uuid:event_id>/", include(_event)),
]
