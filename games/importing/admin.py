from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from .models import Draft, Edit, Import, ImportedName, ImportedRow


class RecordAdmin(admin.ModelAdmin):
    """Only an import writes these rows. They can be deleted, so that what they refer to can."""

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


@admin.register(Import)
class ImportAdmin(RecordAdmin):
    list_display = ["at", "pool", "user", "file_name", "summary"]
    list_select_related = ["pool", "user"]
    list_filter = ["pool"]


@admin.register(Draft)
class DraftAdmin(RecordAdmin):
    list_display = ["at", "pool", "user", "kind"]
    list_select_related = ["pool", "user"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Draft]:
        return super().get_queryset(request).defer("data")


admin.site.register([ImportedRow, ImportedName, Edit], RecordAdmin)
