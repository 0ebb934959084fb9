from django.urls import include, path
from django.views.generic import TemplateView

from game.highscore.consumer import HighScoreConsumer
from game.highscore.views import high_score
from game.runs.views import record_file, run_page
from game.solo import views as solo
from game.solo.consumer import SoloConsumer
from game.tutorial import tutorial

urlpatterns = [
    path("solo/", solo.solo, name="solo"),
    path("solo/custom/", solo.custom, name="solo_custom"),
    path("runs/<uuid:run_id>/", run_page, name="run"),
    path("games/<uuid:uid>/record.json", record_file, name="record"),
    path("highscore/", high_score, name="highscore"),
    path(
        "highscore/standing/",
        TemplateView.as_view(template_name="game/highscore/standing_part.html"),
        name="highscore_standing",
    ),
    path("help/tutorial/", tutorial, name="tutorial"),
    path("", include("game.pictures.urls")),
]

consumers = {"ws/solo/<uuid:run_id>/": SoloConsumer, "ws/highscore/<uuid:run_id>/": HighScoreConsumer}
