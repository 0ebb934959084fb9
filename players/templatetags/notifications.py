from typing import Any

from django import template

from players import push
from players.notification_views import unread_for
from players.visitors import visitor_id

register = template.Library()
register.simple_tag(push.public_key, name="push_key")


@register.simple_tag(takes_context=True)
def unread_notifications(context: template.RequestContext) -> dict[str, Any]:
    return unread_for(visitor_id(context.request), context.request.path)
