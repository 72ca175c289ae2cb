from django.apps import AppConfig


class ImportingConfig(AppConfig):
    name = "games.importing"

    def ready(self) -> None:
        from . import receivers  # noqa: F401
