from typing import Any

from django.contrib import admin
from django.http import HttpRequest

from .models import CorrectionNote, Report


class OnRecordAdmin(admin.ModelAdmin):
    """Nobody writes these in another's name. They can be deleted, or their pool could not."""

    list_filter = ["pool"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


@admin.register(Report)
class ReportAdmin(OnRecordAdmin):
    list_display = ["__str__", "reporter", "pool", "status"]
    list_select_related = ["reporter", "opponent", "pool"]


@admin.register(CorrectionNote)
class CorrectionNoteAdmin(OnRecordAdmin):
    list_display = ["at", "player", "pool", "old", "new"]
    list_select_related = ["player", "pool"]
