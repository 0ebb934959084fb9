from django import template

from players import avatars

register = template.Library()
register.simple_tag(avatars.face_of)
