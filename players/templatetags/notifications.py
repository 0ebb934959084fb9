from typing import Any

from django import template

from players.notification_views import unread_for

register = template.Library()


@register.simple_tag(takes_context=True)
def unread_notifications(context: template.RequestContext) -> dict[str, Any]:
    return unread_for(context.request.user.pk, context.request.path)
