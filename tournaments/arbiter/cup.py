"""A knockout and its plate, replayed from the draw. Players are known by their number in it."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum, auto
from functools import cached_property
from typing import NamedTuple

from .crosstable import SCORES, Outcome

# A player, or NOBODY, or None while it waits for another tie.
Occupant = int | None
NOBODY = 0
# A round, and a tie's number in it. The plate's rounds are numbered on from the final.
Slot = tuple[int, int]


class Ending(StrEnum):
    GAMES = auto()
    BYE = auto()
    WALKOVER = auto()
    WITHDRAWAL = auto()
    DECISION = auto()


class TieGame(NamedTuple):
    white: int
    black: int
    outcomes: tuple[Outcome, Outcome]
    id: int | None = None

    def outcome_of(self, player: int) -> Outcome:
        return self.outcomes[player == self.black]


@dataclass(frozen=True)
class Tie:
    round: int
    number: int
    seats: tuple[Occupant, Occupant]
    # Those that count, which ends with the one that decided it.
    games: Sequence[TieGame] = ()
    winner: Occupant = None
    ending: Ending | None = None

    @property
    def slot(self) -> Slot:
        return self.round, self.number

    @property
    def players(self) -> list[int]:
        return [seat for seat in self.seats if seat]

    @property
    def is_open(self) -> bool:
        return len(self.players) == 2 and self.winner is None

    @property
    def takes_a_decision(self) -> bool:
        return self.is_open or self.ending is Ending.DECISION

    @property
    def was_played(self) -> bool:
        return any(game.outcomes[0].is_played for game in self.games)

    def score_of(self, player: int) -> float:
        return _score(self.games, player)


def rounds_for(players: int) -> int:
    return (players - 1).bit_length()


def seeding(rounds: int) -> list[int]:
    """From the top of the sheet down, so that the best seeds meet last."""
    seeds = [1]
    for _doubling in range(rounds):
        seeds = [each for seed in seeds for each in (seed, 2 * len(seeds) + 1 - seed)]
    return seeds


def stage_of(round_number: int, depth: int) -> int:
    """The plate's first round goes with the cup's second."""
    return round_number if round_number <= depth else round_number - depth + 1


@dataclass(frozen=True)
class Bracket:
    """Games and decisions count only in a tie whose two players they name."""

    # The rounds up to the final.
    depth: int
    players: Collection[int]
    games: Mapping[Slot, Sequence[TieGame]] = field(default_factory=dict)
    # The winner and the loser of ties that the games left level.
    decisions: Mapping[Slot, tuple[int, int]] = field(default_factory=dict)
    withdrawn: Collection[int] = ()
    has_plate: bool = False
    games_in_a_replay: int = 1
    # The last stage that counts.
    until: int | None = None

    @cached_property
    def main(self) -> list[list[Tie]]:
        seeds = seeding(self.depth)
        return self._knock_out([seed if seed in self.players else NOBODY for seed in seeds], 1)

    @cached_property
    def plate(self) -> list[list[Tie]]:
        if not (self.has_plate and self.main):
            return []
        seats = [self._first_loser(at) for at in range(len(self.main[0]))]
        gone = {seat for seat in seats if self._has_left(seat, self.depth, 2 * self.depth)}
        return self._knock_out([NOBODY if s in gone else s for s in seats], self.depth + 1)

    @cached_property
    def ties(self) -> dict[Slot, Tie]:
        return {tie.slot: tie for round_ in self.main + self.plate for tie in round_}

    @property
    def champion(self) -> Occupant:
        return self.main[-1][0].winner if self.main else None

    @property
    def plate_winner(self) -> Occupant:
        return self.plate[-1][0].winner if self.plate else None

    def ties_of(self, player: int) -> list[Tie]:
        return [tie for tie in self.ties.values() if player in tie.seats]

    def tie_between(self, players: Collection[int | None]) -> Tie | None:
        """No two meet twice: whoever wins a game stays out of the plate."""
        pair = set(players)
        return next((t for t in self.ties.values() if all(t.seats) and set(t.seats) == pair), None)

    def stranded(self) -> Iterator[tuple[Slot, list[int]]]:
        """Each result of players who are not in its tie, with those players. The latest first."""
        for slot, pair in sorted(self._results, reverse=True):
            seats = self.ties[slot].seats if slot in self.ties else ()
            if unseated := [player for player in pair if player not in seats]:
                yield slot, unseated

    @cached_property
    def _results(self) -> list[tuple[Slot, tuple[int, int]]]:
        played = [(slot, (g.white, g.black)) for slot, games in self.games.items() for g in games]
        return [*played, *self.decisions.items()]

    def _knock_out(self, seats: list[Occupant], first_round: int) -> list[list[Tie]]:
        rounds: list[list[Tie]] = []
        while len(seats) > 1:
            pairs = enumerate(zip(seats[::2], seats[1::2], strict=True), 1)
            rounds.append([self._tie((first_round + len(rounds), at), pair) for at, pair in pairs])
            seats = [tie.winner for tie in rounds[-1]]
        return rounds

    def _tie(self, slot: Slot, seats: tuple[Occupant, Occupant]) -> Tie:
        is_ahead = self.until is not None and stage_of(slot[0], self.depth) > self.until
        if None in seats or is_ahead:
            return Tie(*slot, seats)
        players, games = [seat for seat in seats if seat], []
        for game in self.games.get(slot, ()):
            if {game.white, game.black} != set(seats):
                continue
            games.append(game)
            if game.outcomes[0].is_forfeit:
                came = (each for each in players if game.outcome_of(each) is Outcome.FORFEIT_WIN)
                return Tie(*slot, seats, games, next(came, NOBODY), Ending.WALKOVER)
            lead = _score(games, players[0]) - _score(games, players[1])
            if lead and (len(games) - 1) % self.games_in_a_replay == 0:
                return Tie(*slot, seats, games, players[lead < 0], Ending.GAMES)
        if (decision := self.decisions.get(slot)) and set(decision) == set(seats):
            return Tie(*slot, seats, games, decision[0], Ending.DECISION)
        last = self.depth if slot[0] <= self.depth else 2 * self.depth
        staying = [player for player in players if not self._has_left(player, slot[0], last)]
        if len(staying) == 2:
            return Tie(*slot, seats, games)
        ending = Ending.BYE if NOBODY in seats else Ending.WITHDRAWAL
        return Tie(*slot, seats, games, staying[0] if staying else NOBODY, ending)

    def _has_left(self, player: Occupant, after: int, last: int) -> bool:
        """A result in a later round shows that they withdrew later than this."""
        return player in self.withdrawn and not any(
            after < slot[0] <= last and player in pair for slot, pair in self._results
        )

    def _first_loser(self, at: int) -> Occupant:
        """A first-round tie has one seat in the plate. Unplayed, it is kept for its winner."""
        hopefuls = self.main[0][at].players
        for steps, round_ in enumerate(self.main):
            tie = round_[at >> steps]
            if tie.winner is None:
                return None
            if tie.was_played or tie.ending is Ending.DECISION:
                was_beaten = tie.ending in (Ending.GAMES, Ending.DECISION)
                return next((p for p in hopefuls if was_beaten and p != tie.winner), NOBODY)
            if tie.winner not in hopefuls:
                break
            hopefuls = [tie.winner]
        return NOBODY


def _score(games: Sequence[TieGame], player: int) -> float:
    return sum(SCORES.get(game.outcome_of(player), 0) for game in games)
