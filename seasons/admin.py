from django.contrib import admin
from django.http import HttpRequest

from games.admin import OnRecordAdmin

from .models import Award, Season


@admin.register(Season)
class SeasonAdmin(admin.ModelAdmin):
    list_display = ["name", "pool", "starts_on", "ends_on", "closed_on"]
    list_filter = ["pool"]

    def get_readonly_fields(self, request: HttpRequest, obj: Season | None = None) -> list[str]:
        frozen = ["pool", "starts_on", "ends_on", "least_games", "bands"]
        return frozen if obj and obj.closed_on else []


@admin.register(Award)
class AwardAdmin(OnRecordAdmin):
    list_display = ["title", "season", "player", "value"]
    list_select_related = ["season", "player"]
