"""A team's matches against other clubs."""

from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from games.models import Game
from games.results import mirrored
from games.scoring import result_choices
from players.models import Player
from pools.dates import plausible

from .competition import Tournament


class Match(models.Model):
    """One of a team's matches against another club."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="matches")
    opponent = models.CharField(_("against"), max_length=80)
    day = models.DateField(_("date"), validators=[plausible], db_index=True)
    at_home = models.BooleanField(default=True)
    # The home team has White on the odd boards.
    turned = models.BooleanField(default=False)
    rated = models.BooleanField(default=False)

    class Meta:
        ordering = ["day", "pk"]
        verbose_name = _("match")
        verbose_name_plural = _("matches")

    def __str__(self) -> str:
        return (_("%s, at home") if self.at_home else _("%s, away")) % self.opponent

    def get_absolute_url(self) -> str:
        return reverse("match", args=[self.tournament.pool.slug, self.tournament_id, self.pk])

    def has_white(self, board: int) -> bool:
        return (self.at_home == self.turned) == bool(board % 2)


class MatchBoard(models.Model):
    """A line of a match card. Either seat may be empty, so it is no `Board`."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="boards")
    number = models.PositiveSmallIntegerField()
    # These three follow the game, while there is one.
    player = models.ForeignKey(Player, models.PROTECT, null=True, related_name="match_boards")
    guest = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+")
    guest_rating = models.IntegerField(null=True)
    game = models.OneToOneField(Game, models.SET_NULL, null=True, related_name="match_board")
    # A default with an empty seat, which makes no game.
    walkover = models.CharField(max_length=3, blank=True, choices=result_choices)

    class Meta:
        ordering = ["number"]
        verbose_name = _("board")
        constraints = [models.UniqueConstraint(fields=["match", "number"], name="on_a_card_once")]

    def __str__(self) -> str:
        return f"{self.match}: board {self.number}"

    @property
    def counted_game(self) -> Game | None:
        game = self.game
        counts = game and not game.voided and game.pool_id == self.match.tournament.pool_id
        return game if counts else None

    @property
    def has_white(self) -> bool:
        if game := self.counted_game:
            if game.guest_id:
                return game.guest_id == game.black_id
            return game.black_id != self.player_id and game.white_id != self.guest_id
        return self.match.has_white(self.number)

    @property
    def result(self) -> str:
        """With our side first, whatever its colour."""
        game = self.counted_game
        return self.turned(game.result) if game else self.walkover

    @property
    def is_blank(self) -> bool:
        return not (self.player_id or self.guest_id or self.result)

    @property
    def version(self) -> str:
        game = self.game.version if self.game else 0
        return f"{self.player_id}.{self.guest_id}.{self.guest_rating}.{self.walkover}.{game}"

    def turned(self, result: str) -> str:
        """Converts a result between our side first and White first."""
        return result if self.has_white else mirrored(result)
