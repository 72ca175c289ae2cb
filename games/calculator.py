"""What one more game today would do to two players, by the replay that would rate it."""

import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from typing import NamedTuple, Self

from django.utils.translation import gettext as _

from players.models import Player
from players.viewer import Viewer
from pools.charts import Chart, Point, Series, number_axis, share_axis
from pools.effect import Effect, public_steps
from pools.models import Pool
from pools.systems.base import State, System
from pools.systems.periods import Played
from pools.systems.replay import Rulebook, prepared
from pools.systems.words import Working

from . import ledger

CURVE_REACH = 800
CURVE_POINTS = 80


class Contestant(NamedTuple):
    name: str
    # A member's id; a typed rating has a negative one.
    id: int
    # On today's leaderboard, or as typed.
    rating: float | None


@dataclass(frozen=True)
class Pairing:
    first: Contestant
    second: Contestant
    # One period, which ends with their game.
    stretch: ledger.Stretch
    # Of the opponents, where the two have other games in the period.
    names: Mapping[int, str]
    # Whether the reader is kept from steps that could tell an age.
    veiled: bool = False
    ages_left_out: bool = False

    @classmethod
    def in_pool(
        cls, pool: Pool, viewer: Viewer, sides: Sequence[Contestant], day: date, event: int | None
    ) -> Self:
        first, second = sides
        stretch = ledger.period_with(pool, _game(first, second, day, event))
        system, states = pool.rulebook.on(day), dict(stretch.states)
        states |= {side.id: system.regular(side.rating or 0) for side in sides if side.id < 0}
        before = prepared(system, stretch.periods[0], states)
        met = {
            (own, other)
            for game in _rated(stretch.periods[0][:-1])
            for own, other in ((game.white, game.black), (game.black, game.white))
            if own in (first.id, second.id) and not system.why_unrated(before[own], before[other])
        }
        opponents = Player.objects.in_bulk({other for _own, other in met})
        names = {pk: viewer.label(player) for pk, player in opponents.items()}
        if names:
            names |= {side.id: side.name for side in sides}
        veiled, ageless = not viewer.organizes(pool.pk), set()
        if veiled and "birth_year" in system.reads:
            # A change would tell an age, unless this period's public figures already depend on it.
            ageless = {side.id for side in sides if side.id > 0} - {own for own, _other in met}
            states |= {player: states[player]._replace(birth_year=None) for player in ageless}
        return cls(first, second, replace(stretch, states=states), names, veiled, bool(ageless))

    @property
    def game(self) -> Played:
        return self.stretch.periods[0][-1]

    @property
    def system(self) -> System:
        return self.stretch.rulebook.on(self.game.day)

    @property
    def has_waiting_adjustment(self) -> bool:
        sides = self.first.id, self.second.id
        return any(adjustment.player in sides for adjustment in self.stretch.adjustments)

    @property
    def is_lopsided(self) -> bool:
        return sum(round(100 * share) for share in self.system.expectations(*self._starts())) != 100

    def standpoints(self) -> list[tuple[Contestant, int | None, float]]:
        """Each player, with the rating that the game is worked from and their expected score."""
        states = self._starts()
        expected = self.system.expectations(*states)
        return [
            (side, self._shown(states[n].rating), expected[n])
            for n, side in enumerate((self.first, self.second))
        ]

    def effects(self, score: float) -> list[Effect]:
        """For each player, if the first scores this."""
        system, game = self.system, self.game._replace(score=score)
        period = [*self.stretch.periods[0][:-1], game]
        after = replace(self.stretch, periods=[period]).final_states()
        before = prepared(system, period, self.stretch.states)
        working: Working = {}
        system.rate(_rated(period), before, working)

        def effect(own: Contestant, other: Contestant) -> Effect:
            why_unrated = system.why_unrated(before[own.id], before[other.id])
            steps = [] if why_unrated else working.get(own.id, [])
            return Effect(
                own.name,
                self._shown(own.rating),
                system.shown_on(after[own.id], game.day),
                [
                    (step, self.names.get(step.opponent or 0, ""))
                    for step in (public_steps(steps) if self.veiled else steps)
                ],
                why_unrated,
            )

        return [effect(self.first, self.second), effect(self.second, self.first)]

    def under(self, other: System) -> "Pairing | None":
        """Two regulars with the same ratings, under another system."""
        first, second = (side._replace(rating=shown) for side, shown, _E in self.standpoints())
        if first.rating is None or second.rating is None:
            return None
        states = {first.id: other.regular(first.rating), second.id: other.regular(second.rating)}
        return Pairing(
            first, second, ledger.Stretch(Rulebook(other), [[self.game]], [], states), {}
        )

    def curve(self) -> Chart | None:
        """The first player's expected score, were they rated anywhere near the second."""
        own, other = self._starts()
        if own.rating is None or other.rating is None:
            return None
        theirs, lead = other.rating, own.rating - other.rating

        def expected(gap: float) -> float:
            return self.system.expectations(own._replace(rating=theirs + gap), other)[0]

        reach = max(CURVE_REACH, abs(lead))
        title = _("Points by which %(name)s is ahead") % {"name": self.first.name}
        leads = number_axis([-reach, reach], title=title)
        gaps = [
            leads.low + (leads.high - leads.low) * n / CURVE_POINTS for n in range(CURVE_POINTS + 1)
        ]
        curve = [Point(gap, expected(gap)) for gap in sorted([*gaps, lead])]
        here = Point(lead, expected(lead), f"{self.first.name}: {expected(lead):.0%}")
        marker = [Point(leads.low, here.y), here, Point(lead, 0)]
        return Chart(
            _("Expected score by the gap between the ratings"),
            leads,
            share_axis(_("Expected score")),
            [Series(curve), Series(marker, "series-2 dashed marker")],
        )

    def _starts(self) -> tuple[State, State]:
        states = prepared(self.system, [self.game], self.stretch.states)
        return states[self.first.id], states[self.second.id]

    def _shown(self, rating: float | None) -> int | None:
        return None if rating is None else self.system.shown(rating)


def _game(first: Contestant, second: Contestant, day: date, event: int | None) -> Played:
    """After all the day's others. Any score will do until `effects` gives it one."""
    return Played(day, sys.maxsize, 0, first.id, second.id, 1, event)


def _rated(games: Sequence[Played]) -> list[Played]:
    return [game for game in games if game.score is not None]
