from django.contrib import admin

from games.admin import OnRecordAdmin

from .models import CorrectionNote, Report


@admin.register(Report)
class ReportAdmin(OnRecordAdmin):
    list_display = ["__str__", "reporter", "pool", "status"]
    list_filter = ["pool"]
    list_select_related = ["reporter", "opponent", "pool"]


@admin.register(CorrectionNote)
class CorrectionNoteAdmin(OnRecordAdmin):
    list_display = ["at", "player", "pool", "old", "new"]
    list_filter = ["pool"]
    list_select_related = ["player", "pool"]
