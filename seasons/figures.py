"""What each player did in a season, from the games played on its dates."""

from collections import defaultdict
from dataclasses import dataclass, field
from datetime import date, timedelta
from itertools import groupby
from typing import NamedTuple

from django.db.models import Q
from django.utils import timezone

from games import ledger
from games.history import Record
from games.models.derived import STATE_COLUMNS
from games.scoring import WHITE_SCORE
from players.models import Player
from pools.models import Pool
from pools.systems.base import State
from pools.systems.replay import LineKind

from .models import Season


class Rating(NamedTuple):
    shown: int
    provisional: bool


class OwnGame(NamedTuple):
    """A game from one player's side."""

    game: int
    day: date
    opponent: int
    score: float


class StoredLine(NamedTuple):
    """A stored line of a player's history."""

    day: date
    kind: int
    game: int | None
    before: float | None
    after: State


@dataclass
class Improvement:
    """A player's way from their first rating of the season that was not provisional."""

    start: int
    games: int = 0
    # What organizers gave or took since, which is nobody's improvement.
    adjusted: int = 0


@dataclass
class Campaign:
    """One player's season."""

    player: Player
    outcomes: list[OwnGame]
    # The leaderboard's, on the eve of the season and at the end of its last day.
    opening: Rating | None
    closing: Rating | None
    # Without a rating on the eve. Their opening is then the one that every newcomer is given.
    is_new: bool
    improvement: Improvement | None = None
    # By game, the rating that they took into it, unless it was provisional.
    established: dict[int, int] = field(default_factory=dict)

    @property
    def games(self) -> int:
        return len(self.outcomes)

    @property
    def record(self) -> Record:
        return Record.of_scores([outcome.score for outcome in self.outcomes])

    @property
    def change(self) -> int | None:
        return self.closing.shown - self.opening.shown if self.opening and self.closing else None

    @property
    def best_run(self) -> list[OwnGame]:
        """Their longest run of wins; the first, of several as long."""
        runs = groupby(self.outcomes, key=lambda outcome: outcome.score)
        return max((list(run) for score, run in runs if score == 1), key=len, default=[])


def campaigns(season: Season) -> list[Campaign]:
    """Of everyone with a rated game in the season so far, in order of player id."""
    pool = season.pool
    eve, last_day = season.starts_on - timedelta(days=1), min(season.ends_on, timezone.localdate())
    outcomes = _outcomes(season)
    if not outcomes:
        return []
    before, after = ledger.states_on(pool, eve), ledger.states_on(pool, last_day)
    lines = _lines(season)
    found = []
    for pk, player in sorted(Player.objects.in_bulk(outcomes).items()):
        # A game entered while this is being read may have brought its player with it.
        opening, closing = before.get(pk, State()), after.get(pk, State())
        campaign = Campaign(
            player,
            outcomes[pk],
            opening=_rating_on(pool, eve, opening),
            closing=_rating_on(pool, last_day, closing),
            is_new=opening.rating is None,
        )
        _follow(campaign, season, lines[pk])
        found.append(campaign)
    return found


def _rating_on(pool: Pool, day: date, state: State) -> Rating | None:
    system = pool.rulebook.on(day)
    return _rating(pool, day, system.prepare(state, day))


def _rating(pool: Pool, day: date, state: State) -> Rating | None:
    if state.rating is None:
        return None
    system = pool.rulebook.on(day)
    return Rating(system.shown(state.rating), system.is_provisional(state))


def _outcomes(season: Season) -> dict[int, list[OwnGame]]:
    games = season.pool.games.not_void().filter(
        played_on__range=(season.starts_on, season.ends_on), rated=True, result__in=WHITE_SCORE
    )
    outcomes = defaultdict(list)
    for game, day, white, black, result, guest in games.values_list(
        "pk", "played_on", "white", "black", "result", "guest"
    ):
        if white != guest:
            outcomes[white].append(OwnGame(game, day, black, WHITE_SCORE[result]))
        if black != guest:
            outcomes[black].append(OwnGame(game, day, white, 1 - WHITE_SCORE[result]))
    return outcomes


def _lines(season: Season) -> defaultdict[int, list[StoredLine]]:
    # A month or an event that runs past the season's end counts after it.
    by_the_end = Q(day__lte=season.ends_on) | Q(game__played_on__lte=season.ends_on)
    rows = season.pool.rating_changes.filter(by_the_end, day__gte=season.starts_on)
    lines = defaultdict(list)
    for player, day, kind, game, before, *state in rows.order_by("number").values_list(
        "player", "day", "kind", "game", "before", *STATE_COLUMNS
    ):
        lines[player].append(StoredLine(day, kind, game, before, State(*state)))
    return lines


def _follow(campaign: Campaign, season: Season, lines: list[StoredLine]) -> None:
    """Fill in what depends on when the player's rating stopped being provisional."""
    shown = season.pool.rulebook.first.shown
    in_season = {outcome.game for outcome in campaign.outcomes}
    rating = campaign.opening
    improvement = Improvement(rating.shown) if rating and not rating.provisional else None
    for line in lines:
        if line.game is not None and line.game in in_season:
            if improvement:
                improvement.games += 1
            if rating and not rating.provisional and line.before is not None:
                campaign.established[line.game] = shown(line.before)
        if line.kind == LineKind.UNRATED:
            continue
        rating = _rating(season.pool, line.day, line.after)
        if rating is None:
            continue
        if improvement and line.kind == LineKind.ADJUSTMENT and line.before is not None:
            improvement.adjusted += rating.shown - shown(line.before)
        if improvement is None and not rating.provisional and line.day <= season.ends_on:
            improvement = Improvement(rating.shown)
    campaign.improvement = improvement
