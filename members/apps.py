from django.apps import AppConfig


class MembersConfig(AppConfig):
    name = "members"

    def ready(self) -> None:
        from games import news

        from . import correction_notes, parent_links, settling

        news.changed.connect(correction_notes.leave_notes)
        news.changed.connect(settling.notice_entered_games)
        news.anonymizing.connect(parent_links.end_links_of)
        news.merging.connect(settling.drop_reports_between)
