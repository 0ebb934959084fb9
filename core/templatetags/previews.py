from html import unescape
from typing import Any

from django import template
from django.utils.translation import gettext as _

from core import brand, previews

register = template.Library()


@register.inclusion_tag("components/preview.html", takes_context=True)
def preview(context: template.Context, title: object, text: object = "") -> dict[str, Any]:
    """The tags for a link's preview. A `blocktranslate` has escaped its words already."""
    if (request := getattr(context, "request", None)) is None or "X-Live" in request.headers:
        return {}
    title, text = (
        unescape(str(title)),
        unescape(str(text)) or _("Quick games of skill. Play free, or for tokens."),
    )
    picture = request.build_absolute_uri(previews.address(title, text))
    return {
        "site_name": brand.current().name,
        "title": title,
        "text": text,
        "picture": picture,
        "link": request.build_absolute_uri(request.path),
    }
