"""What the room did by itself: who checked in, which devices were let in, and what they sent."""

from uuid import uuid4

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.models import Game
from games.scores import LONGEST_SCORE, shown
from games.scoring import NOTATION, result_choices
from players.models import Player
from players.viewer import Viewer
from pools.models import Pool


class Arrival(models.Model):
    pool = models.ForeignKey(Pool, models.CASCADE, related_name="arrivals")
    day = models.DateField()
    player = models.ForeignKey(Player, models.CASCADE, related_name="arrivals")

    class Meta:
        verbose_name = _("check-in")
        constraints = [models.UniqueConstraint(fields=["pool", "day", "player"], name="here_once")]

    def __str__(self) -> str:
        return f"{self.player}, {self.day}"


class RoomPassQuerySet(models.QuerySet["RoomPass"]):
    def unexpired(self) -> "RoomPassQuerySet":
        return self.filter(expires__gt=timezone.now())


class RoomPass(models.Model):
    """Lets one device do one job for one night. It holds nothing that would let another in."""

    class Job(models.TextChoices):
        KIOSK = "kiosk", _("Kiosk")
        TV = "tv", _("TV")
        ORGANIZER = "organizer", _("Organizer's phone")
        # No device holds this one.
        PHONES = "phones", _("Check-in from members' phones")

    pool = models.ForeignKey(Pool, models.CASCADE, related_name="room_passes")
    job = models.CharField(max_length=10, choices=Job)
    # Its code and its cookie are both this, signed with the site's key.
    key = models.UUIDField(default=uuid4, unique=True)
    made_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    made = models.DateTimeField(default=timezone.now)
    expires = models.DateTimeField()
    # Tells the device that has used the code from any other.
    holder = models.CharField(max_length=64, blank=True)

    objects = RoomPassQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]
        verbose_name = _("room pass")
        verbose_name_plural = _("room passes")

    def __str__(self) -> str:
        return self.get_job_display()

    @property
    def is_live(self) -> bool:
        """It lends its maker's authority, so it ends with that too."""
        vouched = self.made_by.is_active and Viewer(self.made_by).organizes(self.pool_id)
        return vouched and self.expires > timezone.now() and not self.pool.archived


class TapQuerySet(models.QuerySet["Tap"]):
    def held(self) -> "TapQuerySet":
        """Those that wait for an organizer."""
        return self.exclude(doubt="")


class Tap(models.Model):
    """A board's result, from a device that may have been offline for hours."""

    class Doubt(models.TextChoices):
        CHANGED = "changed", _("The board had changed by the time that it arrived.")
        LATE = "late", _("It arrived after the kiosk had closed.")
        KNOWN = "known", _("The pool may have this game already.")
        REFUSED = "refused", _("It could not be saved. Use it to see why.")

    pool = models.ForeignKey(Pool, models.CASCADE, related_name="taps")
    # The device's own, so that it counts once however often it is sent.
    key = models.CharField(max_length=40, unique=True)
    at = models.DateTimeField(default=timezone.now)
    # The id of its board, which may be gone.
    board = models.BigIntegerField()
    white = models.ForeignKey(Player, models.CASCADE, related_name="+")
    black = models.ForeignKey(Player, models.CASCADE, related_name="+")
    day = models.DateField()
    # Empty for one that takes an earlier tap back.
    result = models.CharField(max_length=3, blank=True, choices=result_choices)
    score = models.CharField(max_length=LONGEST_SCORE, blank=True)
    # The version in which it left the board, if it changed it.
    version = models.CharField(max_length=100, blank=True)
    # Why it waits for an organizer, while it does.
    doubt = models.CharField(max_length=10, blank=True, choices=Doubt)

    objects = TapQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]
        verbose_name = _("tap")

    def __str__(self) -> str:
        return f"{self.white} {self.notation} {self.black}, {self.day}"

    @property
    def game(self) -> Game:
        """Unsaved."""
        told = {name: getattr(self, name) for name in ("pool", "white", "black", "result", "score")}
        return Game(played_on=self.day, **told)

    @property
    def notation(self) -> str:
        return shown(self.score) or NOTATION.get(self.result, "")
