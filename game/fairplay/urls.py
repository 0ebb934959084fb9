from django.urls import path

from game.fairplay import views

urlpatterns = [
    path("games/<uuid:uid>/replay/", views.replay_page, name="replay"),
    path("games/<uuid:uid>/replay.json", views.replay_data, name="replay_data"),
    path("games/<uuid:uid>/settlement.json", views.game_settlement, name="settlement"),
    path("records/<slug:record_hash>/settlement.json", views.settlement_file, name="record_settlement"),
    path("holds/<int:pk>/", views.hold_page, name="hold"),
]
