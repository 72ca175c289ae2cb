from django.apps import AppConfig
from django.db.models.signals import post_save


class TournamentsConfig(AppConfig):
    name = "tournaments"

    def ready(self) -> None:
        from games import signals

        from . import formats, merging, results, trf_import, trf_undo  # noqa: F401

        post_save.connect(results.fill_board, "games.Game")
        signals.tournament_imported.connect(trf_import.import_tournament)
        signals.undoing_import.connect(trf_undo.undo_import)
        signals.merging.connect(merging.combine_entries)
        signals.moving_games.connect(merging.follow_games)
