from django.apps import AppConfig


class SiteConfig(AppConfig):
    name = "fifsite"
    verbose_name = "Site"
