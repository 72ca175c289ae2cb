from django.apps import AppConfig
from django.db.models.signals import post_save, pre_delete, pre_save


class TournamentsConfig(AppConfig):
    name = "tournaments"

    def ready(self) -> None:
        from games import news

        from . import following, formats, import_undo, merging, results, trf_import  # noqa: F401
        from .results_import import ResultsImport

        post_save.connect(results.fill_board, "games.Game")
        pre_save.connect(following.watch_tables, "games.Game")
        pre_delete.connect(following.watch_tables, "games.Game")
        news.changed.connect(following.tell_formats)
        news.previewing.connect(following.tell_formats)
        news.tournament_imported.connect(trf_import.import_tournament)
        news.undoing_import.connect(import_undo.undo_import)
        news.seeking_competition.connect(ResultsImport)
        news.merging.connect(merging.combine_entries)
        news.moving_games.connect(merging.follow_games)
