from django.urls import path

from engine.pages import proof, runs
from engine.practice.views import beat
from engine.review.views import hold_page

urlpatterns = [
    path("runs/<uuid:run_id>/", runs.run_page, name="run"),
    path("games/<uuid:uid>/record.json", proof.record_file, name="record"),
    path("games/<uuid:uid>/beat/<int:seat>/", beat, name="beat"),
    path("games/<uuid:uid>/replay/", proof.replay_page, name="replay"),
    path("games/<uuid:uid>/replay.json", proof.replay_data, name="replay_data"),
    path("games/<uuid:uid>/settlement.json", proof.game_settlement, name="settlement"),
    path("records/<slug:record_hash>/settlement.json", proof.settlement_file, name="record_settlement"),
    path("holds/<int:pk>/", hold_page, name="hold"),
]
