from django.urls import path
from django.views.generic import RedirectView

urlpatterns = [path("tournaments/<uuid:event_id>/", RedirectView.as_view(url="/"), name="event")]
