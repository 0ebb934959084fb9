from django.urls import include, path

from engine.models import Mode
from rooms import chat_views, friendly_views, lobby, views

_room = [
    path("", views.room_page, name="room"),
    path("ready/", views.ready, name="room_ready"),
    path("leave/", views.leave, name="room_leave"),
    path("bots/", views.fill_with_bots, name="room_bots"),
    path("rematch/", views.accept_rematch, name="room_rematch"),
    path("rematch/withdraw/", views.withdraw_rematch, name="room_rematch_withdraw"),
    path("start/", friendly_views.start, name="room_start"),
    path("game/", friendly_views.choose_game, name="room_game"),
    path("pack/", friendly_views.choose_pack, name="room_pack"),
    path("bot/", friendly_views.add_bot, name="room_add_bot"),
    path("remove/", friendly_views.send_away, name="room_remove"),
    path("qr.svg", friendly_views.qr_code, name="room_qr"),
    path("invite/", chat_views.invite, name="room_invite"),
]

urlpatterns = [
    path("friendly/", friendly_views.host, name="friendly"),
    path("friendly/bot/", friendly_views.against_a_bot, name="bot_game"),
    path("duel/", lobby.lobby, {"mode": Mode.DUEL}, name="duel"),
    path("duel/quote/", lobby.quote, {"mode": Mode.DUEL}),
    path("duel/leaders/", lobby.leaders, {"mode": Mode.DUEL}),
    path("duel/quick/", lobby.quick_match, name="quick"),
    path("duel/quick/quote/", lobby.quick_quote),
    path("duel/quick/leave/", lobby.leave_queue, name="quick_leave"),
    path("duel/quick/bots/", lobby.queue_a_bot, name="quick_bots"),
    path("multiplayer/", lobby.lobby, {"mode": Mode.MULTIPLAYER}, name="multiplayer"),
    path("multiplayer/quote/", lobby.quote, {"mode": Mode.MULTIPLAYER}),
    path("multiplayer/leaders/", lobby.leaders, {"mode": Mode.MULTIPLAYER}),
    path("rooms/<uuid:room_id>/", include(_room)),
    path("rooms/<uuid:contest_id>/chat/", include(chat_views.routes("room"))),
    path("messages/<int:pk>/", chat_views.complain, name="chat_complain"),
    path("accounts/blocked/", chat_views.blocks, name="blocks"),
]
