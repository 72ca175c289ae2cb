from typing import Any, Self

from django.db import models, transaction


class Tracked(models.Model):
    """A row whose changes the ledger and the change log hear of, in the same transaction.

    Django's own `save()` would send `post_save` after committing. Its `delete()` is atomic as
    it is.
    """

    # During a save, the row as the database had it; None for a new one.
    stored: Self | None = None
    # Set it before saving or deleting to give the change log a reason.
    change_reason = ""

    class Meta:
        abstract = True

    def save(self, **kwargs: Any) -> None:
        with transaction.atomic():
            self.lock()
            rows: Any = type(self)._base_manager.select_for_update(no_key=True)
            self.stored = rows.filter(pk=self.pk).first() if self.pk else None
            self.before_save()
            super().save(**kwargs)

    def lock(self) -> None:
        """Take the locks that must come before the row's own."""

    def before_save(self) -> None:
        """Fill in what follows from the other fields, or from `stored`."""
