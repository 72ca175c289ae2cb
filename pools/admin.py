from django.contrib import admin
from django.http import HttpRequest

from .models import Club, Pool


@admin.register(Club)
class ClubAdmin(admin.ModelAdmin):
    def has_add_permission(self, request: HttpRequest) -> bool:
        return super().has_add_permission(request) and not Club.objects.exists()


@admin.register(Pool)
class PoolAdmin(admin.ModelAdmin):
    list_display = ["name", "slug", "public", "archived"]
    prepopulated_fields = {"slug": ["name"]}
    search_fields = ["name"]
    filter_horizontal = ["organizers"]
