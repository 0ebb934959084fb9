"""Kinds of admin page and action that several modes need."""

from collections.abc import Callable
from typing import Any, TypeVar

from django.contrib import admin, messages
from django.db.models import Model, QuerySet
from django.http import HttpRequest, HttpResponse
from django_stubs_ext import StrOrPromise
from solo.admin import SingletonModelAdmin

from core.refusals import Refusal
from players.confirming import ask_first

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

    def act_on_each(
        self,
        request: HttpRequest,
        rows: QuerySet[M],
        service: Callable[[M], object],
        *,
        done: StrOrPromise,
        question: StrOrPromise | None = None,
    ) -> HttpResponse | None:
        """An action that reports each row's outcome. With a `question`, it first asks staff to confirm."""
        if question and (page := ask_first(request, question, rows)):
            return page
        for row in list(rows):
            try:
                service(row)
            except Refusal as refusal:
                self.message_user(request, f"{row}: {refusal}", messages.ERROR)
            else:
                self.log_change(request, row, str(done))
                self.message_user(request, f"{row}: {done}")
        return None


class SettingsAdmin(SingletonModelAdmin):
    def save_model(self, request: HttpRequest, obj: Model, form: Any, change: bool) -> None:
        # The row's other fields may have been written since it was read.
        obj.save(update_fields=form.changed_data)
