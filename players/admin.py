from django.contrib import admin

from .models import Player, Spelling


@admin.register(Player)
class PlayerAdmin(admin.ModelAdmin):
    list_display = ["name", "note", "birth_year", "private"]
    list_filter = ["private"]
    search_fields = ["name", "search_key"]
    autocomplete_fields = ["user"]


@admin.register(Spelling)
class SpellingAdmin(admin.ModelAdmin):
    list_display = ["key", "player"]
    autocomplete_fields = ["player"]
