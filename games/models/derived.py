"""What the ledger works out. Nothing else writes these rows."""

from typing import Any

from django.db import models

from players.models import Player
from pools.models import Pool
from pools.systems.base import State
from pools.systems.replay import LineKind

from .entered import Adjustment, Game

# The stored part of a State, in its order.
STATE_COLUMNS = State._fields[: State._fields.index("floor")]

# When something is deleted, the replay that follows clears these rows away: a cascade would
# hide from it whose ratings were affected.
LOOSE: dict[str, Any] = {"on_delete": models.DO_NOTHING, "db_constraint": False, "db_index": False}


class StoredState(models.Model):
    # How many lines of the player's history in this pool lead up to this state.
    number = models.IntegerField()
    rating = models.FloatField(null=True)
    games = models.IntegerField()
    wins = models.IntegerField()
    draws = models.IntegerField()
    losses = models.IntegerField()
    peak = models.FloatField(null=True)
    deviation = models.FloatField(null=True)
    volatility = models.FloatField(null=True)
    last_played = models.DateField(null=True)
    memo = models.TextField()

    class Meta:
        abstract = True

    @property
    def state(self) -> State:
        return State(*(getattr(self, column) for column in STATE_COLUMNS))


class RatingChange(StoredState):
    """One line of a player's history, with their state after it."""

    pool = models.ForeignKey(Pool, related_name="rating_changes", **LOOSE)
    player = models.ForeignKey(Player, related_name="rating_changes", **LOOSE)
    # The day on which its period counts, which may be after the game's own date.
    day = models.DateField()
    kind = models.SmallIntegerField(choices=[(kind.value, kind.name.lower()) for kind in LineKind])
    game = models.ForeignKey(Game, null=True, related_name="rating_changes", **LOOSE)
    adjustment = models.ForeignKey(Adjustment, null=True, related_name="+", **LOOSE)
    # The id of the period's first game.
    period = models.BigIntegerField(null=True)
    before = models.FloatField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "pool", "number"], name="history_order")
        ]
        indexes = [
            models.Index(fields=["pool", "day"], name="changes_by_day"),
            models.Index(fields=["game"], name="changes_by_game"),
        ]

    def __str__(self) -> str:
        return f"{self.player}, line {self.number}"


class Standing(StoredState):
    """Each member's latest state, so that a leaderboard is one indexed query."""

    pool = models.ForeignKey(Pool, related_name="standings", **LOOSE)
    player = models.ForeignKey(Player, related_name="standings", **LOOSE)
    # The rating as pages show it; ties in rank are ties in this.
    shown = models.IntegerField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "pool"], name="one_standing")]
        indexes = [models.Index(fields=["pool", "shown"], name="leaderboard_order")]

    def __str__(self) -> str:
        return f"{self.player} in {self.pool}"
