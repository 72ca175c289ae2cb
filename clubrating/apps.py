import sqlite3
from datetime import date
from functools import lru_cache

from django.apps import AppConfig
from django.contrib.admin import apps as admin_apps


@lru_cache(maxsize=50_000)
def _stored_date(text: bytes) -> date:
    return date.fromisoformat(text.decode())


class AdminConfig(admin_apps.AdminConfig):
    default_site = "clubrating.admin_site.AdminSite"


class SiteConfig(AppConfig):
    name = "clubrating"

    def ready(self) -> None:
        from . import receivers  # noqa: F401

        # In place of Django's converter, which parses each value anew: a replay reads the same
        # few thousand dates hundreds of thousands of times.
        sqlite3.register_converter("date", _stored_date)
