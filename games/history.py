"""One player's story in one pool, and the figures drawn from it."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from itertools import groupby
from typing import Any

from django.db.models import FloatField, OuterRef, Q, Subquery
from django.db.models.functions import Coalesce

from players.models import Player
from pools.models import Pool
from pools.systems.base import round_half_away
from pools.systems.replay import Line, LineKind

from . import ledger
from .changes import Change
from .models import RatingChange
from .scoring import WHITE_SCORE, OutcomeWord, outcome_of

RECENT_GAMES = 5


@dataclass
class HistoryLine:
    """A line of a history: a game, an adjustment, or points lost to idleness."""

    number: int
    # The date of the game, and the day on which its period counted.
    day: date
    counted_on: date
    change: Change
    deviation: float | None
    game_id: int | None
    result: str | None
    is_white: bool
    opponent: Player | None
    opponent_rating: int | None
    adjustment_id: int | None
    reason: str | None
    # Such as 11-7, with the first side's first.
    game_score: str | None = None

    @property
    def score(self) -> float | None:
        """The player's own, in a game that was played."""
        white = WHITE_SCORE.get(self.result or "")
        return white if white is None or self.is_white else 1 - white

    @property
    def outcome(self) -> OutcomeWord:
        """Only for a game."""
        return outcome_of(self.result or "", self.is_white)

    @property
    def counted(self) -> bool:
        return self.change.kind in (LineKind.RATED, LineKind.EARLIER_IN_PERIOD)


@dataclass(frozen=True)
class Record:
    wins: int
    draws: int
    losses: int

    @classmethod
    def of(cls, games: Iterable[HistoryLine]) -> "Record":
        return cls.of_scores([game.score for game in games])

    @classmethod
    def of_scores(cls, scores: Sequence[float | None]) -> "Record":
        return cls(scores.count(1), scores.count(0.5), scores.count(0))

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses

    @property
    def percent(self) -> int | None:
        points = self.wins + self.draws / 2
        return round_half_away(100 * points / self.games) if self.games else None

    def __str__(self) -> str:
        return f"{self.wins}–{self.draws}–{self.losses}"

    @property
    def without_draws(self) -> str:
        return f"{self.wins}–{self.losses}"


@dataclass(frozen=True)
class Performance:
    """The opponents' average, plus 400 for each win less 400 for each loss, averaged."""

    average: int
    record: Record

    @property
    def rating(self) -> int:
        record = self.record
        return round_half_away(self.average + 400 * (record.wins - record.losses) / record.games)


@dataclass(frozen=True)
class Peak:
    rating: int
    # None where it is the rating that they started with.
    day: date | None


