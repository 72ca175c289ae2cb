from django.apps import AppConfig
from django.urls import register_converter
from django.urls.converters import IntConverter


class IdConverter(IntConverter):
    """`<id:...>` in an address: a number small enough for either database to look up."""

    regex = "[0-9]{1,18}"


class PlayersConfig(AppConfig):
    name = "players"

    def ready(self) -> None:
        register_converter(IdConverter, "id")
