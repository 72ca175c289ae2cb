from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Any, ClassVar, Self, TypeVar

from django.core.exceptions import ValidationError
from django.db import models
from django.utils.translation import gettext as _

from .lock import writing

TrackedRow = TypeVar("TrackedRow", bound=models.Model)


class TrackedQuerySet(models.QuerySet[TrackedRow]):
    def delete(self) -> tuple[int, dict[str, int]]:
        with Tracked.around_deletion():
            return super().delete()

    # Or a manager would have it too, and `Game.objects.delete()` would empty the club.
    delete.queryset_only = delete.alters_data = True  # type: ignore[attr-defined]


class Tracked(models.Model):
    """A row whose changes the ledger and the change log hear of, in the same transaction.

    Django's own `save()` would send `post_save` after committing.
    """

    # During a save, the row as the database had it; None for a new one.
    stored: Self | None = None
    # Set it before saving or deleting to give the change log a reason.
    change_reason = ""
    # The ledger puts its batch here, which has the lock too, so any number of rows replay once.
    around_deletion: ClassVar[Callable[[], AbstractContextManager[None]]] = writing

    objects = TrackedQuerySet.as_manager()

    class Meta:
        abstract = True

    def save(self, **kwargs: Any) -> None:
        with writing():
            rows: Any = type(self)._base_manager
            self.stored = rows.filter(pk=self.pk).first() if self.pk else None
            if self.pk and self.stored is None and not self._state.adding:
                # Django would insert it again.
                raise ValidationError(_("Someone has just merged or removed this."))
            given = vars(self).copy()
            self.before_save()
            if named := kwargs.get("update_fields"):
                fields = (field.attname for field in self._meta.concrete_fields)
                following = (key for key in fields if vars(self).get(key) != given.get(key))
                kwargs["update_fields"] = {*named, *following}
            super().save(**kwargs)

    def before_save(self) -> None:
        """Fill in what follows from the other fields, or from `stored`."""

    def delete(self, *args: Any, **kwargs: Any) -> tuple[int, dict[str, int]]:
        with Tracked.around_deletion():
            return super().delete(*args, **kwargs)
