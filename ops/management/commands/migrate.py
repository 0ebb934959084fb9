from typing import Any

from django.apps import apps
from django.core.management.commands import migrate
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

from wallet.ledger import triggers


class Command(migrate.Command):
    """An empty database gets its tables from the models, which is far quicker than all migrations in turn.

    So a migration must not add rows or SQL that a new site needs, unless `create_schema` does too.
    """

    def handle(self, *args: Any, **options: Any) -> None:
        is_plain = not any(options[name] for name in ("app_label", "fake", "plan", "check_unapplied"))
        if is_plain and not connection.introspection.table_names():
            create_schema()
        super().handle(*args, **options)


def create_schema() -> None:
    migration: Any = MigrationRecorder.Migration
    with connection.schema_editor() as editor:
        for model in (migration, *apps.get_models()):
            if not model._meta.proxy:
                editor.create_model(model)
        triggers.create(apps, editor)
        known = MigrationLoader(None).disk_migrations
        migration.objects.bulk_create(migration(app=app, name=name) for app, name in known)
