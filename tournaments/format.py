"""What a format decides. Each is one subclass in `formats`, and nothing else asks which it is."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import fields
from datetime import date, timedelta
from functools import cached_property
from typing import Any, ClassVar

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from games import ledger
from games.models import Game
from games.results import Result
from games.scores import margin
from players.models import Player
from pools.languages import lowered

from .arbiter.crosstable import ABSENT, UNRATED, Cell, Colour, Crosstable, Outcome, Pair, Points
from .arbiter.nearest import Breach
from .arbiter.tiebreaks import SUMS, TieBreak
from .arbiter.trf_writer import Acceleration
from .models import BYES, Board, Entry, Round, Tournament
from .points_table import points_table
from .table import StandingsTable, TableLine, Text
from .wallchart import Wallchart
from .words import TIE_BREAKS, UNPLAYED

GLIMPSED = 3
WHITE_AND_BLACK: dict[str, tuple[Outcome, Outcome]] = {
    "": (Outcome.PENDING, Outcome.PENDING),
    Result.WHITE: (Outcome.WIN, Outcome.LOSS),
    Result.DRAW: (Outcome.DRAW, Outcome.DRAW),
    Result.BLACK: (Outcome.LOSS, Outcome.WIN),
    Result.WHITE_FORFEIT_WIN: (Outcome.FORFEIT_WIN, Outcome.FORFEIT_LOSS),
    Result.BLACK_FORFEIT_WIN: (Outcome.FORFEIT_LOSS, Outcome.FORFEIT_WIN),
    Result.DOUBLE_FORFEIT: (Outcome.FORFEIT_LOSS, Outcome.FORFEIT_LOSS),
}


class Format(Wallchart):
    """A tournament's wallchart, with its format's rules. By default: round by round, for points."""

    # Stored with each tournament.
    key: ClassVar[str]
    title: ClassVar[Text]
    suits: ClassVar[Text] = ""

    @classmethod
    def public_key(cls) -> str:
        """What commands and JSON call it."""
        return re.sub("(?<=.)(?=[A-Z])", "-", cls.__name__).lower()

    # Settings and limits

    # By the name of a column of Tournament, or else of a key in its `settings`.
    settings: ClassVar[dict[str, forms.Field]] = {}
    usual_tie_breaks: ClassVar[Sequence[TieBreak]] = ()
    most_players = 500
    # It has a name, settings and prizes, and is listed by them.
    is_competition = True
    # It goes on until an organizer says that it is finished.
    open_ended = False
    has_groups = True
    # A file can bring in its results so far.
    imports_results = True
    # It runs on from one season into the next, and each has its winner.
    spans_seasons = False
    # How long an unplayed board stays on its players' own pages.
    boards_lapse_after: timedelta | None = None

    def setting(self, name: str) -> Any:
        return self.tournament.settings.get(name, self.settings[name].initial)

    # Pairing

    # A `forms.pairing.PairingForm`, for the Pair button. Without one, Club night pairs it.
    pairing_form: ClassVar[Any] = None
    on_club_night = True
    # Its boards are all paired beforehand and played when it suits, not a round on a day.
    any_order = False
    # A round is paired from the points so far, so each board needs a result or a postponement.
    paired_by_points = True
    # Someone whose earlier board is still open is playing it now.
    rounds_overlap = False
    # Starting numbers and ratings are stored on entry, and not when the first round is paired.
    seeds_on_entry = False
    # Whoever comes to a club night that counts for it joins it.
    takes_all_comers = False
    # Players can ask for a bye, or be kept apart.
    takes_requests = False
    leavers_forfeit = False
    has_return_games = False
    # Its boards follow from a draw and the results, and each belongs to a tie.
    has_bracket = False
    # What the odd player out is given.
    rest = Outcome.PAIRING_BYE

    @property
    def has_rounds_to_pair(self) -> bool:
        last = self.tournament.last_round
        return not self.tournament.finished and (last is None or self.rounds_paired < last)

    @property
    def is_finished(self) -> bool:
        if self.tournament.finished or self.open_ended:
            return self.tournament.finished
        return not self.has_rounds_to_pair and not self.open_boards

    @property
    def awaits_results(self) -> bool:
        """Whether to offer importing them."""
        return self.is_competition and self.imports_results and not self.is_finished

    @property
    def reasons(self) -> dict[str, Text]:
        """Those for which it pays someone who is away."""
        return {}

    @property
    def bye_choices(self) -> dict[str, Text]:
        """What an organizer can record for a round without a board: outcomes, or reasons."""
        return BYES if self.takes_requests else self.reasons

    def pair(self, present: Sequence[Entry], method: str) -> list[Pair]:
        """By starting numbers, in the order of the boards. It must write nothing."""
        raise NotImplementedError

    @property
    def acceleration(self) -> Acceleration:
        return ()

    def may_meet(self, *players: int) -> bool:
        """Whether these two, by id, can arrange a game without an organizer."""
        return set(players) <= {entry.player_id for entry in self.active}

    def breaches(self) -> list[Breach]:
        """The rules that the latest round breaks, after any changes by hand."""
        return []

    def late_number(self, entries: Sequence[Entry], rating: int | None) -> int:
        """The starting number of someone who joins these, once play has begun."""
        return entries[-1].number + 1 if entries else 1

    def _number(self) -> None:
        if self.seeds_on_entry:
            self._number_in_order()
        else:
            super()._number()

    @classmethod
    def games_changed(cls, tournament: Tournament, since: date) -> None:
        """After any change to the pool's games from that day on, in a preview too. It may refuse.

        Only for a format that `follows_its_games`. Every entry waits for it, so read little.
        """

    def follow_changes(self) -> None:
        """After its settings, or who is in it, have changed. It may refuse."""

    def entries_merging(self, entry: Entry, spare: Entry) -> None:
        """Before `entry` takes over the boards of `spare`, and is saved."""

    def rates(self, board: Board) -> bool:
        """Whether this open board's game is rated, unless an organizer says otherwise."""
        return True

    def entered_late(self) -> None:
        """After someone has joined, once a round is paired."""

    def players_changed(self, left: Collection[Player]) -> list[Board]:
        """On the chart from before people came or left. Returns any boards that it has added."""
        return []

    def colours_changed(self, board: Board) -> None:
        """After a board was played the other way round."""

    def schedule_missing_games(self) -> None:
        """In a format that is `all_play_all`."""
        raise NotImplementedError

    def adopt_games(self, games: Iterable[Game]) -> None:
        """In a format that `has_bracket`."""
        raise NotImplementedError

    def file_imported(self, rounds: int) -> None:
        """After a TRF that plans this many rounds."""

    # The table

    # Tie-breaks and the crosstable follow FIDE's rules for a round robin.
    all_play_all = False
    # It is read from the games alone, so a correction of who played is followed too.
    follows_its_games = False
    # Every game of its event counts, on a board or not.
    takes_any_game = False

    @property
    def points(self) -> Points:
        given = self.tournament.settings
        return Points(**{key.name: given[key.name] for key in fields(Points) if key.name in given})

    @classmethod
    def can_break_ties_by(cls, tie_break: TieBreak) -> bool:
        return tie_break.suits_round_robin or not cls.all_play_all

    @property
    def tie_breaks(self) -> list[TieBreak]:
        chosen = map(TieBreak, self.tournament.chosen_tie_breaks)
        return list(filter(self.can_break_ties_by, chosen)) or list(self.usual_tie_breaks)

    @cached_property
    def crosstable(self) -> Crosstable:
        rows = {entry.number: [ABSENT] * self.rounds_paired for entry in self.entries}
        for bye in self.byes:
            if bye.round <= self.rounds_paired:
                rows[bye.entry.number][bye.round - 1] = Cell(Outcome(bye.outcome))
        for board in self.boards:
            white, black = (entry.number for entry in board.sides)
            whites, blacks = WHITE_AND_BLACK[board.result]
            if (game := board.counted_game) and not game.rated:
                whites, blacks = UNRATED.get(whites, whites), UNRATED.get(blacks, blacks)
            lead = margin(board.score, board.result)
            rows[white][board.round.number - 1] = Cell(whites, black, Colour.WHITE, lead)
            rows[black][board.round.number - 1] = Cell(blacks, white, Colour.BLACK, 0 - lead)
        return Crosstable(rows, self.all_play_all, self.points)

    @property
    def stages(self) -> dict[int, date]:
        """The rounds after which there is a table, with their days."""
        return {number: round_.day for number, round_ in self.rounds.items()}

    def stage_on(self, day: date | None) -> int | None:
        """The last by the end of that day: 0 before the first, and None if it is the latest."""
        stages = self.stages
        if day is None or all(each <= day for each in stages.values()):
            return None
        return max((number for number, each in stages.items() if each <= day), default=0)

    @property
    def has_a_table(self) -> bool:
        return bool(self.rounds)

    @property
    def has_results(self) -> bool:
        return any(board.result for board in self.boards)

    def table(self, after: int | None = None) -> StandingsTable:
        """As it stood after one of the `stages`, or as it stands."""
        whole = self.crosstable.after_round(after) if after else self.crosstable
        return points_table(self, whole, self.tie_breaks)

    def winners_on(self, day: date) -> list[TableLine]:
        """Who has won it, if it ends with that day."""
        after = self.stage_on(day) if self.open_ended else None
        if after == 0 or not (self.has_results and (self.open_ended or self.is_finished)):
            return []
        return [line for line in self.table(after).lines if line.place == 1]

    def further_columns(self, table: StandingsTable, after: int | None) -> dict[str, list[Any]]:
        """What a download has after the points, for each line."""
        if self.follows_its_games:
            keys = [column.key for column in table.columns[1:]]
            places = {"place": [line.place for line in table.lines]}
            return places | {key: [line.values[key] for line in table.lines] for key in keys}
        whole = self.crosstable.after_round(after) if after else self.crosstable
        counted = whole.without(whole.early_leavers())
        return {
            TIE_BREAKS[each].key: [
                SUMS[each](counted, line.entry.number).value
                if self.can_break_ties_by(each)
                else None
                for line in table.lines
            ]
            for each in (TieBreak.BUCHHOLZ, TieBreak.BUCHHOLZ_CUT1, TieBreak.SONNEBORN_BERGER)
        }

    # Pages

    # So that a page can have the class's words before there is a tournament.
    do_not_call_in_templates = True
    # A template in this folder of templates/tournaments takes the place of the usual one.
    folder = ""
    tabs: ClassVar[dict[str, Text]] = {
        "pairings": _("Pairings"),
        "standings": _("Standings"),
        "crosstable": _("Crosstable"),
        "entries": _("Players"),
    }
    organizers_tabs: ClassVar[dict[str, Text]] = {}
    help_section = ""
    has_trf = False
    # It has boards for the projector and the group chat, and side games.
    is_played_in_the_room = True
    round_word: Text = _("Round")
    round_name: Text = _("Round %(number)d")
    leaver_word: Text = _("withdrawn")
    give_rest: Text = _("Give the bye")
    who_question: Text = _("Who is playing?")
    who_count: Text = _("playing")
    who_help: Text = _(
        "A late entry is paired from the next round. Unticking someone withdraws them."
    )
    leaving_help: Text = _("Leave them out of later rounds. A board that they already have stays.")

    def template(self, name: str) -> list[str]:
        folders = filter(None, (vars(each).get("folder") for each in type(self).__mro__))
        return [
            *(f"tournaments/{each}/{name}.html" for each in folders),
            f"tournaments/{name}.html",
        ]

    @classmethod
    def name_of(cls, round_: Round) -> Text:
        return cls.round_name % {"number": round_.number}

    def board_title(self, board: Board) -> Text:
        """Where its number does not say enough."""
        return ""

    def game_headings(self) -> dict[int, str]:
        """By the id of each game that has a board: what a recap lists it under."""
        return {board.game_id: str(board.round) for board in self.boards if board.game_id}

    def in_brief(self, name: Callable[[Player], str]) -> list[list[str]]:
        """Paragraphs for a recap, in place of the standings."""
        return []

    @property
    def pairing_title(self) -> str:
        return _("Pair round %d") % (self.rounds_paired + 1)

    @property
    def table_title(self) -> Text:
        if self.is_finished:
            return _("Final standings")
        if self.open_boards:
            return _("Standings so far")
        return self.title_after(self.rounds_paired) if self.rounds else _("Standings")

    def page_context(self, after: int | None, table: StandingsTable) -> dict[str, object]:
        """For its own template of the standings."""
        return {}

    @property
    def headline(self) -> Text:
        """How it stands, on the pool's front page."""
        return self.table_title if self.has_results else _("No results yet")

    def glimpse(self, name: Callable[[Player], str]) -> list[tuple[object, str, Text]]:
        """Under the headline, in three lines or so: a number, some words and a figure."""
        if not self.has_results:
            return []
        table = self.table()
        top, decider = [line for line in table.lines if line.place][:GLIMPSED], table.decider
        figures = (decider.shown(line.values[decider.key]) if decider else "" for line in top)
        return [(line.place, name(line.entry.player), next(figures)) for line in top]

    def title_after(self, stage: int | None) -> Text:
        return _("Standings after round %d") % stage if stage else self.table_title

    @property
    def front_page(self) -> str:
        """Which of its tabs matters most at this stage."""
        if not self.rounds and "entries" in self.tabs:
            return "entries"
        return "standings" if self.is_finished else "pairings"

    def resting_in(self, number: int) -> dict[Entry, str]:
        """Those with no board: the outcome of their bye, or nothing if they are just not paired."""
        byes = {bye.entry: bye.outcome for bye in self.byes_in(number)}
        listed = number == self.rounds_paired or self.any_order
        return byes | {entry: "" for entry in self.unseated(number) if listed and entry not in byes}

    def rest_in_words(self, outcome: str) -> Text:
        words = {"": _("not paired"), Outcome.ZERO_BYE: _("zero-point bye")}
        return words.get(outcome) or lowered(UNPLAYED[outcome])


def chart_of(tournament: Tournament) -> Format:
    return tournament.format(tournament)


@contextmanager
def changing(tournament: Tournament) -> Iterator[Format]:
    """The tournament as it stands once the write lock is held.

    Without the lock, two organizers could both find a board empty, or both pair round 3.
    """
    with ledger.batch(tournament.pool):
        current = tournament.pool.tournaments.filter(pk=tournament.pk).first()
        if current is None:
            raise ValidationError(_("Someone has deleted this tournament."))
        yield chart_of(current)
