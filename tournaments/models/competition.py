"""Who entered and who was paired. Results are not kept here: they are the pool's games."""

from datetime import date
from typing import Any

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models import Case, Exists, F, OuterRef, Q, When
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games import scores
from games.models import Event, Game
from games.results import Result, mirrored
from games.scoring import result_choices
from players.models import Player
from pools.dates import plausible
from pools.models import RATING_RANGE, Pool
from tournaments.arbiter.crosstable import Colour, Outcome

MOST_ROUNDS = 40
# As a game's round, it keeps the game off every board and out of every table.
SIDE_GAME = "side game"


# By whether White and Black have left.
_FORFEITS: dict[tuple[bool, ...], str] = {
    (False, True): Result.WHITE_FORFEIT_WIN,
    (True, False): Result.BLACK_FORFEIT_WIN,
    (True, True): Result.DOUBLE_FORFEIT,
}
# The classes of `formats`, by key. They are built on these models, so that package fills it in.
FORMATS: dict[str, Any] = {}


def format_choices() -> list[tuple[str, str]]:
    return [(key, format_.title) for key, format_ in FORMATS.items()]


def formats_with(trait: str) -> list[str]:
    """Their keys, for a query."""
    return [key for key, format_ in FORMATS.items() if getattr(format_, trait)]


class TournamentQuerySet(models.QuerySet["Tournament"]):
    def competitions(self) -> "TournamentQuerySet":
        return self.filter(kind__in=formats_with("is_competition"))

    def running(self) -> "TournamentQuerySet":
        """The competitions that are not over: `not Format.is_finished`, for a query."""
        rounds = Round.objects.filter(tournament=OuterRef("pk"))
        last = rounds.filter(number__gte=OuterRef("planned_rounds"))
        fixed = [key for key, format_ in FORMATS.items() if "planned_rounds" in format_.settings]
        return self.competitions().filter(
            Q(kind__in=formats_with("open_ended"))
            | Q(~Exists(last), kind__in=fixed)
            | ~Exists(rounds)
            | Exists(Board.objects.open().filter(round__tournament=OuterRef("pk"))),
            finished=False,
        )


class Tournament(models.Model):
    pool = models.ForeignKey(Pool, models.CASCADE, related_name="tournaments")
    event = models.ForeignKey(Event, models.SET_NULL, null=True, related_name="tournaments")
    name = models.CharField(_("name"), max_length=200)
    # Each group of a competition is a tournament. They share a name, and the first one's id.
    group = models.CharField(_("group"), max_length=40, blank=True)
    family = models.BigIntegerField(null=True)
    kind = models.CharField(_("format"), max_length=20, choices=format_choices, default="swiss")
    starts_on = models.DateField(_("first day"), default=timezone.localdate, validators=[plausible])
    planned_rounds = models.PositiveSmallIntegerField(
        _("rounds"), default=5, validators=[MinValueValidator(1), MaxValueValidator(MOST_ROUNDS)]
    )
    first_colour = models.CharField(
        max_length=1, choices=[(c.value, c.name.lower()) for c in Colour], default="w"
    )
    # Empty for the format's usual order.
    chosen_tie_breaks = models.JSONField(default=list)
    # Upper limits: [1400, 1800] makes the lists "under 1400" and "under 1800".
    rating_bands = models.JSONField(default=list)
    age_groups = models.JSONField(default=list)
    imported = models.BooleanField(default=False)
    # An organizer has said so, whatever is left to play.
    finished = models.BooleanField(default=False)
    # Those of its format's settings that have no column.
    settings = models.JSONField(default=dict)

    objects = TournamentQuerySet.as_manager()

    class Meta:
        ordering = ["-starts_on", "-pk"]
        verbose_name = _("tournament")

    def __str__(self) -> str:
        return f"{self.name}, {self.group}" if self.group else self.name

    def get_absolute_url(self) -> str:
        return reverse("tournament", args=[self.pool.slug, self.pk])

    @property
    def format(self) -> Any:
        return FORMATS[self.kind]

    @property
    def last_round(self) -> int | None:
        """None in a format whose number of rounds is not set beforehand."""
        return self.planned_rounds if "planned_rounds" in self.format.settings else None

    def groups(self) -> list["Tournament"]:
        """Itself and the others of its competition, the top one first."""
        if self.family is None:
            return [self]
        return list(self.pool.tournaments.filter(family=self.family).order_by("pk"))

    def own_event(self) -> Event:
        """The event that its games belong to, made again if someone has deleted it."""
        if self.event is None:
            self.event = self.pool.events.create(name=str(self)[:200])
            self.save()
        return self.event


