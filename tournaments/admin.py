"""For looking and deleting. Pairings are changed on a tournament's own pages, which check them."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.utils.translation import gettext as _

from games.admin import OnRecordAdmin

from .models import Board, Bye, Entry, KeptApart, Round, Tournament


class PartOfTournamentAdmin(OnRecordAdmin):
    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Later ties rest on every part of a bracket."""
        *going, protected = super().get_deleted_objects(objs, request)
        parts = (row.round if isinstance(row, Board) else row for row in objs)
        owners = {part.tournament for part in parts if isinstance(part, Entry | Round)}
        drawn = (each for each in owners if each.format.has_bracket and each.rounds.exists())
        why = _("The bracket of “%s”. Change it on its own pages.")
        return *going, [*protected, *(why % each for each in drawn)]


for model, columns, searched in (
    (Tournament, ["name", "kind", "starts_on", "pool"], ["name"]),
    (Entry, ["player", "tournament", "number", "withdrawn"], ["player__name", "tournament__name"]),
    (Round, ["tournament", "number", "day"], []),
    (Board, ["round", "number", "white", "black"], []),
    (Bye, ["entry", "round", "outcome"], []),
    (KeptApart, ["first", "second"], []),
):
    admin.site.register(model, PartOfTournamentAdmin, list_display=columns, search_fields=searched)
