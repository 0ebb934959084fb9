from django.urls import include, path

from rounds import views, winners

_pages = [
    path("", views.today, name="daily"),
    path("play/", views.play, name="daily_play"),
    path("plays/", views.own_plays, name="daily_plays"),
    path("rounds/", winners.of_game, name="daily_past"),
    path("<int:number>/", views.one_round, name="daily_round"),
    path("<int:number>/buy/", views.today, name="daily_buy"),
    path("<int:number>/close/", views.close, name="daily_close"),
    path("<int:number>/record.json", views.record, name="daily_record"),
]

urlpatterns = [
    path("daily/", include(_pages)),
    path("arcade/<slug:game_key>/daily/", include(_pages)),
    path("winners/", winners.page, name="past_winners"),
]
