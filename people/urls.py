from django.urls import path

from people import views

urlpatterns = [
    path("players/", views.people, name="people"),
    path("players/<str:name>/challenge/", views.challenge, name="challenge"),
    path("players/<str:name>/follow/", views.follow, name="follow"),
    path("players/<str:name>/block/", views.block, name="block"),
]
