import re
from typing import Any

from django.contrib import admin
from django.contrib.admin.widgets import AutocompleteSelect

from pools.editing import EditForm


class IdAutocomplete(AutocompleteSelect):
    """Django's own looks up whatever was sent, and fails on what cannot be an id."""

    def optgroups(self, name: str, value: Any, attrs: Any = None) -> Any:
        ids = [each for each in value if re.fullmatch("[0-9]{1,18}", str(each))]
        return super().optgroups(name, ids, attrs)


class Editing(admin.ModelAdmin):
    """Makes the form that changes a row an EditForm."""

    change_form_template = "admin/edit_form.html"

    def formfield_for_foreignkey(self, db_field: Any, request: Any, **kwargs: Any) -> Any:
        if db_field.name in self.get_autocomplete_fields(request):
            kwargs["widget"] = IdAutocomplete(db_field, self.admin_site)
        return super().formfield_for_foreignkey(db_field, request, **kwargs)

    def get_form(self, request: Any, obj: Any = None, change: bool = False, **kwargs: Any) -> Any:
        form = super().get_form(request, obj, change=change, **kwargs)
        return type(form.__name__, (EditForm, form), {}) if obj else form


class AdminSite(admin.AdminSite):
    site_header = site_title = "clubrating admin"

    def register(self, model_or_iterable: Any, admin_class: Any = None, **options: Any) -> None:
        base = admin_class or admin.ModelAdmin
        super().register(model_or_iterable, type(base.__name__, (Editing, base), {}), **options)
