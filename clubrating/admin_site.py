from typing import Any

from django.contrib import admin

from pools.editing import EditForm


class Editing(admin.ModelAdmin):
    """Makes the form that changes a row an EditForm."""

    change_form_template = "admin/edit_form.html"

    def get_form(self, request: Any, obj: Any = None, change: bool = False, **kwargs: Any) -> Any:
        form = super().get_form(request, obj, change=change, **kwargs)
        return type(form.__name__, (EditForm, form), {}) if obj else form


class AdminSite(admin.AdminSite):
    site_header = site_title = "clubrating admin"

    def register(self, model_or_iterable: Any, admin_class: Any = None, **options: Any) -> None:
        base = admin_class or admin.ModelAdmin
        super().register(model_or_iterable, type(base.__name__, (Editing, base), {}), **options)
