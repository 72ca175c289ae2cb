"""One tournament read whole, in a few queries. Pages and services start from it."""

from collections.abc import Collection
from functools import cached_property

from django.db.models import Q, QuerySet
from django.utils import timezone

from games import changelog
from players import names
from players.viewer import Viewer
from pools.systems.base import State
from pools.systems.words import Words, say

from .models import Board, Bye, Entry, KeptApart, Round, Tournament


class Wallchart:
    """A snapshot: after changing the tournament, get a new one from `format.chart_of`."""

    def __init__(self, tournament: Tournament) -> None:
        self.tournament = tournament
        self.pool = tournament.pool
        # Read from the top down, so that whatever a later query finds has its parent here.
        self.rounds = {round_.number: round_ for round_ in tournament.rounds.all()}
        self.entries = list(tournament.entries.select_related("player"))
        self.by_id = {entry.pk: entry for entry in self.entries}
        self.byes = list(Bye.objects.filter(entry__in=self.by_id))
        for bye in self.byes:
            bye.entry = self.by_id[bye.entry_id]
        self._number()
        self._boards_by_round: dict[int, list[Board]] = {}
        self.by_number = {entry.number: entry for entry in self.entries}

    @cached_property
    def boards(self) -> list[Board]:
        """A season has thousands, so the other ways to a board read just those asked for."""
        return self._read_boards(Board.objects.all())

    @cached_property
    def by_player(self) -> dict[int, Entry]:
        return {entry.player_id: entry for entry in self.entries}

    @property
    def rounds_paired(self) -> int:
        return max(self.rounds, default=0)

    @property
    def current_round(self) -> Round | None:
        return self.rounds.get(self.rounds_paired)

    @cached_property
    def open_boards(self) -> list[Board]:
        return self._read_boards(Board.objects.open())

    @property
    def awaited_boards(self) -> list[Board]:
        """Those that hold up the next round, in a format that waits for results."""
        return [board for board in self.open_boards if not board.postponed]

    @property
    def active(self) -> list[Entry]:
        return [entry for entry in self.entries if not entry.withdrawn]

    def boards_in(self, round_number: int) -> list[Board]:
        if "boards" in vars(self):
            return [board for board in self.boards if board.round.number == round_number]
        if round_number not in self._boards_by_round:
            boards = Board.objects.filter(round__number=round_number)
            self._boards_by_round[round_number] = self._read_boards(boards)
        return list(self._boards_by_round[round_number])

    def boards_among(self, ids: Collection[int]) -> list[Board]:
        return self._read_boards(Board.objects.filter(pk__in=ids))

    def board(self, board_id: int) -> Board | None:
        return next(iter(self.boards_among([board_id])), None)

    def byes_in(self, round_number: int) -> list[Bye]:
        return [bye for bye in self.byes if bye.round == round_number]

    def boards_of(self, entry: Entry) -> list[Board]:
        return self._read_boards(Board.objects.filter(Q(white=entry) | Q(black=entry)))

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

    def rating_today(self, player_id: int) -> int | None:
        """None if the pool hides ratings, as starting numbers and tables would give them away."""
        return None if self.pool.hide_ratings else self.true_rating(player_id)

    def true_rating(self, player_id: int) -> int | None:
        state = self._states.get(player_id, State())
        return self.pool.system.shown_on(state, timezone.localdate())

    def log(self, what: Words) -> None:
        changelog.record(self.pool, say("{name}: {what}", name=self.tournament, what=what))

    @cached_property
    def _states(self) -> dict[int, State]:
        return {row.player_id: row.state for row in self.pool.standings.all()}

    def _read_boards(self, among: QuerySet[Board]) -> list[Board]:
        rounds = {round_.pk: round_ for round_ in self.rounds.values()}
        entered = {"white__in": self.by_id, "black__in": self.by_id}
        boards = list(among.filter(round__in=rounds, **entered).select_related("game"))
        for board in boards:
            board.round = rounds[board.round_id]
            board.white, board.black = self.by_id[board.white_id], self.by_id[board.black_id]
            if game := board.counted_game:
                game.pool = self.pool
        return boards

    def _number(self) -> None:
        if not self.rounds and not self.tournament.imported:
            self._seed()
        elif len({entry.number for entry in self.entries}) < len(self.entries):
            # Undoing a merge can bring back an entry whose number a late entry has since taken.
            self._number_in_order()

    def _seed(self) -> None:
        """Until play starts, numbers follow the pool's ratings. Pairing round 1 stores them."""
        for entry in self.entries:
            if entry.rating is None:
                entry.rating = self.rating_today(entry.player_id)
        # By the name that a visitor sees, or a private player's number would hint at theirs.
        name = Viewer().name
        self.entries.sort(
            key=lambda entry: (-(entry.rating or 0), names.sort_key(name(entry.player)))
        )
        self._number_in_order()

    def _number_in_order(self) -> None:
        for number, entry in enumerate(self.entries, 1):
            entry.number = number
