from allauth.account.decorators import secure_admin_login
from django.contrib import admin
from django.urls import include, path
from django.views.generic import RedirectView

from fifsite import health, views

# The admin's own form would let staff in without their second factor.
admin.site.login = secure_admin_login(admin.site.login)  # type: ignore[method-assign]
admin.site.site_header = admin.site.site_title = "Find it First"

urlpatterns = [
    path("", views.home, name="home"),
    path("help/", views.help_page, name="help"),
    path("healthz", health.ready, name="health"),
    path("livez", health.alive),
    path("favicon.ico", RedirectView.as_view(url="/static/fifsite/logo.svg")),
    path("admin/", admin.site.urls),
    path("", include("arcade.urls")),
    path("", include("tournaments.urls")),
    path("", include("dao.urls")),
    path("", include("rooms.urls")),
    path("", include("game.progress.urls")),
    path("", include("game.fairplay.urls")),
    path("", include("game.urls")),
    path("", include("wallet.urls")),
    path("", include("players.urls")),
]
