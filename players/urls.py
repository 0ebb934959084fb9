from django.urls import include, path

from players import views

urlpatterns = [
    path("settings/", views.settings, name="settings"),
    path("accounts/profile/", views.profile, name="profile"),
    path("accounts/log-in-again/", views.log_in_again, name="log_in_again"),
    path("accounts/first-staff/<str:token>/", views.first_staff, name="first_staff"),
    # These two shadow allauth's views at the same addresses.
    path("accounts/signup/", views.SignupView.as_view()),
    path("accounts/3rdparty/signup/", views.SocialSignupView.as_view()),
    path("accounts/", include("allauth.urls")),
]
