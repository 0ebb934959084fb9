from django.urls import include, path

from game.highscore.views import high_score, standing
from game.solo import views as solo
from game.solo.credits import deal_credits
from game.tutorial import tutorial

urlpatterns = [
    path("solo/", solo.solo, name="solo"),
    path("solo/custom/", solo.custom, name="solo_custom"),
    path("solo/<uuid:run_id>/credits/", deal_credits, name="deal_credits"),
    path("highscore/", high_score, name="highscore"),
    path("highscore/standing/", standing, name="highscore_standing"),
    path("help/tutorial/", tutorial, name="tutorial"),
    path("", include("game.pictures.urls")),
]
