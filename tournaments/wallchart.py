"""One tournament read whole, in a fixed number of queries. Pages and services start from it."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property

from django.core.exceptions import ValidationError
from django.utils import timezone
from django.utils.translation import gettext as _

from games import changelog, ledger
from games.results import Result
from players import names
from players.viewer import Viewer
from pools.systems.base import State

from .arbiter.crosstable import ABSENT, Cell, Colour, Crosstable, Outcome
from .models import Board, Bye, Entry, KeptApart, Round, Tournament

# White's outcome and Black's.
_OUTCOMES: dict[str, str] = {
    "": "  ",
    Result.WHITE: "10",
    Result.DRAW: "==",
    Result.BLACK: "01",
    Result.WHITE_FORFEIT_WIN: "+-",
    Result.BLACK_FORFEIT_WIN: "-+",
    Result.DOUBLE_FORFEIT: "--",
}
_UNRATED = str.maketrans("1=0", "WDL")


class Wallchart:
    """A snapshot: after changing the tournament, make a new one."""

    def __init__(self, tournament: Tournament) -> None:
        self.tournament = tournament
        self.pool = tournament.pool
        # Read from the top down, so that whatever a later query finds has its parent here.
        self.rounds = {round_.number: round_ for round_ in tournament.rounds.all()}
        self.entries = list(tournament.entries.select_related("player"))
        self.by_id = {entry.pk: entry for entry in self.entries}
        self.boards = self._read_boards()
        self.byes = list(Bye.objects.filter(entry__in=self.by_id))
        for bye in self.byes:
            bye.entry = self.by_id[bye.entry_id]
        if not self.rounds and not tournament.imported:
            self._seed()
        elif len({entry.number for entry in self.entries}) < len(self.entries):
            # Undoing a merge can bring back an entry whose number a late entry has since taken.
            self._number_in_order()
        self.by_number = {entry.number: entry for entry in self.entries}

    @property
    def rounds_paired(self) -> int:
        return max(self.rounds, default=0)

    @property
    def current_round(self) -> Round | None:
        return self.rounds.get(self.rounds_paired)

    @cached_property
    def open_boards(self) -> list[Board]:
        return [board for board in self.boards if board.is_open]

    @property
    def awaited_boards(self) -> list[Board]:
        """Those that hold up the next round of a Swiss."""
        return [board for board in self.open_boards if not board.postponed]

    @property
    def has_rounds_to_pair(self) -> bool:
        if self.tournament.is_round_robin:
            return not self.rounds
        return self.tournament.is_night or self.rounds_paired < self.tournament.planned_rounds

    @property
    def is_finished(self) -> bool:
        return not self.has_rounds_to_pair and not self.open_boards

    @property
    def active(self) -> list[Entry]:
        return [entry for entry in self.entries if not entry.withdrawn]

    def boards_in(self, round_number: int) -> list[Board]:
        return [board for board in self.boards if board.round.number == round_number]

    def byes_in(self, round_number: int) -> list[Bye]:
        return [bye for bye in self.byes if bye.round == round_number]

    def boards_of(self, entry: Entry) -> list[Board]:
        return [board for board in self.boards if entry in board.sides]

    def unseated(self, round_number: int) -> list[Entry]:
        """Those still in the tournament who have no board in this round."""
        seated = {entry for board in self.boards_in(round_number) for entry in board.sides}
        return [entry for entry in self.active if entry not in seated]

    @cached_property
    def kept_apart(self) -> list[KeptApart]:
        pairs = list(KeptApart.objects.filter(first__in=self.by_id, second__in=self.by_id))
        for pair in pairs:
            pair.first, pair.second = self.by_id[pair.first_id], self.by_id[pair.second_id]
        return pairs

    @cached_property
    def crosstable(self) -> Crosstable:
        rows = {entry.number: [ABSENT] * self.rounds_paired for entry in self.entries}
        for bye in self.byes:
            if bye.round <= self.rounds_paired:
                rows[bye.entry.number][bye.round - 1] = Cell(Outcome(bye.outcome))
        for board in self.boards:
            white, black = (entry.number for entry in board.sides)
            codes, game = _OUTCOMES[board.result], board.counted_game
            if game and not game.rated:
                codes = codes.translate(_UNRATED)
            rows[white][board.round.number - 1] = Cell(Outcome(codes[0]), black, Colour.WHITE)
            rows[black][board.round.number - 1] = Cell(Outcome(codes[1]), white, Colour.BLACK)
        return Crosstable(rows, self.tournament.is_round_robin)

    def rating_today(self, player_id: int) -> int | None:
        state = self._states.get(player_id, State())
        return self.pool.system.shown_on(state, timezone.localdate())

    def log(self, what: str) -> None:
        changelog.record(self.pool, f"{self.tournament.name}: {what}")

    @cached_property
    def _states(self) -> dict[int, State]:
        return {row.player_id: row.state for row in self.pool.standings.all()}

    def _read_boards(self) -> list[Board]:
        rounds = {round_.pk: round_ for round_ in self.rounds.values()}
        entered = {"white__in": self.by_id, "black__in": self.by_id}
        boards = list(Board.objects.filter(round__in=rounds, **entered).select_related("game"))
        for board in boards:
            board.round = rounds[board.round_id]
            board.white, board.black = self.by_id[board.white_id], self.by_id[board.black_id]
            if game := board.counted_game:
                game.pool = self.pool
        return boards

    def _seed(self) -> None:
        """Until play starts, numbers follow the pool's ratings. Pairing round 1 stores them."""
        for entry in self.entries:
            if entry.rating is None:
                entry.rating = self.rating_today(entry.player_id)
        # By the name that a visitor sees, or a private player's number would hint at theirs.
        name = Viewer().name
        self.entries.sort(key=lambda entry: (-(entry.rating or 0), names.fold(name(entry.player))))
        self._number_in_order()

    def _number_in_order(self) -> None:
        for number, entry in enumerate(self.entries, 1):
            entry.number = number


@contextmanager
def changing(tournament: Tournament) -> Iterator[Wallchart]:
    """The tournament as it stands once the write lock is held.

    Without the lock, two organizers could both find a board empty, or both pair round 3.
    """
    with ledger.batch(tournament.pool):
        current = tournament.pool.tournaments.filter(pk=tournament.pk).first()
        if current is None:
            raise ValidationError(_("Someone has deleted this tournament."))
        yield Wallchart(current)
