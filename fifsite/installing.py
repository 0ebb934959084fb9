"""What a browser needs to install the site, and to show its pushes."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.vary import vary_on_headers

from core import brand
from ops.static import files

ICON_SIZES = (192, 512)


@cache_control(max_age=3600)
@vary_on_headers("Accept-Language", "Cookie")
def manifest(request: HttpRequest) -> HttpResponse:
    look = brand.current()
    icons = [
        {"src": look.icon_url(size), "sizes": f"{size}x{size}", "type": "image/png"} for size in ICON_SIZES
    ]
    content = {
        "id": "/",
        "name": look.name,
        "short_name": look.name,
        "description": _("Quick games of skill. Play free, or for tokens."),
        "start_url": "/",
        "display": "standalone",
        "background_color": look.dark_colour,
        "theme_color": look.dark_colour,
        "icons": [*icons, icons[-1] | {"purpose": "maskable"}],
    }
    return JsonResponse(content, content_type="application/manifest+json")


@cache_control(no_cache=True)
def service_worker(request: HttpRequest) -> HttpResponse:
    """At an address of its own, which must never change."""
    return HttpResponse(files()["players/js/worker.js"].content, content_type="text/javascript")
