from django.apps import AppConfig


class StaticCopyConfig(AppConfig):
    name = "publishing.static_copy"

    def ready(self) -> None:
        from pools import sharing

        from .models import published_address

        sharing.published_address = published_address
