"""Rows of any app, found by what they refer to, so that no new model can be forgotten."""

import json
from collections import defaultdict, deque
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import Any

from django.apps import apps
from django.core.exceptions import ValidationError
from django.db import models
from django.utils.translation import gettext as _

from games import bulk, changelog, ledger
from games.models import RatingChange, Standing
from players.models import Player

Model = type[models.Model]
Values = dict[str, Any]
# {(model's label, id): values}, a row coming after the one through which it was found.
Snapshot = dict[tuple[str, int], Values]

# The ledger writes these afresh.
DERIVED = (RatingChange, Standing)


def references_to(model: Model) -> list[models.ForeignKey]:
    return [
        field
        for other in apps.get_models(include_auto_created=True)
        if other not in DERIVED
        for field in foreign_keys(other)
        if field.related_model is model
    ]


def foreign_keys(model: Model) -> list[models.ForeignKey]:
    return [field for field in model._meta.local_fields if isinstance(field, models.ForeignKey)]


def has_dependants(model: Model, pk: int) -> bool:
    """Whether any row could not outlive this one."""
    keys = [key for key in references_to(model) if key.remote_field.on_delete != models.SET_NULL]
    return any(key.model._base_manager.filter(**{key.name: pk}).exists() for key in keys)


def among(model: Model, ids: Collection[int], field: str = "pk") -> Iterator[models.QuerySet]:
    """The rows with one of these ids in `field`, as many at a time as a query can name."""
    for chunk in bulk.chunks(sorted(ids)):
        yield model._base_manager.filter(**{f"{field}__in": chunk}).order_by("pk")


def read(model: Model, ids: Collection[int], field: str = "pk") -> Snapshot:
    """Values come as JSON would give them back, so that they compare with stored ones."""
    return {
        (model._meta.label_lower, values[model._meta.pk.attname]): values
        for rows in among(model, ids, field)
        for values in json.loads(json.dumps(list(rows.values()), default=str))
    }


def around(starts: dict[Model, list[int]]) -> Snapshot:
    """These rows, those that refer to them, those that refer to those, and so on."""
    found: Snapshot = {}
    waiting = deque((model, "pk", ids) for model, ids in starts.items())
    while waiting:
        model, field, ids = waiting.popleft()
        new = {key: row for key, row in read(model, ids, field).items() if key not in found}
        found |= new
        if ids := [pk for _, pk in new]:
            waiting += [(key.model, key.name, ids) for key in references_to(model)]
    return found


def ids_in(snapshot: Snapshot) -> dict[Model, list[int]]:
    ids = defaultdict(list)
    for label, pk in snapshot:
        ids[apps.get_model(label)].append(pk)
    return ids


@contextmanager
def holding(*players: Player) -> Iterator[list[Player]]:
    """One unlogged batch. Gives the players as they are once it has the lock."""
    ids = [player.pk for player in players]
    with ledger.batch(), changelog.muted():
        held = Player.objects.in_bulk(ids)
        if len(held) < len(ids):
            raise ValidationError(_("Someone has just merged or removed this player."))
        yield [held[pk] for pk in ids]
