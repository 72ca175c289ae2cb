from django.apps import AppConfig


class SeasonsConfig(AppConfig):
    name = "seasons"

    def ready(self) -> None:
        from games import signals

        from .closing import check_closed_seasons

        signals.changed.connect(check_closed_seasons)
        signals.previewing.connect(check_closed_seasons)