class Entry(models.Model):
    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="entries")
    player = models.ForeignKey(Player, models.CASCADE, related_name="entries")
    # Both are settled when the first round is paired, or on entry if the format says so.
    number = models.PositiveIntegerField(_("starting number"), default=0)
    rating = models.IntegerField(_("rating"), null=True, blank=True, validators=RATING_RANGE)
    withdrawn = models.BooleanField(_("withdrawn"), default=False)
    # Where people join in mid-season, the tables of earlier rounds do not have them.
    first_round = models.PositiveSmallIntegerField(default=1)

    class Meta:
        ordering = ["number", "pk"]
        verbose_name = _("entry")
        verbose_name_plural = _("entries")
        constraints = [models.UniqueConstraint(fields=["tournament", "player"], name="enters_once")]

    def __str__(self) -> str:
        return f"{self.player} in {self.tournament}"

    def get_absolute_url(self) -> str:
        return reverse("entry_card", args=[self.tournament.pool.slug, self.tournament_id, self.pk])


class KeptApart(models.Model):
    """Two players whom a Swiss must not pair, such as a parent and child."""

    first = models.ForeignKey(Entry, models.CASCADE, related_name="+")
    second = models.ForeignKey(Entry, models.CASCADE, related_name="+")

    class Meta:
        verbose_name = _("pair kept apart")
        verbose_name_plural = _("pairs kept apart")
        constraints = [models.UniqueConstraint(fields=["first", "second"], name="apart_once")]

    def __str__(self) -> str:
        return f"{self.first.player} and {self.second}"


class Round(models.Model):
    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="rounds")
    number = models.PositiveSmallIntegerField()
    day = models.DateField(_("date"), validators=[plausible])

    class Meta:
        ordering = ["number"]
        verbose_name = _("round")
        constraints = [models.UniqueConstraint(fields=["tournament", "number"], name="round_once")]

    def __str__(self) -> str:
        return str(self.tournament.format.name_of(self))

    def get_absolute_url(self) -> str:
        return reverse("round", args=[self.tournament.pool.slug, self.tournament_id, self.number])


BYES: dict[str, object] = {
    Outcome.ZERO_BYE.value: _("Zero-point bye"),
    Outcome.HALF_BYE.value: _("Half-point bye"),
    Outcome.FULL_BYE.value: _("Full-point bye"),
    Outcome.PAIRING_BYE.value: _("Bye"),
}


class Bye(models.Model):
    """A round without an opponent. One that was asked for can lie ahead of the pairing."""

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="byes")
    round = models.PositiveSmallIntegerField()
    outcome = models.CharField(max_length=1, choices=BYES.items())
    # Why they were away, in a format that pays for it.
    reason = models.SlugField(blank=True, allow_unicode=True, db_index=False)

    class Meta:
        ordering = ["round", "pk"]
        verbose_name = _("bye")
        constraints = [models.UniqueConstraint(fields=["entry", "round"], name="one_bye_a_round")]

    def __str__(self) -> str:
        return f"{self.entry}, round {self.round}"


class TieDecision(models.Model):
    """Who goes on from a cup tie that its games left level."""

    round = models.ForeignKey(Round, models.CASCADE, related_name="+")
    number = models.PositiveSmallIntegerField()
    winner = models.ForeignKey(Entry, models.CASCADE, related_name="+")
    loser = models.ForeignKey(Entry, models.CASCADE, related_name="+")
    by_lot = models.BooleanField(default=True)

    class Meta:
        verbose_name = _("decision of a tie")
        verbose_name_plural = _("decisions of ties")
        constraints = [models.UniqueConstraint(fields=["round", "number"], name="decided_once")]

    def __str__(self) -> str:
        return f"{self.round.tournament}: {self.round}, tie {self.number}"


