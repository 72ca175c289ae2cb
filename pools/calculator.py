"""What one more game would do to two players, worked by the system itself."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from django.utils.translation import gettext as _

from .charts import Chart, Line, Point, number_axis
from .public_steps import public_steps
from .share_axis import share_axis
from .systems.base import State, System
from .systems.periods import Played
from .systems.words import Step, Words, Working

CURVE_REACH = 800
CURVE_POINTS = 80


class Entrant(NamedTuple):
    name: str
    # Prepared for the day of the game.
    state: State
    # Whether the reader is kept from steps that could tell this player's age.
    veiled: bool = False


@dataclass(frozen=True)
class Effect:
    """What one result does to one player."""

    name: str
    before: int | None
    after: int | None
    steps: Sequence[Step]
    why_unrated: Words | None

    @property
    def points(self) -> int | None:
        if self.why_unrated or self.before is None or self.after is None:
            return None
        return self.after - self.before


@dataclass(frozen=True)
class Pairing:
    system: System
    first: Entrant
    second: Entrant
    day: date

    @property
    def expected(self) -> float:
        return self.system.expected(self.first.state, self.second.state)

    def standpoints(self) -> list[tuple[Entrant, int | None, float]]:
        """Each player, with their shown rating and expected score."""
        return [
            (self.first, self._shown(self.first.state), self.expected),
            (self.second, self._shown(self.second.state), 1 - self.expected),
        ]

    def effects(self, score: float) -> list[Effect]:
        """For each player, if the first scores this."""
        entrants = self.first, self.second
        before = {number: entrant.state for number, entrant in enumerate(entrants)}
        working: Working = {}
        after = before | self.system.rate([Played(self.day, 0, 0, 0, 1, score)], before, working)
        if self.first.veiled or self.second.veiled:
            working = {number: public_steps(steps) for number, steps in working.items()}
        return [
            Effect(
                entrant.name,
                self._shown(before[number]),
                self._shown(after[number]),
                working.get(number, []),
                self.system.why_unrated(before[number], before[1 - number]),
            )
            for number, entrant in enumerate(entrants)
        ]

    def under(self, other: System) -> "Pairing | None":
        """Two regulars with the same ratings, under another system."""
        entrants = [
            Entrant(entrant.name, other.regular(rating))
            for entrant, rating, _expected in self.standpoints()
            if rating is not None
        ]
        return Pairing(other, entrants[0], entrants[1], self.day) if len(entrants) == 2 else None

    def curve(self) -> Chart | None:
        """The first player's expected score, were they rated anywhere near the second."""
        own, other = self.first.state, self.second.state
        if own.rating is None or other.rating is None:
            return None
        lead = own.rating - other.rating
        reach = max(CURVE_REACH, abs(lead))
        title = _("Points by which %(name)s is ahead") % {"name": self.first.name}
        leads = number_axis([-reach, reach], title=title)
        gaps = [
            leads.low + (leads.high - leads.low) * n / CURVE_POINTS for n in range(CURVE_POINTS + 1)
        ]
        curve = [
            Point(gap, self.system.expected(own._replace(rating=other.rating + gap), other))
            for gap in sorted([*gaps, lead])
        ]
        here = Point(lead, self.expected, f"{self.first.name}: {self.expected:.0%}")
        marker = [Point(leads.low, self.expected), here, Point(lead, 0)]
        return Chart(
            _("Expected score by the gap between the ratings"),
            leads,
            share_axis(_("Expected score")),
            [Line(curve), Line(marker, "series-2 dashed marker")],
        )

    def _shown(self, state: State) -> int | None:
        return None if state.rating is None else self.system.shown(state.rating)
