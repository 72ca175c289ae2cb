from django.apps import AppConfig


class MembersConfig(AppConfig):
    name = "games.members"

    def ready(self) -> None:
        from games import news

        from . import correction_notes, settling

        news.corrected.connect(correction_notes.leave_notes)
        news.replayed.connect(settling.notice_entered_games)
        news.merging.connect(settling.drop_reports_between)
