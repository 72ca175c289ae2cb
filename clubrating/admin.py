from django.contrib import admin
from django.http import HttpRequest

from .models import Link


@admin.register(Link)
class LinkAdmin(admin.ModelAdmin):
    """To see which links are out, and withdraw one. The site's own pages make them."""

    list_display = ["purpose", "pool", "player", "user", "expires"]
    list_select_related = ["pool", "player", "user"]
    readonly_fields = ["purpose", "pool", "player", "user"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False
