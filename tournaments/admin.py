"""For looking and deleting. Pairings are changed on a tournament's own pages, which check them."""

from django.contrib import admin

from games.admin import OnRecordAdmin

from .models import Board, Bye, Entry, KeptApart, Round, Tournament

for model, columns, searched in (
    (Tournament, ["name", "kind", "starts_on", "pool"], ["name"]),
    (Entry, ["player", "tournament", "number", "withdrawn"], ["player__name", "tournament__name"]),
    (Round, ["tournament", "number", "day"], []),
    (Board, ["round", "number", "white", "black"], []),
    (Bye, ["entry", "round", "outcome"], []),
    (KeptApart, ["first", "second"], []),
):
    admin.site.register(model, OnRecordAdmin, list_display=columns, search_fields=searched)
