from django.urls import include, path

from players import avatars, mailing, notification_views, views

urlpatterns = [
    path("settings/", views.settings, name="settings"),
    path("notifications/", notification_views.listing, name="notifications"),
    path("notifications/newest.json", notification_views.newest, name="newest_notification"),
    path("notifications/push/", notification_views.choose_push, name="push"),
    path("notifications/<int:pk>/", notification_views.follow, name="notification"),
    path("notifications/<int:pk>/dismiss/", notification_views.dismiss, name="notification_dismiss"),
    path("notifications/stop/<str:token>/", mailing.unsubscribe, name="unsubscribe"),
    path("avatars/<int:player_id>/<slug:digest>.webp", avatars.image, name="avatar"),
    path("accounts/profile/", views.profile, name="profile"),
    path("accounts/log-in-again/", views.log_in_again, name="log_in_again"),
    path("accounts/first-staff/<str:token>/", views.first_staff, name="first_staff"),
    # These two shadow allauth's views at the same addresses.
    path("accounts/signup/", views.SignupView.as_view()),
    path("accounts/3rdparty/signup/", views.SocialSignupView.as_view()),
    path("accounts/", include("allauth.urls")),
]
