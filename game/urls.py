from django.urls import include, path

from django.views.generic import TemplateView

urlpatterns = [
    path("solo/", TemplateView.as_view(template_name="base.html"), name="solo"),
    path("", include("game.pictures.urls")),
]
socket_patterns = []
