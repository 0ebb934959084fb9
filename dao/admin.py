from django.contrib import admin
from django.http import HttpRequest

from dao.models import Comment


@admin.register(Comment)
class CommentAdmin(admin.ModelAdmin[Comment]):
    """Staff may remove a comment, but never put words in a player's mouth."""

    list_display = ["__str__", "author", "created_at"]
    list_select_related = ["author"]
    search_fields = ["text", "author__username"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Comment | None = None) -> bool:
        return False
