from django.urls import path
from django.views.generic import TemplateView

from arcade.daily import views as daily
from arcade.daily.consumer import DailyConsumer
from arcade.pools import views as pools
from arcade.potato import views as potato
from arcade.potato.consumer import TableConsumer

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
    path("potato/", potato.lobby, name="potato"),
    path("potato/<uuid:table_id>/", potato.table_page, name="potato_table"),
    path("potato/<uuid:table_id>/ready/", potato.ready, name="potato_ready"),
    path("potato/<uuid:table_id>/leave/", potato.leave, name="potato_leave"),
    path("potato/<uuid:table_id>/call-off/", potato.call_off, name="potato_call_off"),
    path("potato/<uuid:table_id>/bots/", potato.fill_with_bots, name="potato_bots"),
    path("potato/<uuid:table_id>/again/", potato.again, name="potato_again"),
    path("potato/<uuid:table_id>/pause/", potato.pause, name="potato_pause"),
    path("pools/", pools.pools_page, name="pools"),
    path("pools/<uuid:room_id>/", pools.pool_page, name="pool"),
    path("pools/<uuid:room_id>/record.json", pools.record, name="pool_record"),
]

consumers = {"ws/daily/<uuid:run_id>/": DailyConsumer, "ws/potato/<uuid:table_id>/": TableConsumer}
