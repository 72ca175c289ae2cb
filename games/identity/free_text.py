"""Every place, in any app, where someone may have typed a name."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from django.apps import apps
from django.contrib.admin.models import LogEntry as AdminLogEntry
from django.db import models

from games.models import LogEntry
from players.models import Player, Spelling
from players.viewer import Viewer
from pools.models import Club, Pool, Sending

from . import rows
from .mentions import Mentions
from .models import Merge

NOT_OUR_PACKAGES = ("django.", "axes.")
# Tom White is not the White side.
SIDES = {"first_side", "second_side"}
# Other players' names, which a namesake shares, and words that the program itself reads.
NOT_PROSE: dict[rows.Model, set[str]] = {
    Player: {"name", "name_key", "search_key", "federation_id"},
    Club: {"colour"},
    Pool: SIDES,
    Sending: {"digest", "session_hash", "address"},
    Spelling: {"key"},
    Merge: {"name"},
    LogEntry: {"subject"},
    AdminLogEntry: {"object_id", "change_message"},
}
# Other JSON is mostly codes, which a short name could match. Its owners hear `news.anonymizing`.
PROSE_IN_JSON = (LogEntry, Merge)
NOT_PROSE_KEYS = {
    "name_key",
    "search_key",
    "key",
    "preset",
    "settings",
    "model",
    "field",
    "added",
    *("says", "plural", "day"),
} | SIDES


@dataclass(frozen=True)
class TextColumn:
    """One column, in the rows that the viewer has authority over."""

    rows: models.QuerySet
    field: models.Field

    def texts(self) -> Iterator[str]:
        if isinstance(self.field, models.JSONField):
            for _, value, skipped in self._documents():
                found: list[str] = []
                _rewritten(value, found.append, skipped)
                yield from found
        else:
            yield from self.rows.values_list(self.field.name, flat=True).distinct().iterator()

    def replace(self, mentions: Mentions, replacement: str) -> None:
        name = self.field.name

        def rewrite(text: str) -> str:
            return mentions.replace(text, replacement)[: self.field.max_length]

        if isinstance(self.field, models.JSONField):
            changed = {
                pk: new
                for pk, old, skipped in self._documents()
                if (new := _rewritten(old, rewrite, skipped)) != old
            }
            for pk, new in changed.items():
                self.rows.filter(pk=pk).update(**{name: new})
        else:
            for old in [text for text in self.texts() if text and mentions.found_in(text)]:
                self.rows.filter(**{name: old}).update(**{name: rewrite(old)})

    def _documents(self) -> Iterator[tuple[int, Any, set[str]]]:
        """Each row's JSON, with the keys in it to pass over."""
        about_players = self.rows if self.rows.model is Merge else self.rows.none()
        if self.rows.model is LogEntry:
            about_players = self.rows.filter(subject=Player._meta.label_lower)
        named = set(about_players.values_list("pk", flat=True))
        for pk, value in self.rows.values_list("pk", self.field.name).iterator():
            yield pk, value, NOT_PROSE_KEYS | {"name"} if pk in named else NOT_PROSE_KEYS


def text_columns(viewer: Viewer) -> Iterator[TextColumn]:
    for model in apps.get_models():
        ours = not model.__module__.startswith(NOT_OUR_PACKAGES) and model not in rows.DERIVED
        if ours or model is AdminLogEntry:
            for field in model._meta.local_fields:
                if _holds_prose(field) and field.name not in NOT_PROSE.get(model, ()):
                    yield TextColumn(_within_authority(model, viewer), field)


def _holds_prose(field: models.Field) -> bool:
    if isinstance(field, models.JSONField):
        return field.model in PROSE_IN_JSON or field.name == "fact"
    is_text = isinstance(field, models.CharField | models.TextField)
    return is_text and not (field.choices or field.unique or isinstance(field, models.SlugField))


def _within_authority(model: rows.Model, viewer: Viewer) -> models.QuerySet:
    """Or anonymizing a player called "Blitz" would be a way to deface other people's pools."""
    everything = model._base_manager.order_by()
    if viewer.is_admin or model is AdminLogEntry:
        return everything
    paths = [_path_to_pool(model)]
    if model is LogEntry:
        paths.append("player__memberships__pool")
    theirs = models.Q(pk=None)
    for path in filter(None, paths):
        in_pools = everything.filter(**{f"{path}__in": viewer.organized_pools})
        theirs |= models.Q(pk__in=in_pools.values("pk"))
    return everything.filter(theirs)


def _path_to_pool(model: rows.Model) -> str | None:
    if model is Pool:
        return "pk"
    if model is Player:
        return "memberships__pool"
    keys = [key for key in rows.foreign_keys(model) if key.related_model is not model]
    keys = [key for key in keys if not key.null or key.related_model is Pool]
    paths = [f"{key.name}__{rest}" for key in keys if (rest := _path_to_pool(key.related_model))]
    return min(paths, key=lambda path: ("memberships" in path, path.count("__")), default=None)


def _rewritten(value: Any, rewrite: Callable[[str], object], skipped: set[str]) -> Any:
    if isinstance(value, dict):
        return {
            key: item if key in skipped else _rewritten(item, rewrite, skipped)
            for key, item in value.items()
        }
    if isinstance(value, list):
        return [_rewritten(item, rewrite, skipped) for item in value]
    return rewrite(value) if isinstance(value, str) else value
