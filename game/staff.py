"""Two kinds of admin page that several modes need."""

from typing import Any, TypeVar

from django.contrib import admin
from django.db.models import Model
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

M = TypeVar("M", bound=Model)


class FixedRowsAdmin(admin.ModelAdmin[M]):
    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: M | None = None) -> bool:
        return False


class ReadOnlyAdmin(FixedRowsAdmin[M]):
    show_full_result_count = False

    def has_change_permission(self, request: HttpRequest, obj: M | None = None) -> bool:
        return False


class SettingsAdmin(FixedRowsAdmin[M]):
    """For a model of one row, which has the id 1 and a `get` that makes it."""

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return redirect(f"admin:{self.opts.app_label}_{self.opts.model_name}_change", self.model.get().pk)  # type: ignore[attr-defined]

    def save_model(self, request: HttpRequest, obj: M, form: Any, change: bool) -> None:
        # The row's other fields may have been written since it was read.
        obj.save(update_fields=form.changed_data)
