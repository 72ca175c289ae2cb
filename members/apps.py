from django.apps import AppConfig


class MembersConfig(AppConfig):
    name = "members"

    def ready(self) -> None:
        from games import signals

        from . import correction_notes, settling

        signals.changed.connect(correction_notes.leave_notes)
        signals.changed.connect(settling.notice_entered_games)
        signals.merging.connect(settling.drop_reports_between)
