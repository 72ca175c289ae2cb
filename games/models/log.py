from enum import StrEnum

from django.conf import settings
from django.core.serializers.json import DjangoJSONEncoder
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext, gettext_noop
from django.utils.translation import gettext_lazy as _

from players.models import Player
from pools.facts import worded
from pools.models import Pool

from .entered import Game


class Reason(StrEnum):
    """Those that the site gives by itself. They are stored in English, and translated when read."""

    KIOSK = gettext_noop("At the kiosk")
    TAPPED = gettext_noop("Tapped in the room")
    CONFIRMED = gettext_noop("Reported by one player, and confirmed by the other")
    ACCEPTED = gettext_noop("Reported by a player, and confirmed by an organizer")
    ENTERED_AGAIN = gettext_noop("Entered a second time, differently")
    NAMESAKE = gettext_noop("Played by a namesake")
    IMPORTED = gettext_noop("From an imported file.")
    IMPORT_UNDONE = gettext_noop("An import was undone.")
    RESTORE = gettext_noop("Kept through a restore")


class LogEntry(models.Model):
    """Who changed what, when and why. It names players by id, unless the name is what changed."""

    class Action(models.TextChoices):
        ADDED = "added", _("added")
        CHANGED = "changed", _("changed")
        VOIDED = "voided", _("voided")
        RESTORED = "restored", _("restored")
        DELETED = "deleted", _("deleted")
        # One entry for an operation on many rows, told in `fact`.
        DID = "did", _("did")

    # Empty for a change to a person, which shows in the log of each of their pools.
    pool = models.ForeignKey(
        Pool, models.DO_NOTHING, db_constraint=False, null=True, related_name="log"
    )
    at = models.DateTimeField(default=timezone.now)
    # Empty for the command line.
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    action = models.CharField(max_length=10, choices=Action)
    # The model's label, such as "games.game".
    subject = models.CharField(max_length=50, blank=True)
    game = models.ForeignKey(Game, models.SET_NULL, null=True, related_name="log")
    player = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="log")
    # {field: [old, new]}
    changes = models.JSONField(default=dict, encoder=DjangoJSONEncoder)
    # See pools/facts.py. An entry from before there were languages has a `summary` instead.
    fact = models.JSONField(null=True)
    summary = models.TextField(blank=True)
    reason = models.TextField(blank=True)

    class Meta:
        ordering = ["-pk"]
        verbose_name = _("change log entry")
        verbose_name_plural = _("change log")

    def __str__(self) -> str:
        return worded(self.fact) or self.summary or f"{self.action} {self.subject}"

    @property
    def why(self) -> str:
        return gettext(self.reason) if self.reason in list(Reason) else self.reason
