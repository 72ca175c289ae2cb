import re

from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models import F, Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from games.models import Game
from players.models import Player
from pools.dates import plausible
from pools.models import Pool
from pools.templatetags.figures import signed

MOST_BANDS = 8
AwardKey = tuple[str, int, int, int]


def limits_in(text: str) -> list[int]:
    """Highest first, from "1400, 1800" or "U1400 U1800"."""
    return sorted({int(number) for number in re.findall("[0-9]+", text)}, reverse=True)


def readable_limits(text: str) -> None:
    limits = limits_in(text)
    if not limits or not all(100 <= limit <= 5000 for limit in limits):
        raise ValidationError(_("Give ratings from 100 to 5000, such as “1400, 1800”."))
    if len(limits) > MOST_BANDS:
        raise ValidationError(gettext("A season has at most %d bands.") % MOST_BANDS)


class Season(models.Model):
    """A named range of dates. It has no effect on ratings, which carry on through it."""

    pool = models.ForeignKey(Pool, models.CASCADE, related_name="seasons")
    name = models.CharField(_("name"), max_length=80)
    starts_on = models.DateField(_("first day"), validators=[plausible])
    ends_on = models.DateField(_("last day"), validators=[plausible])
    least_games = models.PositiveSmallIntegerField(
        _("games needed"),
        default=5,
        validators=[MinValueValidator(1), MaxValueValidator(1000)],
        help_text=_("To be highest rated, most improved or best in a band."),
    )
    bands = models.CharField(
        _("rating bands"),
        max_length=80,
        blank=True,
        validators=[readable_limits],
        help_text=_("“1400, 1800” gives an award under 1400 and another from 1400 to 1799."),
    )
    closed_on = models.DateField(_("closed on"), null=True, editable=False)
    # Whether later changes would give other awards, and no organizer has answered that yet.
    in_question = models.BooleanField(default=False, editable=False)
    # Games have changed since, and the site has yet to see whether the awards would.
    unchecked = models.BooleanField(default=False, editable=False)
    # A digest of the differences that an organizer has seen and let stand.
    let_stand = models.CharField(max_length=64, blank=True, editable=False)

    class Meta:
        ordering = ["-ends_on", "-starts_on", "-pk"]
        verbose_name = _("season")
        constraints = [
            models.CheckConstraint(
                condition=Q(ends_on__gte=F("starts_on")),
                name="season_ends_after_start",
                violation_error_message=_("The last day cannot come before the first."),
            )
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("season", args=[self.pool.slug, self.pk])

    @property
    def has_begun(self) -> bool:
        return self.starts_on <= timezone.localdate()

    @property
    def is_over(self) -> bool:
        return self.ends_on < timezone.localdate()

    @property
    def can_close(self) -> bool:
        """From its last day, which is when a club gives its prizes."""
        return self.closed_on is None and self.ends_on <= timezone.localdate()

    @property
    def band_ranges(self) -> list[tuple[int, int]]:
        """(from, under), highest first. The lowest is from 0."""
        limits = limits_in(self.bands)
        return list(zip([*limits[1:], 0], limits, strict=False))


class Award(models.Model):
    """One player's claim to one award. Only a closed season's winners are stored."""

    class Kind(models.TextChoices):
        HIGHEST = "highest", _("Highest rated")
        IMPROVED = "improved", _("Most improved")
        ACTIVE = "active", _("Most active")
        UPSET = "upset", _("Biggest upset")
        STREAK = "streak", _("Longest streak")
        BAND = "band", _("Best in a rating band")
        WINNER = "winner", _("Winner of a competition")

    WITHOUT_RATINGS = (Kind.WINNER, Kind.ACTIVE, Kind.STREAK)

    season = models.ForeignKey(Season, models.CASCADE, related_name="awards")
    kind = models.CharField(max_length=10, choices=Kind)
    band_from = models.PositiveSmallIntegerField(default=0)
    band_under = models.PositiveSmallIntegerField(default=0)
    # The id and the name of the competition that was won, which may since have been deleted.
    competition = models.BigIntegerField(default=0)
    competition_name = models.CharField(max_length=250, blank=True)
    player = models.ForeignKey(Player, models.CASCADE, related_name="awards")
    # What decides it: a rating, a gain, a gap between ratings or a number of games.
    value = models.IntegerField()
    # The arithmetic behind the value. It holds no names.
    figures = models.JSONField(default=dict)
    # The upset itself, and who lost it.
    game = models.ForeignKey(Game, models.SET_NULL, null=True, related_name="+")
    opponent = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")

    class Meta:
        ordering = ["pk"]
        verbose_name = _("award")

    def __str__(self) -> str:
        return f"{self.title}, {self.season}"

    @property
    def key(self) -> AwardKey:
        """Which of its season's awards it is. Joint winners have the same."""
        return self.kind, self.band_from, self.band_under, self.competition

    @property
    def goes_by_rating(self) -> bool:
        return self.kind not in self.WITHOUT_RATINGS

    @property
    def title(self) -> str:
        if self.kind != self.Kind.BAND:
            return self.competition_name or str(self.Kind(self.kind).label)
        if not self.band_from:
            return gettext("Best under %d") % self.band_under
        band = {"low": self.band_from, "high": self.band_under - 1}
        return gettext("Best from %(low)d to %(high)d") % band

    @property
    def headline(self) -> str:
        match self.kind:
            case self.Kind.WINNER:
                return gettext("Winner")
            case self.Kind.IMPROVED:
                return signed(self.value)
            case self.Kind.ACTIVE:
                return ngettext("%d game", "%d games", self.value) % self.value
            case self.Kind.UPSET:
                return ngettext("%d point", "%d points", self.value) % self.value
            case self.Kind.STREAK:
                return ngettext("%d win", "%d wins", self.value) % self.value
        return str(self.value)
