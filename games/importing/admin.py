from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from games.admin import OnRecordAdmin

from .models import Draft, Edit, Import, ImportedName, ImportedRow


@admin.register(Import)
class ImportAdmin(OnRecordAdmin):
    list_display = ["at", "pool", "user", "file_name", "__str__"]
    list_select_related = ["pool", "user"]
    list_filter = ["pool"]


@admin.register(Draft)
class DraftAdmin(OnRecordAdmin):
    list_display = ["at", "pool", "user", "kind"]
    list_select_related = ["pool", "user"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Draft]:
        return super().get_queryset(request).defer("data")


admin.site.register([ImportedRow, ImportedName, Edit], OnRecordAdmin)
