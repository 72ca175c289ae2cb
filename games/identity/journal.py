"""What a merge changed, by its own hand or a listener's, and changing it back."""

import json
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, TypedDict

from django.apps import apps
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _

from games.models import Game, LogEntry
from players.models import Player

from . import rows

# Life goes on for these without standing in an undo's way: a later game stays the kept player's.
FREE_TO_CHANGE = (Player, Game, LogEntry)


class FieldEdit(TypedDict):
    model: str
    field: str
    old: Any
    new: Any
    ids: list[int]


class StoredRow(TypedDict):
    model: str
    id: int
    values: rows.Values


@dataclass
class Journal:
    edits: list[FieldEdit]
    removed: list[StoredRow]
    added: list[tuple[str, int]]
    # What the edited rows, and those that hang on them, referred to just after the merge.
    ties: list[StoredRow]

    @classmethod
    def between(cls, before: rows.Snapshot, after: rows.Snapshot) -> "Journal":
        alike = defaultdict(list)
        for label, pk in sorted(before.keys() & after.keys()):
            for field, old in before[label, pk].items():
                if old != (new := after[label, pk][field]):
                    alike[label, field, json.dumps([old, new])].append(pk)
        edits = []
        for (label, field, pair), ids in alike.items():
            old, new = json.loads(pair)
            edits.append(FieldEdit(model=label, field=field, old=old, new=new, ids=ids))
        removed = [
            StoredRow(model=label, id=pk, values=values)
            for (label, pk), values in before.items()
            if (label, pk) not in after
        ]
        return cls(edits, removed, sorted(after.keys() - before.keys()), list(_ties(edits)))

    def edited(self, model: rows.Model) -> set[int]:
        label = model._meta.label_lower
        return {pk for edit in self.edits if edit["model"] == label for pk in edit["ids"]}

    def revert(self) -> None:
        """A value that someone has changed since keeps their change. No signal is sent."""
        self._refuse_new_ties()
        try:
            with transaction.atomic():
                for label, pk in self.added:
                    apps.get_model(label)._base_manager.filter(pk=pk).delete()
                for edit in self.edits:
                    _revert(edit)
                returning = {(row["model"], row["id"]) for row in self.removed}
                for row in self.removed:
                    _put_back(row, returning)
        except IntegrityError:
            raise ValidationError(
                _(
                    "This merge can no longer be undone: something newer has taken the place of "
                    "what it removed, such as the tie to an account."
                )
            ) from None

    def _refuse_new_ties(self) -> None:
        then = {(row["model"], row["id"]): row["values"] for row in self.ties}
        for row in _ties(self.edits):
            was = then.get((row["model"], row["id"]), {})
            if any(now not in (None, was.get(field)) for field, now in row["values"].items()):
                raise ValidationError(
                    _(
                        "This merge can no longer be undone: a later %(thing)s relies on it. "
                        "Move the games that are the other player's instead."
                    ),
                    params={"thing": apps.get_model(row["model"])._meta.verbose_name},
                )


def _ties(edits: list[FieldEdit]) -> Iterator[StoredRow]:
    found: rows.Snapshot = {}
    for edit in edits:
        model = apps.get_model(edit["model"])
        if model not in FREE_TO_CHANGE:
            found |= rows.read(model, edit["ids"])
            for key in rows.references_to(model):
                # An import's note of the values that it gave relies on nothing.
                if key.model._meta.label_lower != "importing.edit":
                    found |= rows.read(key.model, edit["ids"], key.name)
    for (label, pk), values in found.items():
        keys = rows.foreign_keys(apps.get_model(label))
        yield StoredRow(
            model=label, id=pk, values={key.attname: values[key.attname] for key in keys}
        )


def _revert(edit: FieldEdit) -> None:
    model, field = apps.get_model(edit["model"]), edit["field"]
    now = rows.read(model, edit["ids"])
    untouched = [pk for (_label, pk), values in now.items() if values[field] == edit["new"]]
    for chunk in rows.among(model, untouched):
        chunk.update(**{field: edit["old"]})


def _put_back(row: StoredRow, returning: set[tuple[str, int]]) -> None:
    model = apps.get_model(row["model"])
    # A later release may have dropped a column, or added one.
    columns = {field.attname for field in model._meta.concrete_fields}
    values = {key: value for key, value in row["values"].items() if key in columns}
    for key in rows.foreign_keys(model):
        target, pk = key.related_model, values.get(key.attname)
        if (target._meta.label_lower, pk) in returning:
            continue
        if not target._base_manager.filter(pk=pk).exists():
            if not key.null:
                # It would have been deleted along with what it belonged to.
                returning.remove((row["model"], row["id"]))
                return
            values[key.attname] = None
    model._base_manager.bulk_create([model(**values)])
