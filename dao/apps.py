from importlib import import_module

from django.apps import AppConfig


class DaoConfig(AppConfig):
    name = "dao"

    def ready(self) -> None:
        import_module("dao.chores").register()
