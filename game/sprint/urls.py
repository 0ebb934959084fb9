from django.urls import path

from game.sprint import views

urlpatterns = [path("today/", views.today, name="today")]
