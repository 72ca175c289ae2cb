from django.apps import AppConfig


class TournamentsConfig(AppConfig):
    name = "tournaments"

    def ready(self) -> None:
        from games.members import boards

        from . import signals  # noqa: F401
        from .member_boards import OpenBoards

        boards.register(OpenBoards())
