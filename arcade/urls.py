from django.urls import path

from arcade import history, outside, views

urlpatterns = [
    path("arcade/", views.catalogue, name="arcade"),
    path("arcade/elsewhere/<int:game_id>/", outside.page, name="outside_game"),
    path("arcade/elsewhere/<int:game_id>/picture.webp", outside.picture, name="outside_picture"),
    path("arcade/<slug:game_key>/", views.game_page, name="arcade_game"),
    path("history/", history.page, name="play_history"),
]
