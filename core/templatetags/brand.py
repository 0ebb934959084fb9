from django import template

from core import brand

register = template.Library()
register.simple_tag(brand.current, name="site_brand")
# For the page of a server error, which may be the database's.
register.simple_tag(lambda: brand.look_of(brand.USUAL), name="usual_brand")
