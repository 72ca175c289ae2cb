"""What the ledger and the pages ask of every rating system."""

import math
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, fields
from datetime import date
from inspect import get_annotations
from typing import Any, ClassVar, NamedTuple, Self

from .periods import Played, Unit
from .settings import Setting, SettingError
from .words import Section, Words, Working
from .words import say as _

# No setting keeps a player new for longer than this.
MOST_PROVISIONAL_GAMES = 200
# A hair over, since floats can miss an exact half: 33 × (0.5 − 1/11) gives 13.499999999999998.
HALF = 0.5 + 1e-11


def round_half_away(number: float) -> int:
    """As a spreadsheet's ROUND does; Python's `round` takes halves to the even neighbour."""
    return math.floor(number + HALF) if number >= 0 else -math.floor(HALF - number)


class State(NamedTuple):
    """All that is known of one player in one pool at one moment."""

    rating: float | None = None
    # Rated games, those from before the pool included.
    games: int = 0
    # Rated games in this pool.
    wins: int = 0
    draws: int = 0
    losses: int = 0
    peak: float | None = None
    deviation: float | None = None
    volatility: float | None = None
    last_played: date | None = None
    # Whatever else a system must remember, in a form of its own choosing.
    memo: str = ""
    # These two are given, not earned: the ledger does not store them with each change.
    floor: float | None = None
    birth_year: int | None = None


@dataclass(frozen=True)
class System(ABC):
    """A rating system with one pool's numbers, which are the dataclass's fields."""

    key: ClassVar[str]
    title: ClassVar[Words]
    # One line on the kind of club that it suits.
    suits: ClassVar[Words]
    # Which of peak, floor, deviation, volatility and birth_year it reads.
    reads: ClassVar[frozenset[str]] = frozenset()
    # Whether a result can move the others in its period, and not only the two who played.
    ripples: ClassVar[bool] = False

    @classmethod
    def declared(cls) -> dict[str, Setting]:
        """The settings in a form's order: the preset's own first, then those that it inherits."""
        settings = {field.name: field.metadata["setting"] for field in fields(cls)}
        names = (name for parent in cls.__mro__ for name in get_annotations(parent))
        return {name: settings[name] for name in names if name in settings}

    @classmethod
    def from_settings(cls, settings: Mapping[str, Any]) -> Self:
        declared = cls.declared()
        values = {}
        for key, value in settings.items():
            if key not in declared:
                known = ", ".join(declared)
                raise SettingError(_("No such setting; there are: {known}.", known=known), key)
            try:
                values[key] = declared[key].parse(value)
            except SettingError as error:
                raise SettingError(error.problem, key) from None
        system = cls(**values)
        system.check()
        return system

    def settings(self) -> dict[str, Any]:
        return asdict(self)

    def check(self) -> None:  # noqa: B027
        """Raise SettingError where settings contradict each other."""

    @property
    def unit(self) -> Unit:
        return Unit.GAME

    @property
    def decays(self) -> bool:
        """Whether idleness can lower a rating, and so change the order of a leaderboard."""
        return False

    @abstractmethod
    def prepare(self, state: State, day: date) -> State:
        """The player as they stand on `day`: a newcomer's starting values, or idleness applied.

        The result is shown and rated from, but never prepared again. It holds nothing that
        comes from a birth year.
        """

    @abstractmethod
    def rate(
        self, games: Sequence[Played], before: Mapping[int, State], working: Working | None = None
    ) -> dict[int, State]:
        """Rate one period's games, all of which have a score, from prepared states.

        Players for whom no game counted are left out. Given `working`, add each player's steps.
        """

    def why_unrated(self, own: State, opponent: State) -> Words | None:
        """The reason, if a game between these two does not count for the first."""
        return None

    @abstractmethod
    def adjust(self, state: State, points: int) -> State:
        """Apply an organizer's adjustment to a player who has a rating, within the floor."""

    @abstractmethod
    def expected(self, white: State, black: State) -> float:
        """The best forecast of White's score from prepared states, unrated players included."""

    def expectations(self, white: State, black: State) -> tuple[float, float]:
        """The expected score in each player's own arithmetic. They need not add up to 1."""
        expected = self.expected(white, black)
        return expected, 1 - expected

    @abstractmethod
    def is_provisional(self, state: State) -> bool: ...

    def regular(self, rating: float) -> State:
        """A prepared, established player of whom only the rating is known, for examples."""
        return State(rating, games=MOST_PROVISIONAL_GAMES, peak=rating)

    def shown(self, rating: float) -> int:
        return round_half_away(rating)

    def shown_on(self, state: State, day: date) -> int | None:
        """The rating that a stored state shows on `day`; None for someone unrated."""
        rating = self.prepare(state, day).rating
        return None if rating is None else self.shown(rating)

    @abstractmethod
    def explain(self, draws: bool = True) -> list[Section]:
        """The page "How ratings work", from these settings and whether games can be drawn."""
