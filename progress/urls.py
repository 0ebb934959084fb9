from django.urls import path

from progress.pages import account, feedback, leaderboards, profiles, store

urlpatterns = [
    path("players/<str:name>/", profiles.profile, name="player"),
    path("players/<str:name>/badge/", profiles.badge, name="player_badge"),
    path("leaderboards/", leaderboards.leaderboards, name="leaderboards"),
    path("leaderboards/<slug:slug>/", leaderboards.leaderboards, name="leaderboard"),
    path("milestones/", profiles.milestones_page, name="milestones"),
    path("store/", store.shop, name="store"),
    path("store/<slug:key>/", store.buy, name="store_buy"),
    path("feedback/", feedback.feedback, name="feedback"),
    path("accounts/looks/", store.looks, name="looks"),
    path("accounts/data/", account.your_data, name="your_data"),
    path("accounts/data/export.json", account.export, name="export"),
]
