from django.urls import path
from django.views.generic import TemplateView

urlpatterns = [
    path("wallet/", TemplateView.as_view(template_name="base.html"), name="wallet"),
    path("wallet/connect/", TemplateView.as_view(template_name="base.html"), name="wallet_connect"),
    path("wallet/limits/", TemplateView.as_view(template_name="base.html"), name="play_limits"),
]
