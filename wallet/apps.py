from importlib import import_module
from typing import Any

from django.apps import AppConfig, apps
from django.db.models.signals import post_migrate


class WalletConfig(AppConfig):
    name = "wallet"

    def ready(self) -> None:
        import_module("wallet.chores").register()
        post_migrate.connect(create_shared_rows, sender=self)


def create_shared_rows(using: str, apps: Any = apps, **_: Any) -> None:
    """Were the first game to create them, every other would wait for it."""
    models = apps.all_models["wallet"]
    if "account" in models:
        models["bridge"].objects.using(using).get_or_create(id=1)
        for kind in import_module("wallet.models").SOURCES:
            models["account"].objects.using(using).get_or_create(kind=kind)
