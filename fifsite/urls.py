from importlib.util import find_spec

from allauth.account.decorators import secure_admin_login
from django.conf import settings
from django.contrib import admin
from django.shortcuts import redirect
from django.urls import include, path
from django.utils.functional import lazy
from django.views.decorators.cache import never_cache
from django.views.generic import TemplateView
from django.views.i18n import JSONCatalog

from core import brand, previews
from fifsite import installing, legal, views

# The admin's own form would let staff in without their second factor.
admin.site.login = secure_admin_login(admin.site.login)  # type: ignore[method-assign]
admin.site.site_header = admin.site.site_title = lazy(lambda: brand.current().name, str)()

urlpatterns = [
    path("", views.home, name="home"),
    path("own-parts/", views.own_parts, name="own_parts"),
    path("help/", views.help_page, name="help"),
    path("compete/", never_cache(TemplateView.as_view(template_name="fifsite/compete.html")), name="compete"),
    path("more/", never_cache(TemplateView.as_view(template_name="fifsite/more.html")), name="more"),
    path("manifest.webmanifest", installing.manifest, name="manifest"),
    path("catalogue.json", never_cache(JSONCatalog.as_view()), name="script_catalogue"),
    path("worker.js", installing.service_worker, name="service_worker"),
    path("previews/<str:token>.png", previews.picture, name="preview"),
    path("favicon.ico", lambda request: redirect(brand.current().logo_url)),
    path("brand/<slug:digest>/<int:size_px>.png", brand.logo_file, name="brand_logo"),
    path("brand/<slug:digest>.css", brand.stylesheet, name="brand_styles"),
    path("terms/", legal.terms, name="terms"),
    path("privacy/", legal.privacy, name="privacy"),
    path("admin/", admin.site.urls),
    # A game with pages of its own has a `urls.py`.
    *(path("", include(f"{package}.urls")) for package in settings.GAMES if find_spec(f"{package}.urls")),
    *(path("", include(f"{app}.urls")) for app in ("arcade", "pools", "rounds", "tournaments", "rooms")),
    path("", include("people.urls")),
    path("", include("progress.urls")),
    path("", include("dao.urls")),
    path("", include("engine.urls")),
    path("", include("wallet.urls")),
    path("", include("players.urls")),
]
