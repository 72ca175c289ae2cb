"""For looking and deleting. Pairings are changed on a tournament's own pages, which check them."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest

from .models import Board, Bye, Entry, KeptApart, Round, Tournament


class PairingAdmin(admin.ModelAdmin):
    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


@admin.register(Tournament)
class TournamentAdmin(PairingAdmin):
    list_display = ["name", "kind", "starts_on", "pool"]
    list_filter = ["pool", "kind"]
    search_fields = ["name"]


@admin.register(Entry)
class EntryAdmin(PairingAdmin):
    list_display = ["player", "tournament", "number", "rating", "withdrawn"]
    search_fields = ["player__name", "tournament__name"]


@admin.register(Round)
class RoundAdmin(PairingAdmin):
    list_display = ["tournament", "number", "day"]


@admin.register(Board)
class BoardAdmin(PairingAdmin):
    list_select_related = ["round__tournament"]


@admin.register(Bye)
class ByeAdmin(PairingAdmin):
    list_display = ["entry", "round", "outcome"]
    list_select_related = ["entry__player", "entry__tournament"]


@admin.register(KeptApart)
class KeptApartAdmin(PairingAdmin):
    list_select_related = ["first__player", "second__player", "second__tournament"]
