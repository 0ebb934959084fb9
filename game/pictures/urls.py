from django.urls import path

from game.pictures import views

urlpatterns = [
    path("credits/", views.credits_page, name="credits"),
    path("pictures/<int:pk>.webp", views.picture, name="picture"),
]
