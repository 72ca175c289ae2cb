"""For looking and deleting. Pairings are changed on a tournament's own pages, which check them."""

from django.contrib import admin

from games.admin import OnRecordAdmin

from .models import Board, Bye, Entry, KeptApart, Round, Tournament


@admin.register(Tournament)
class TournamentAdmin(OnRecordAdmin):
    list_display = ["name", "kind", "starts_on", "pool"]
    list_filter = ["pool", "kind"]
    search_fields = ["name"]


@admin.register(Entry)
class EntryAdmin(OnRecordAdmin):
    list_display = ["player", "tournament", "number", "rating", "withdrawn"]
    search_fields = ["player__name", "tournament__name"]


@admin.register(Round)
class RoundAdmin(OnRecordAdmin):
    list_display = ["tournament", "number", "day"]


@admin.register(Board)
class BoardAdmin(OnRecordAdmin):
    list_select_related = ["round__tournament"]


@admin.register(Bye)
class ByeAdmin(OnRecordAdmin):
    list_display = ["entry", "round", "outcome"]
    list_select_related = ["entry__player", "entry__tournament"]


@admin.register(KeptApart)
class KeptApartAdmin(OnRecordAdmin):
    list_select_related = ["first__player", "second__player", "second__tournament"]
