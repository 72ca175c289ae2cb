"""What people enter. These rows are the truth; ratings follow from them."""

from datetime import date
from typing import ClassVar

from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models import F, Max, Q
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from games import scores
from games.results import Result
from games.scoring import WHITE_SCORE, notation, result_choices
from players.models import Player
from players.tracked import Tracked, TrackedQuerySet
from pools.dates import not_in_future
from pools.models import RATING_RANGE, Pool

LARGEST_ADJUSTMENT = 3000


class Event(Tracked):
    """A named group of games, which some systems rate together."""

    pool = models.ForeignKey(Pool, models.CASCADE, related_name="events")
    name = models.CharField(_("name"), max_length=200)

    class Meta:
        verbose_name = _("event")

    def __str__(self) -> str:
        return self.name

    def clean(self) -> None:
        if self.pk and self.games.exclude(pool=self.pool_id).exists():
            raise ValidationError(_("An event stays in the pool of its games."))


class Submission(models.Model):
    """The games that were saved together from the entry form."""

    pool = models.ForeignKey(Pool, models.CASCADE, related_name="submissions")

    def __str__(self) -> str:
        return f"Submission {self.pk}"


class StaleGame(ValidationError):
    def __init__(self) -> None:
        super().__init__(_("Someone else changed this game after you opened it."), code="stale")


class GameQuerySet(TrackedQuerySet["Game"]):
    def not_void(self) -> "GameQuerySet":
        return self.filter(voided=False)

    def of(self, player: Player | int) -> "GameQuerySet":
        return self.filter(Q(white=player) | Q(black=player))

    def after(self, day: date) -> "GameQuerySet":
        """Those that a change on that day would rate again."""
        return self.not_void().filter(played_on__gt=day)


class Game(Tracked):
    pool = models.ForeignKey(Pool, models.PROTECT, related_name="games", db_index=False)
    white = models.ForeignKey(
        Player, models.PROTECT, related_name="games_as_white", verbose_name=_("first side")
    )
    black = models.ForeignKey(
        Player, models.PROTECT, related_name="games_as_black", verbose_name=_("second side")
    )
    result = models.CharField(_("result"), max_length=3, choices=result_choices)
    score = models.CharField(
        _("score"), max_length=scores.LONGEST_SCORE, blank=True, editable=False
    )
    rated = models.BooleanField(_("rated"), default=True)
    played_on = models.DateField(_("date"), validators=[not_in_future])
    position = models.PositiveIntegerField(
        _("place in the day"), blank=True, help_text=_("Empty puts it after the day's other games.")
    )
    event = models.ForeignKey(
        Event, models.SET_NULL, null=True, blank=True, related_name="games", verbose_name=_("event")
    )
    round = models.CharField(_("round"), max_length=20, blank=True)
    # The side who played it as a guest, even if they have joined the club since.
    guest = models.ForeignKey(
        Player, models.PROTECT, null=True, editable=False, related_name="+", db_index=False
    )
    guest_rating = models.IntegerField(
        _("guest's rating"), null=True, blank=True, validators=RATING_RANGE
    )
    voided = models.BooleanField(_("void"), default=False)
    version = models.PositiveIntegerField(default=1, editable=False)
    submission = models.ForeignKey(
        Submission, models.SET_NULL, null=True, editable=False, related_name="games"
    )

    objects: ClassVar = GameQuerySet.as_manager()

    class Meta:
        ordering = ["played_on", "position", "pk"]
        verbose_name = _("game")
        indexes = [
            models.Index(fields=["pool", "played_on", "position", "id"], name="game_order"),
            models.Index(fields=["guest"], condition=Q(guest__isnull=False), name="guests_games"),
        ]
        constraints = [
            models.CheckConstraint(
                condition=~Q(white=F("black")),
                name="no_self_play",
                violation_error_message=_("A player cannot play themselves."),
            ),
            models.CheckConstraint(
                condition=Q(result__in=[result.value for result in Result]), name="known_result"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.white} {self.notation} {self.black}, {self.played_on}"

    def get_absolute_url(self) -> str:
        return reverse("game", args=[self.pool.slug, self.pk])

    def clean(self) -> None:
        if self.pool_id is None:
            return
        if self.result == Result.DRAW and not self.pool.draws and not self._was_drawn_here():
            raise ValidationError({"result": _("Games in this pool cannot be drawn.")})
        if self.event and self.event.pool_id != self.pool_id:
            raise ValidationError({"event": _("That event belongs to another pool.")})

    def before_save(self) -> None:
        self._note_guest()
        if self.score and (
            self.score == self.result or scores.result_by(self.score) != self.result
        ):
            self.score = ""
        if stored := self.stored:
            # Two people with the same game open: the second must not undo the first unseen.
            if stored.version != self.version:
                raise StaleGame
            self.version += 1
            moved = (stored.pool_id, stored.played_on) != (self.pool_id, self.played_on)
            if moved and stored.position == self.position:
                self.position = self._end_of_day()
        if self.position is None:
            self.position = self._end_of_day()

    @property
    def notation(self) -> str:
        return notation(self.result, self.score)

    @property
    def was_played(self) -> bool:
        return self.result in WHITE_SCORE

    def _note_guest(self) -> None:
        sides = self.white_id, self.black_id
        # Not from the players at hand: an id may have been set, or a guest made a member.
        guests = list(Player.objects.filter(pk__in=sides, guest=True).values_list("pk", flat=True))
        if len(guests) > 1:
            raise ValidationError(_("Both are guests. One side has to be a member."))
        self.guest_id = next((pk for pk in [*guests, self.guest_id] if pk in sides), None)
        self.guest_rating = (self.guest_id and self.guest_rating) or None
        if self.guest_id and not self.guest_rating:
            self.rated = False

    def _was_drawn_here(self) -> bool:
        return self.pool.games.filter(pk=self.pk, result=Result.DRAW).exists()

    def _end_of_day(self) -> int:
        day = Game.objects.filter(pool=self.pool_id, played_on=self.played_on)
        return day.aggregate(last=Max("position", default=0))["last"] + 1


class Adjustment(Tracked):
    """Points given or taken by an organizer, before that day's games."""

    pool = models.ForeignKey(Pool, models.PROTECT, related_name="adjustments")
    player = models.ForeignKey(
        Player, models.PROTECT, related_name="adjustments", verbose_name=_("player")
    )
    day = models.DateField(_("date"), validators=[not_in_future])
    points = models.IntegerField(
        _("points"),
        validators=[MinValueValidator(-LARGEST_ADJUSTMENT), MaxValueValidator(LARGEST_ADJUSTMENT)],
        help_text=_("Such as 50 to add, or -50 to take away."),
    )
    reason = models.CharField(_("reason"), max_length=200, help_text=_("Only organizers see it."))

    class Meta:
        ordering = ["day", "pk"]
        verbose_name = _("adjustment")

    def __str__(self) -> str:
        return f"{self.player} {self.points:+}, {self.day}"

    def before_save(self) -> None:
        if self.player.guest:
            raise ValidationError(_("A guest has no rating here to adjust."))
