"""What a browser needs to install the site, and to show its pushes."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.templatetags.static import static
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control

from ops.static import files

ICON_SIZES = (192, 512)
NIGHT = "#150d38"


@cache_control(max_age=3600)
def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {"src": static(f"fifsite/icon-{size}.png"), "sizes": f"{size}x{size}", "type": "image/png"}
        for size in ICON_SIZES
    ]
    content = {
        "id": "/",
        "name": "Find it First",
        "short_name": "Find it First",
        "description": _("Quick games of skill. Play free, or for tokens."),
        "start_url": "/",
        "display": "standalone",
        "background_color": NIGHT,
        "theme_color": NIGHT,
        "icons": [*icons, icons[-1] | {"purpose": "maskable"}],
    }
    return JsonResponse(content, content_type="application/manifest+json")


@cache_control(no_cache=True)
def service_worker(request: HttpRequest) -> HttpResponse:
    """At an address of its own, which must never change."""
    return HttpResponse(files()["players/js/worker.js"].content, content_type="text/javascript")
