from django.apps import AppConfig


class MembersConfig(AppConfig):
    name = "members"

    def ready(self) -> None:
        from games import news

        from . import correction_notes, settling

        news.changed.connect(correction_notes.leave_notes)
        news.changed.connect(settling.notice_entered_games)
        news.merging.connect(settling.drop_reports_between)
