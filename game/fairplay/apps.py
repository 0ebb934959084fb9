from django.apps import AppConfig


class FairPlayConfig(AppConfig):
    name = "game.fairplay"
    verbose_name = "Fair play"
