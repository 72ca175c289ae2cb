from datetime import date

from django.apps import AppConfig
from django.urls import register_converter
from django.urls.converters import IntConverter


class IdConverter(IntConverter):
    """`<id:...>` in an address: a number small enough for either database to look up."""

    regex = "[0-9]{1,18}"


class DayConverter:
    """`<day:...>` in an address: a date, such as 2025-03-04."""

    regex = "[12][0-9]{3}-[0-9]{2}-[0-9]{2}"

    def to_python(self, value: str) -> date:
        return date.fromisoformat(value)

    def to_url(self, value: date) -> str:
        return str(value)


class PlayersConfig(AppConfig):
    name = "players"

    def ready(self) -> None:
        register_converter(IdConverter, "id")
        register_converter(DayConverter, "day")
