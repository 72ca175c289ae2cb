from django.contrib import admin

from games.admin import OnRecordAdmin

from .models import Merge


@admin.register(Merge)
class MergeAdmin(OnRecordAdmin):
    """Deleting one makes the merge final."""

    list_display = ["name", "kept", "at"]
    list_select_related = ["kept"]
