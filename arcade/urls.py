from django.urls import path

from arcade import views

urlpatterns = [
    path("arcade/", views.catalogue, name="arcade"),
    path("arcade/<slug:game_key>/", views.game_page, name="arcade_game"),
]
