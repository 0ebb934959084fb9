from django.urls import include, path

from game.highscore.consumer import HighScoreConsumer
from game.runs.views import run_page
from game.solo import views as solo
from game.solo.consumer import SoloConsumer
from game.tutorial import tutorial

urlpatterns = [
    path("solo/", solo.solo, name="solo"),
    path("solo/custom/", solo.custom, name="solo_custom"),
    path("runs/<uuid:run_id>/", run_page, name="run"),
    path("help/tutorial/", tutorial, name="tutorial"),
    path("", include("game.pictures.urls")),
]

consumers = {"ws/solo/<uuid:run_id>/": SoloConsumer, "ws/highscore/<uuid:run_id>/": HighScoreConsumer}
