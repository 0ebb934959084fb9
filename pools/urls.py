from django.urls import path

from pools import views

urlpatterns = [
    path("pools/", views.pools_page, name="pools"),
    path("pools/<uuid:room_id>/", views.pool_page, name="pool"),
    path("pools/<uuid:room_id>/record.json", views.record, name="pool_record"),
]
