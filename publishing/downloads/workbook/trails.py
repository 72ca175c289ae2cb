"""Following each player down the sheet of games: where their latest figures are."""

from dataclasses import dataclass
from typing import NamedTuple

from pools.systems.base import State

from .rules import Edition


class Figures(NamedTuple):
    """A formula for each thing that a player carries into their next game."""

    rating: str
    games: str
    best: str
    last_played: str = "0"


@dataclass
class Trail:
    # Their row on the sheet of players, where an empty rating is a newcomer's.
    opening: Figures
    # As the site's own arithmetic has it, which gives each formula's stored value.
    state: State
    # The address of each step of their latest row, and the rules that it was under.
    latest: dict[str, str] | None = None
    rules: Edition | None = None
    adjusted: bool = False

    def carried(self, rules: Edition, prefix: str = "") -> Figures:
        """`prefix` is that of the sheet of games, for a formula on another sheet."""
        opening, start = self.opening, rules.name("start")
        if self.latest is None:
            return opening._replace(rating=f'IF({opening.rating}="",{start},{opening.rating})')
        at = {step: prefix + cell for step, cell in self.latest.items()}
        rating, games = at["after"], f"{at['games']}+{at['counts']}"
        if rules is not self.rules and not self.adjusted:
            # Until a game of theirs counts, a newcomer has the starting rating of the day.
            rating = f'IF(AND({opening.rating}="",{games}={opening.games}),{start},{rating})'
        return Figures(rating, games, at.get("best", ""), at.get("last_played", ""))
