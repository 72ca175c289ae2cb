from django.apps import AppConfig
from django.db.models.signals import post_save


class ChatConfig(AppConfig):
    name = "publishing.chat"

    def ready(self) -> None:
        from games.models import LogEntry

        from .outbox import note_logged_game

        post_save.connect(note_logged_game, LogEntry)
