from typing import Any

from django import template
from django.template.base import FilterExpression, Parser, Token
from django.utils.html import format_html

from core import parts

register = template.Library()


class SharedNode(template.Node):
    def __init__(
        self, part_id: FilterExpression, unless: FilterExpression | None, nodes: template.NodeList
    ) -> None:
        self.part_id, self.unless, self.nodelist = part_id, unless, nodes

    def render(self, context: Any) -> str:
        if self.unless and self.unless.resolve(context):
            return self.nodelist.render(context)
        request, part_id = context.request, self.part_id.resolve(context)
        wanted, page = request.headers.get("X-Live"), parts.page_of(request)
        if wanted == parts.OWN:
            return ""
        # Not one that is newer than the view's own reads, whose layout may be of an earlier stage.
        known = parts.latest.get(parts.key_of(page))
        if known and part_id in known.parts and known.made_ms <= request.META.get("fif.began_ms", 0):
            html = known.parts[part_id]
            request.META["fif.parts_are_older"] = True
        else:
            context.request = guest = parts.guest_request(page)
            try:
                with context.push(request=guest, user=guest.user, visitor=None, own=None):
                    html = self.nodelist.render(context).replace(" data-live=", " data-shared data-live=", 1)
            finally:
                context.request = request
        parts.collected(request)[part_id] = html
        return html


@register.tag
def shared(parser: Parser, token: Token) -> SharedNode:
    """`{% shared "ID" [unless CONDITION] %}` around one element with that id and a `data-live`."""
    _, part_id, *unless = token.split_contents()
    nodes = parser.parse(["endshared"])
    parser.delete_first_token()
    return SharedNode(
        parser.compile_filter(part_id), parser.compile_filter(unless[1]) if unless else None, nodes
    )


@register.simple_tag(takes_context=True)
def shares_with(context: template.RequestContext, page: str) -> str:
    """For a page of one player's own, whose shared parts are those of a public one."""
    context.request.META["fif.shares_with"] = page
    return ""


@register.simple_tag(takes_context=True)
def live_marker(context: template.Context) -> str:
    """Ends a page. It tells the page's socket what the page has seen."""
    if (request := getattr(context, "request", None)) is None:
        return ""
    since_ms = request.META.get("fif.began_ms", 0)
    return format_html(
        '<span id="live" hidden data-page="{}" data-number="{}"'
        ' data-since="{}" data-shared-since="{}"></span>',
        parts.page_of(request),
        parts.Rendering(parts.collected(request)).number,
        since_ms,
        0 if request.META.get("fif.parts_are_older") else since_ms,
    )
