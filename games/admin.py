"""The Django admin for everything that a replay reads or writes."""

from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from pools.models import Membership, Rules, lock_pool

from . import ledger
from .models import Adjustment, Event, Game, LogEntry, RatingChange, StaleGame, Standing, Submission


class LedgerAdmin(admin.ModelAdmin):
    list_filter = ["pool"]

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> None:
        with ledger.batch():
            super().delete_queryset(request, queryset)


class ReadOnlyAdmin(admin.ModelAdmin):
    """For rows that the site keeps for itself."""

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


class GameAdminForm(forms.ModelForm):
    version = forms.IntegerField(widget=forms.HiddenInput, required=False, initial=1)

    def clean(self) -> None:
        super().clean()
        if self.instance.pk:
            # The admin's view is one transaction, so the lock holds until the game is saved.
            lock_pool(self.instance.pool_id)
            opened = self.cleaned_data.get("version") or self.instance.version
            if not Game.objects.filter(pk=self.instance.pk, version=opened).exists():
                raise StaleGame
        self.cleaned_data["version"] = self.instance.version


@admin.register(Game)
class GameAdmin(LedgerAdmin):
    form = GameAdminForm
    list_display = ["played_on", "white", "result", "black", "pool", "rated", "voided"]
    list_filter = ["pool", "voided", "rated"]
    list_select_related = ["white", "black", "pool"]
    autocomplete_fields = ["white", "black", "event"]
    search_fields = ["white__name", "black__name"]
    ordering = ["-played_on", "-position"]


@admin.register(Event)
class EventAdmin(LedgerAdmin):
    list_display = ["name", "pool"]
    search_fields = ["name"]
    ordering = ["-pk"]


@admin.register(Adjustment)
class AdjustmentAdmin(LedgerAdmin):
    list_display = ["day", "player", "points", "pool"]
    autocomplete_fields = ["player"]


@admin.register(Membership)
class MembershipAdmin(LedgerAdmin):
    list_display = ["player", "pool", "rating", "games", "archived"]
    autocomplete_fields = ["player"]
    search_fields = ["player__name"]


@admin.register(Rules)
class RulesAdmin(LedgerAdmin):
    list_display = ["pool", "starts_on", "preset"]


@admin.register(RatingChange)
class RatingChangeAdmin(ReadOnlyAdmin):
    list_display = ["day", "player", "pool", "kind", "before", "rating"]
    list_filter = ["pool"]


@admin.register(Standing)
class StandingAdmin(ReadOnlyAdmin):
    list_display = ["player", "pool", "shown", "games"]
    list_filter = ["pool"]


@admin.register(LogEntry)
class LogEntryAdmin(ReadOnlyAdmin):
    list_display = ["at", "user", "__str__", "pool", "reason"]
    list_select_related = ["user", "pool"]


@admin.register(Submission)
class SubmissionAdmin(admin.ModelAdmin):
    list_display = ["token", "pool"]
