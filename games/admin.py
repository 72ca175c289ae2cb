"""The Django admin for everything that a replay reads or writes."""

from copy import copy
from typing import Any

from django import forms
from django.contrib import admin
from django.db import transaction
from django.http import HttpRequest
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _

from pools.models import Membership, Rules
from pools.refusals import refusal_as_message, refusal_on

from . import ledger
from .models import Adjustment, Event, Game, LogEntry, RatingChange, Standing, Submission
from .repeats import games_like


class LedgerAdmin(admin.ModelAdmin):
    list_filter = ["pool"]


class OnRecordAdmin(admin.ModelAdmin):
    """For rows that the site's own pages make. They can be deleted, or their pool could not."""

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


class ReadOnlyAdmin(OnRecordAdmin):
    """For rows that the site keeps for itself."""

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


class RehearsedGameForm(forms.ModelForm):
    def _post_clean(self) -> None:
        """A competition may refuse the change, which the admin could not show once it is saving."""
        super()._post_clean()  # type: ignore[misc]
        if not self.errors:
            with refusal_on(self), ledger.preview():
                copy(self.instance).save()


class NewGameForm(RehearsedGameForm):
    rematch = forms.BooleanField(
        label=_("Add it even if the pool has a game like it"), required=False
    )

    def _post_clean(self) -> None:
        super()._post_clean()
        game = self.instance
        if self.errors or self.cleaned_data["rematch"]:
            return
        for known in games_like(game, game.pool.games.all()):
            self.add_error("rematch", _("The pool has this game already: %s.") % known)


class FixedInItsPoolAdmin(LedgerAdmin):
    """For a row whose loss would change ratings without a word."""

    def why_needed(self, row: Any) -> str:
        raise NotImplementedError

    def get_form(
        self, request: HttpRequest, obj: Any = None, change: bool = False, **kwargs: Any
    ) -> Any:
        form = super().get_form(request, obj, change, **kwargs)
        for name in form.base_fields.keys() & {"pool", "player"} if obj else ():
            form.base_fields[name].disabled = True
        return form

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Not `has_delete_permission`, which would also keep their pool from being deleted."""
        *going, protected = super().get_deleted_objects(objs, request)
        return *going, [*protected, *filter(None, map(self.why_needed, objs))]


@admin.register(Game)
class GameAdmin(LedgerAdmin):
    list_display = ["played_on", "white", "result", "black", "pool", "rated", "voided"]
    list_filter = ["pool", "voided", "rated"]
    list_select_related = ["white", "black", "pool"]
    autocomplete_fields = ["white", "black", "event"]
    search_fields = ["white__name", "black__name"]
    ordering = ["-played_on", "-position"]

    def get_form(
        self, request: HttpRequest, obj: Any = None, change: bool = False, **kwargs: Any
    ) -> Any:
        form = RehearsedGameForm if obj else NewGameForm
        return super().get_form(request, obj, change, **kwargs, form=form)

    def delete_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        with refusal_as_message(request):
            return super().delete_view(request, *args, **kwargs)
        return redirect(request.get_full_path())

    def response_action(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        with refusal_as_message(request), transaction.atomic():
            return super().response_action(request, *args, **kwargs)
        return redirect(request.get_full_path())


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
class MembershipAdmin(FixedInItsPoolAdmin):
    list_display = ["player", "pool", "rating", "games", "archived"]
    autocomplete_fields = ["player"]
    search_fields = ["player__name"]

    def why_needed(self, row: Membership) -> str:
        if row.pool.games.of(row.player).exists() or row.pool.adjustments.filter(player=row.player):
            return _("The games and adjustments of %s. Archive the membership instead.") % row
        return ""


@admin.register(Rules)
class RulesAdmin(FixedInItsPoolAdmin):
    list_display = ["pool", "starts_on", "preset"]

    def why_needed(self, row: Rules) -> str:
        return "" if row.starts_on else _("%s, which starts with these rules.") % row.pool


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
    list_display = ["__str__", "pool"]
