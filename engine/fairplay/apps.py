from django.apps import AppConfig


class FairPlayConfig(AppConfig):
    name = "engine.fairplay"
    verbose_name = "Fair play"