class BoardQuerySet(models.QuerySet["Board"]):
    def open(self) -> "BoardQuerySet":
        """Those still to be played: `Board.is_open`, for a query."""
        pool = F("round__tournament__pool")
        no_game = Q(game=None) | Q(game__voided=True) | ~Q(game__pool=pool)
        someone_left = Q(white__withdrawn=True) | Q(black__withdrawn=True)
        forfeited = someone_left & Q(round__tournament__kind__in=formats_with("leavers_forfeit"))
        return self.filter(no_game, ratings_only=False).exclude(forfeited)

    def open_or_played(self, since: date) -> "BoardQuerySet":
        """Those that a change to the games from that day on can have reached."""
        return self.open() | self.filter(game__played_on__gte=since)

    def dated(self) -> Any:
        """With `played_on`: the day of its game, or else the one arranged for it, if any."""
        played_on = Case(
            When(game__voided=False, then="game__played_on"),
            When(round__tournament__kind__in=formats_with("any_order"), then="day"),
            default="round__day",
        )
        return self.annotate(played_on=played_on)

    def of(self, player: Player | int) -> "BoardQuerySet":
        return self.filter(Q(white__player=player) | Q(black__player=player))


class Board(models.Model):
    """A pairing. Its result is read from its game, which anyone may since have corrected."""

    round = models.ForeignKey(Round, models.CASCADE, related_name="boards")
    number = models.PositiveSmallIntegerField()
    white = models.ForeignKey(Entry, models.CASCADE, related_name="+")
    black = models.ForeignKey(Entry, models.CASCADE, related_name="+")
    game = models.OneToOneField(Game, models.SET_NULL, null=True, related_name="board")
    postponed = models.BooleanField(default=False)
    # The club night that it is played on, in a format whose rounds have no day.
    day = models.DateField(null=True)
    # The result that later pairings or prizes relied on, with the sides as they were paired.
    # A game that now says otherwise is noted on the crosstable.
    earlier_result = models.CharField(max_length=3, blank=True, choices=result_choices)
    # The standings keep `earlier_result`, whatever the game says.
    ratings_only = models.BooleanField(default=False)

    objects = BoardQuerySet.as_manager()

    class Meta:
        ordering = ["round__number", "number"]
        verbose_name = _("board")

    def __str__(self) -> str:
        place = _("%(round)s, board %(board)d") % {"round": self.round, "board": self.number}
        return f"{self.round.tournament}: {place}"

    @property
    def counted_game(self) -> Game | None:
        game = self.game
        counts = game and not game.voided and game.pool_id == self.round.tournament.pool_id
        return game if counts else None

    @property
    def is_reversed(self) -> bool:
        """Whether it was played with the colours the other way round."""
        game = self.counted_game
        return game is not None and (
            game.white_id == self.black.player_id or game.black_id == self.white.player_id
        )

    @property
    def sides(self) -> tuple[Entry, Entry]:
        """White and Black as they really sat. `result` goes by these."""
        return (self.black, self.white) if self.is_reversed else (self.white, self.black)

    @property
    def result(self) -> str:
        """What the standings count; empty while the game is still to be played."""
        if self.ratings_only:
            return self.turned(self.earlier_result)
        if game := self.counted_game:
            return game.result
        if self.round.tournament.format.leavers_forfeit:
            return _FORFEITS.get(tuple(entry.withdrawn for entry in self.sides), "")
        return ""

    @property
    def is_open(self) -> bool:
        return not self.result

    @property
    def version(self) -> str:
        """Differs whenever the board does. A form sends it back to prove that it is not stale."""
        version = self.game.version if self.game else 0
        return f"{self.white_id}.{self.black_id}.{self.game_id}.{version}.{self.ratings_only:d}"

    @property
    def score(self) -> str:
        """With the sides as paired. A correction for ratings only leaves it none."""
        score = game.score if (game := self.counted_game) and not self.ratings_only else ""
        return scores.turned(score) if score and self.is_reversed else score

    def turned(self, result: str) -> str:
        """Converts a result between the sides as paired and as played."""
        return mirrored(result) if self.is_reversed else result
