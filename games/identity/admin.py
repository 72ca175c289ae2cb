from django.contrib import admin
from django.http import HttpRequest

from .models import Merge


@admin.register(Merge)
class MergeAdmin(admin.ModelAdmin):
    """To look at, or to delete, which makes the merge final. The site's own pages make them."""

    list_display = ["name", "kept", "at"]
    list_select_related = ["kept"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Merge | None = None) -> bool:
        return False
