from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from players import names
from players.models import Player


class Merge(models.Model):
    """What it takes to undo one merge."""

    kept = models.ForeignKey(Player, models.CASCADE, related_name="merges")
    at = models.DateTimeField(default=timezone.now)
    # The player who is gone.
    merged_id = models.BigIntegerField()
    name = models.CharField(max_length=names.LONGEST_NAME)
    # Whether the kept player was private just after.
    left_private = models.BooleanField()
    # The fields of a `journal.Journal`.
    journal = models.JSONField()

    class Meta:
        ordering = ["-pk"]
        verbose_name = _("merge")

    def __str__(self) -> str:
        return f"{self.name} → {self.kept}"
