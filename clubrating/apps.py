from django.apps import AppConfig
from django.contrib.admin import apps as admin_apps


class AdminConfig(admin_apps.AdminConfig):
    default_site = "clubrating.admin_site.AdminSite"


class SiteConfig(AppConfig):
    name = "clubrating"

    def ready(self) -> None:
        from . import checks, receivers  # noqa: F401
