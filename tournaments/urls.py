from django.urls import include, path

from rooms import chat_views
from tournaments import actions, banners, browsing, planning_views, views

_event = [
    path("", views.event_page, name="event"),
    path("edit/", planning_views.edit, name="event_edit"),
    path("withdraw/", actions.withdraw, name="event_withdraw"),
    path("pause/", actions.pause, name="event_pause"),
    path("prize/", actions.add_prize, name="event_prize"),
    path("remind/", actions.remind, name="event_remind"),
    path("call-off/", actions.call_off, name="event_call_off"),
    path("stop-repeating/", actions.stop_repeating, name="event_stop_repeating"),
    path("bots/", actions.fill_with_bots, name="event_bots"),
    path("schedule.ics", views.schedule_file, name="event_schedule"),
    path("record.json", views.record_file, name="event_record"),
]

urlpatterns = [
    path("tournaments/", browsing.browse, {"is_tour": False}, name="tournament"),
    path("tournaments/new/", planning_views.create, {"is_tour": False}, name="tournament_new"),
    path("tournaments/new/quote/", planning_views.quote, {"is_tour": False}),
    path("tours/", browsing.browse, {"is_tour": True}, name="tour"),
    path("tours/new/", planning_views.create, {"is_tour": True}, name="tour_new"),
    path("tours/new/quote/", planning_views.quote, {"is_tour": True}),
    path("tournaments/banners/<slug:digest>.webp", banners.image, name="event_banner"),
    path("tournaments/<uuid:event_id>/", include(_event)),
    path("tournaments/<uuid:contest_id>/chat/", include(chat_views.routes("event"))),
]
