from django.urls import include, path
from django.views.generic import TemplateView

urlpatterns = [
    path("settings/", TemplateView.as_view(template_name="panel.html"), name="settings"),
    path("accounts/profile/", TemplateView.as_view(template_name="panel.html"), name="profile"),
    path("accounts/", include("allauth.urls")),
]
