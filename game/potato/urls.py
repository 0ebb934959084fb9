from django.urls import path

from game.potato import views

urlpatterns = [
    path("potato/", views.lobby, name="potato"),
    path("potato/<uuid:table_id>/", views.table_page, name="potato_table"),
    path("potato/<uuid:table_id>/ready/", views.ready, name="potato_ready"),
    path("potato/<uuid:table_id>/leave/", views.leave, name="potato_leave"),
    path("potato/<uuid:table_id>/call-off/", views.call_off, name="potato_call_off"),
    path("potato/<uuid:table_id>/bots/", views.fill_with_bots, name="potato_bots"),
    path("potato/<uuid:table_id>/again/", views.again, name="potato_again"),
    path("potato/<uuid:table_id>/pause/", views.pause, name="potato_pause"),
]
