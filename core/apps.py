from django.apps import AppConfig


class CoreConfig(AppConfig):
    name = "core"
    verbose_name = "Brand and switches"