class History:
    """Its figures are over rated games, as the leaderboard's are."""

    def __init__(self, pool: Pool, player: Player, as_of: date | None = None) -> None:
        self.entries = _entries(pool, player, as_of)
        self.games = [entry for entry in self.entries if entry.counted]

    @cached_property
    def all_games(self) -> list[HistoryLine]:
        """Rated or not, by date."""
        return sorted((entry for entry in self.entries if entry.game_id), key=lambda game: game.day)

    @property
    def recent(self) -> list[HistoryLine]:
        """The latest first."""
        return self.all_games[-RECENT_GAMES:][::-1]

    @cached_property
    def form(self) -> list[HistoryLine]:
        """The last few that were played, the latest last."""
        return [game for game in self.all_games if game.score is not None][-RECENT_GAMES:]

    @cached_property
    def record(self) -> Record:
        return Record.of(self.games)

    @property
    def record_as_white(self) -> Record:
        return Record.of(game for game in self.games if game.is_white)

    @property
    def record_as_black(self) -> Record:
        return Record.of(game for game in self.games if not game.is_white)

    @cached_property
    def peak(self) -> Peak | None:
        """Their highest rating in this pool, and when they first reached it."""
        moves = [entry for entry in self.entries if entry.change.moved]
        ratings: list[tuple[int | None, date | None]]
        ratings = [(entry.change.before, None) for entry in moves[:1]]
        ratings += [(entry.change.after, entry.day) for entry in moves]
        peaks = (Peak(rating, day) for rating, day in ratings if rating is not None)
        return max(peaks, key=lambda peak: peak.rating, default=None)

    @property
    def current_streak(self) -> tuple[float | None, int]:
        """The latest score, and how many games running it has been that."""
        return self._runs[-1] if self._runs else (None, 0)

    @property
    def longest_winning_streak(self) -> int:
        return max((length for score, length in self._runs if score == 1), default=0)

    @property
    def best_wins(self) -> list[HistoryLine]:
        wins = [game for game in self.games if game.score == 1 and game.opponent_rating is not None]
        return sorted(wins, key=lambda game: -(game.opponent_rating or 0))[:3]

    @cached_property
    def performance(self) -> Performance | None:
        games = [game for game in self.games if game.opponent_rating is not None]
        if not games:
            return None
        average = math.fsum(game.opponent_rating or 0 for game in games) / len(games)
        return Performance(round_half_away(average), Record.of(games))

    @cached_property
    def head_to_head(self) -> list[tuple[Player, Record]]:
        """Most often met first."""
        games: defaultdict[Player, list[HistoryLine]] = defaultdict(list)
        for game in self.games:
            if game.opponent:
                games[game.opponent].append(game)
        most_met = sorted(games, key=lambda opponent: -len(games[opponent]))
        return [(opponent, Record.of(games[opponent])) for opponent in most_met]

    @cached_property
    def _runs(self) -> list[tuple[float | None, int]]:
        scores = (game.score for game in sorted(self.games, key=lambda game: game.day))
        return [(score, len(list(run))) for score, run in groupby(scores)]


def _entries(pool: Pool, player: Player, as_of: date | None) -> list[HistoryLine]:
    other_side = RatingChange.objects.filter(~Q(player=player), game=OuterRef("game"))
    opponents_rating = Coalesce(
        Subquery(other_side.values("before")), "game__guest_rating", output_field=FloatField()
    )
    rows = list(
        pool.rating_changes.filter(player=player)
        .annotate(opponent_rating=opponents_rating)
        .order_by("number")
        .values_list(
            *("number", "day", "kind", "before", "rating", "deviation", "opponent_rating"),
            *("game", "game__played_on", "game__result", "game__white", "game__black"),
            *("game__score", "adjustment", "adjustment__reason"),
            named=True,
        )
    )
    if as_of:
        rows = _as_they_stood(rows, player, *ledger.lines_on(pool, as_of))
    players = Player.objects.in_bulk(
        {side for row in rows if row.game for side in (row.game__white, row.game__black)}
    )
    system = pool.rulebook.first
    return [
        HistoryLine(
            number=row.number,
            day=row.game__played_on or row.day,
            counted_on=row.day,
            change=Change.shown_by(system, row.kind, row.before, row.rating),
            deviation=row.deviation,
            game_id=row.game,
            result=row.game__result,
            game_score=row.game__score,
            is_white=row.game__white == player.pk,
            opponent=players.get(
                row.game__black if row.game__white == player.pk else row.game__white
            ),
            opponent_rating=None
            if row.opponent_rating is None
            else system.shown(row.opponent_rating),
            adjustment_id=row.adjustment,
            reason=row.adjustment__reason,
        )
        for row in rows
    ]


def _as_they_stood(rows: list[Any], player: Player, since: date, lines: list[Line]) -> list[Any]:
    """The stored rows before `since`, and then these lines, each with its game's details."""
    by_cause = {(row.game, row.adjustment): row for row in rows}
    opponents = {game: before for who, _, _, game, _, _, before, _ in lines if who != player.pk}
    settled = [row for row in rows if row.day < since]
    own = (line for line in lines if line[0] == player.pk)
    return settled + [
        by_cause[game, adjustment]._replace(
            number=number,
            day=day,
            kind=kind,
            before=before,
            rating=state.rating,
            deviation=state.deviation,
            opponent_rating=opponents.get(game, by_cause[game, None].opponent_rating)
            if game
            else None,
        )
        for number, (_, day, kind, game, adjustment, _, before, state) in enumerate(
            own, len(settled) + 1
        )
    ]
