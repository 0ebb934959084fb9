"""A migration's operation that moves models to another app."""

from collections.abc import Sequence
from typing import Any

from django.db.migrations.operations.base import Operation
from django.db.migrations.state import ProjectState


class MoveModels(Operation):
    """Into the migration's app, with their rows, the keys that point to them, and staff's permissions."""

    reversible = False
    reduces_to_sql = False

    def __init__(self, old_app: str, names: Sequence[str]) -> None:
        self.old_app, self.names = old_app, [name.lower() for name in names]

    def describe(self) -> str:
        return f"Move {', '.join(self.names)} from {self.old_app}"

    def state_forwards(self, app_label: str, state: ProjectState) -> None:
        for name in self.names:
            state.models[app_label, name] = model = state.models.pop((self.old_app, name))
            model.app_label = app_label
        moved = {f"{self.old_app}.{name}": f"{app_label}.{name}" for name in self.names}
        for model in state.models.values():
            for name, field in model.fields.items():
                *_, args, options = field.deconstruct()
                if options.get("to") in moved:
                    model.fields[name] = type(field)(*args, **options | {"to": moved[options["to"]]})
        vars(state).pop("apps", None)  # The cached model classes.

    def database_forwards(
        self, app_label: str, editor: Any, before: ProjectState, after: ProjectState
    ) -> None:
        for name in self.names:
            old, new = before.apps.get_model(self.old_app, name), after.apps.get_model(app_label, name)
            editor.alter_db_table(new, old._meta.db_table, new._meta.db_table)
            for was, now in zip(old._meta.many_to_many, new._meta.many_to_many, strict=True):
                editor.alter_db_table(new, was.m2m_db_table(), now.m2m_db_table())
        types = after.apps.get_model("contenttypes", "ContentType").objects
        types.filter(app_label=self.old_app, model__in=self.names).update(app_label=app_label)
