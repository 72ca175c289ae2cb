"""The games that a comparison runs on. Nothing here writes to the pool."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Self

from django.core.cache import cache

from games import bulk
from games.ledger import inputs
from games.scoring import WHITE_SCORE
from pools.models import Pool
from pools.systems.base import State, System
from pools.systems.periods import Played

from .comparison import FEWEST_GAMES, Comparison, compare

KEPT_SECONDS = 24 * 60 * 60


@dataclass(frozen=True)
class Sample:
    own: System
    games: Sequence[Played]
    openings: Mapping[int, State]
    # Whether the pool has earlier games, which were left out.
    partial: bool

    @classmethod
    def of(cls, pool: Pool, most_games: int | None = None) -> Self:
        """The pool's latest rated games, or all of them."""
        rated = (
            pool.games.not_void().filter(rated=True, guest=None, result__in=WHITE_SCORE).reverse()
        )
        latest = inputs.as_played(rated if most_games is None else rated[: most_games + 1])
        games = latest[:most_games][::-1]
        players = sorted({player for game in games for player in (game.white, game.black)})
        openings = dict.fromkeys(players, State())
        for chunk in bulk.chunks(players):
            for player, state in inputs.openings(pool, chunk).items():
                # In a small pool, the figures would otherwise give away who is young.
                openings[player] = state._replace(birth_year=None)
        return cls(pool.system, games, openings, partial=len(latest) > len(games))

    def comparison(self) -> Comparison | None:
        if len(self.games) < FEWEST_GAMES:
            return None
        return compare(self.own, self.games, self.openings)

    def cached_comparison(self) -> Comparison | None:
        # Named by all that goes into it, so that it cannot be stale.
        digest = hashlib.sha256(repr(self).encode()).hexdigest()
        return cache.get_or_set(f"comparison:{digest}", self.comparison, KEPT_SECONDS)
