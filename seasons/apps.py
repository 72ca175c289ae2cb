from django.apps import AppConfig


class SeasonsConfig(AppConfig):
    name = "seasons"

    def ready(self) -> None:
        from games import news

        from .closing import check_closed_seasons

        news.changed.connect(check_closed_seasons)
        news.previewing.connect(check_closed_seasons)
