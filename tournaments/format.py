"""What a format decides. Each is one subclass in `formats`, and nothing else asks which it is."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import fields
from datetime import timedelta
from functools import cached_property
from typing import Any, ClassVar

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from games import ledger
from games.results import Result
from players.models import Player

from .arbiter.crosstable import ABSENT, UNRATED, Cell, Colour, Crosstable, Outcome, Pair, Points
from .arbiter.dutch import NextRound
from .arbiter.nearest import Breach
from .arbiter.ranking import Placing, rank
from .arbiter.tiebreaks import TieBreak
from .models import Board, Entry, Tournament
from .wallchart import Wallchart
from .words import UNPLAYED

# Translated when it is shown.
Text = Any
_WHITE_AND_BLACK: dict[str, tuple[Outcome, Outcome]] = {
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

    # Settings and limits

    # By the name of a column of Tournament, or else of a key in its `settings`.
    settings: ClassVar[dict[str, forms.Field]] = {}
    usual_tie_breaks: ClassVar[Sequence[TieBreak]] = ()
    most_players = 500
    # It has a name, settings and prizes, and is listed by them.
    is_competition = True
    # How long an unplayed board stays on its players' own pages.
    boards_lapse_after: timedelta | None = None

    def setting(self, name: str) -> Any:
        return self.tournament.settings.get(name, self.settings[name].initial)

    # Pairing

    # A `forms.pairing.PairingForm`, for the Pair button.
    pairing_form: ClassVar[Any]
    # Its boards are all paired beforehand and played when it suits, not a round on a day.
    any_order = False
    # A round is paired from the points so far, so each board needs a result or a postponement.
    paired_by_points = True
    # Players can ask for a bye, or be kept apart.
    takes_requests = False
    leavers_forfeit = False
    # What the odd player out is given.
    rest = Outcome.PAIRING_BYE

    @property
    def has_rounds_to_pair(self) -> bool:
        last = self.tournament.last_round
        return last is None or self.rounds_paired < last

    @property
    def is_finished(self) -> bool:
        return not self.has_rounds_to_pair and not self.open_boards

    def pair(self, ahead: NextRound, method: str) -> list[Pair]:
        """By starting numbers, in the order of the boards. It must write nothing."""
        raise NotImplementedError

    def breaches(self) -> list[Breach]:
        """The rules that the latest round breaks, after any changes by hand."""
        return []

    def late_number(self, entries: Sequence[Entry], rating: int | None) -> int:
        """The starting number of someone who joins these, once play has begun."""
        return entries[-1].number + 1 if entries else 1

    def players_changed(self, left: Collection[Player]) -> list[Board]:
        """On the chart from before people came or left. Returns any boards that it has added."""
        return []

    def colours_changed(self, board: Board) -> None:
        """After a board was played the other way round."""

    def file_imported(self, rounds: int) -> None:
        """After a TRF that plans this many rounds."""

    # The table

    # Tie-breaks and the crosstable follow FIDE's rules for a round robin.
    all_play_all = False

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
            whites, blacks = _WHITE_AND_BLACK[board.result]
            if (game := board.counted_game) and not game.rated:
                whites, blacks = UNRATED.get(whites, whites), UNRATED.get(blacks, blacks)
            rows[white][board.round.number - 1] = Cell(whites, black, Colour.WHITE)
            rows[black][board.round.number - 1] = Cell(blacks, white, Colour.BLACK)
        return Crosstable(rows, self.all_play_all, self.points)

    def rank(self, table: Crosstable) -> list[Placing]:
        return rank(table, self.tie_breaks)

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
        return [f"tournaments/{self.folder}/{name}.html", f"tournaments/{name}.html"]

    @property
    def pairing_title(self) -> str:
        return _("Pair round %d") % (self.rounds_paired + 1)

    @property
    def table_title(self) -> Text:
        if self.is_finished:
            return _("Final standings")
        if self.open_boards:
            return _("Standings so far")
        return _("Standings after round %d") % self.rounds_paired

    def resting_in(self, number: int) -> dict[Entry, str]:
        """Those with no board: the outcome of their bye, or nothing if they are just not paired."""
        byes = {bye.entry: bye.outcome for bye in self.byes_in(number)}
        listed = number == self.rounds_paired or self.any_order
        return byes | {entry: "" for entry in self.unseated(number) if listed and entry not in byes}

    def rest_in_words(self, outcome: str) -> Text:
        words = {"": _("not paired"), Outcome.ZERO_BYE: _("zero-point bye")}
        return words.get(outcome) or UNPLAYED[outcome].lower()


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
