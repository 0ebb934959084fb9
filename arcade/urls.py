from django.urls import path
from django.views.generic import TemplateView

from arcade.daily import views as daily
from arcade.daily.consumer import DailyConsumer

urlpatterns = [
    path("arcade/", TemplateView.as_view(template_name="arcade/hub.html"), name="arcade"),
    path("daily/", daily.today, name="daily"),
    path("daily/play/", daily.play, name="daily_play"),
    path("daily/plays/", daily.own_plays, name="daily_plays"),
    path("daily/rounds/", daily.past_rounds, name="daily_past"),
    path("daily/<int:number>/", daily.one_round, name="daily_round"),
    path("daily/<int:number>/buy/", daily.today, name="daily_buy"),
    path("daily/<int:number>/close/", daily.close, name="daily_close"),
    path("daily/<int:number>/record.json", daily.record, name="daily_record"),
]

consumers = {"ws/daily/<uuid:run_id>/": DailyConsumer}
