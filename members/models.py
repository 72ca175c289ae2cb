from datetime import timedelta

from django.conf import settings
from django.db import models
from django.db.models import F, Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from games.ledger import Cause
from games.models import Event, Game
from games.scoring import NOTATION, WHITE_SCORE
from players.models import Player
from pools.models import Pool

# How long an opponent has to answer before the organizers are asked to.
PATIENCE = timedelta(days=7)


class ReportQuerySet(models.QuerySet["Report"]):
    def open(self) -> "ReportQuerySet":
        return self.filter(status=Report.Status.OPEN)

    def of(self, player: Player | int) -> "ReportQuerySet":
        return self.filter(Q(reporter=player) | Q(opponent=player))

    def cases(self) -> "ReportQuerySet":
        """The open ones, with the earlier of two rivals standing for both."""
        return self.open().filter(Q(rival=None) | Q(rival__gt=F("pk")))

    def needing_an_organizer(self) -> "ReportQuerySet":
        disputed = (
            Q(rival__isnull=False) | Q(clash__isnull=False) | Q(denied=True) | Q(lost_board=True)
        )
        unanswered = (
            Q(opponent__user=None)
            | Q(pool__members_report=False)
            | Q(sent_at__lte=timezone.now() - PATIENCE)
        )
        return self.cases().filter(disputed | unanswered)


class Report(models.Model):
    """One player's account of a game. No rating moves until it is confirmed and has its `game`."""

    class Status(models.TextChoices):
        OPEN = "open", _("open")
        CONFIRMED = "confirmed", _("confirmed")
        WITHDRAWN = "withdrawn", pgettext_lazy("a report", "withdrawn")
        REJECTED = "rejected", _("not accepted")

    pool = models.ForeignKey(Pool, models.CASCADE, related_name="reports")
    reporter = models.ForeignKey(Player, models.CASCADE, related_name="reports_sent")
    opponent = models.ForeignKey(Player, models.CASCADE, related_name="reports_received")
    reporter_is_white = models.BooleanField()
    result = models.CharField(
        max_length=3, choices=[(str(result), NOTATION[result]) for result in WHITE_SCORE]
    )
    played_on = models.DateField()
    # The id of the tournament board that it is for, which may be gone.
    board = models.BigIntegerField(null=True)
    # That of the league or ladder which it counts for.
    event = models.ForeignKey(Event, models.SET_NULL, null=True, related_name="+")
    # The reporter says that it is none of the games or reports like it.
    rematch = models.BooleanField(default=False)
    # The ids of those games. One that turns up later may be this very game.
    known_games = models.JSONField(default=list)
    sent_at = models.DateTimeField(default=timezone.now)

    status = models.CharField(max_length=10, choices=Status, default=Status.OPEN)
    settled_at = models.DateTimeField(null=True)
    game = models.ForeignKey(Game, models.SET_NULL, null=True, related_name="reports")

    # The four things that leave an open report to the organizers. First, the opponent's
    # different account; each points at the other.
    rival = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+")
    # The opponent says that there was no such game.
    denied = models.BooleanField(default=False)
    # A game entered since, which may be this one told differently.
    clash = models.ForeignKey(Game, models.SET_NULL, null=True, related_name="+")
    # Its board was given another result, or is gone.
    lost_board = models.BooleanField(default=False)
    # What the opponent wrote when disputing it. Only organizers see it.
    objection = models.CharField(max_length=200, blank=True)

    objects = ReportQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]
        verbose_name = _("reported result")
        indexes = [models.Index(fields=["pool", "status"], name="reports_by_status")]

    def __str__(self) -> str:
        return f"{self.white} {self.notation} {self.black}, {self.played_on}"

    @property
    def white(self) -> Player:
        return self.reporter if self.reporter_is_white else self.opponent

    @property
    def black(self) -> Player:
        return self.opponent if self.reporter_is_white else self.reporter

    @property
    def white_id(self) -> int:
        return self.reporter_id if self.reporter_is_white else self.opponent_id

    @property
    def black_id(self) -> int:
        return self.opponent_id if self.reporter_is_white else self.reporter_id

    @property
    def notation(self) -> str:
        return NOTATION[self.result]

    @property
    def reporter_score(self) -> float:
        white = WHITE_SCORE[self.result]
        return white if self.reporter_is_white else 1 - white

    @property
    def is_open(self) -> bool:
        return self.status == self.Status.OPEN

    @property
    def is_disputed(self) -> bool:
        return bool(self.rival_id or self.denied or self.beyond_the_players)

    @property
    def beyond_the_players(self) -> bool:
        """Whether it takes an organizer to count it, even if both players agree."""
        return bool(self.clash_id or self.lost_board)

    @property
    def may_be_two_games(self) -> bool:
        """Whether it and its rival can both be true. A board has only one game."""
        if self.rival is None:
            return False
        return not any(version.board or version.lost_board for version in (self, self.rival))

    @property
    def state(self) -> str:
        """What an organizer's decision rests on. Their form sends it back."""
        return f"{self.rival_id}-{self.denied}-{self.clash_id}-{self.lost_board}"


class CorrectionNote(models.Model):
    """Tells a member why their rating moved on a day when they did not play."""

    pool = models.ForeignKey(Pool, models.CASCADE, related_name="correction_notes")
    player = models.ForeignKey(Player, models.CASCADE, related_name="correction_notes")
    # The earliest of the games changed together, unless it is deleted, and how many others.
    game = models.ForeignKey(Game, models.CASCADE, null=True, related_name="+")
    cause = models.CharField(
        max_length=10, choices=[(c.value, c.value) for c in Cause], default=Cause.CORRECTED.value
    )
    # Kept for a deleted game alone.
    played_on = models.DateField(null=True)
    other_games = models.PositiveIntegerField(default=0)
    old = models.IntegerField(null=True)
    new = models.IntegerField(null=True)
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-pk"]
        verbose_name = _("correction note")

    def __str__(self) -> str:
        return f"{self.player}: {self.old} → {self.new}"

    @property
    def change(self) -> int | None:
        return None if self.old is None or self.new is None else self.new - self.old

    @property
    def is_own_game(self) -> bool:
        return self.game is not None and self.player_id in (self.game.white_id, self.game.black_id)


class ParentLink(models.Model):
    """Lets whoever holds a printed slip follow one child in one pool, until it is revoked."""

    pool = models.ForeignKey(Pool, models.CASCADE, related_name="parent_links")
    player = models.ForeignKey(Player, models.CASCADE, related_name="parent_links")
    # Of the secret on the slip, which is stored nowhere.
    digest = models.CharField(max_length=64, unique=True, editable=False)
    made_on = models.DateField(default=timezone.localdate)
    # Those who have kept it, to follow the child from any device.
    accounts = models.ManyToManyField(settings.AUTH_USER_MODEL, related_name="parent_links")

    def __str__(self) -> str:
        return f"Parent's link {self.pk}"
