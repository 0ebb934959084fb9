from allauth.account.decorators import secure_admin_login
from django.contrib import admin
from django.urls import include, path
from django.views.generic import TemplateView

# The admin's own form would let staff in without their second factor.
admin.site.login = secure_admin_login(admin.site.login)  # type: ignore[method-assign]
admin.site.site_header = admin.site.site_title = "Find it First"

urlpatterns = [
    path("", TemplateView.as_view(template_name="base.html"), name="home"),
    path("help/", TemplateView.as_view(template_name="base.html"), name="help"),
    path("admin/", admin.site.urls),
    path("", include("game.urls")),
    path("", include("players.urls")),
]
