"""Everyone plays everyone, by the Berger tables, in any order."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterator

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from pools.systems.words import say
from tournaments import lifecycle
from tournaments.arbiter import berger
from tournaments.arbiter.crosstable import Outcome
from tournaments.arbiter.tiebreaks import TieBreak
from tournaments.entries import check_size
from tournaments.format import Format, changing
from tournaments.forms.pairing import PairingForm
from tournaments.forms.settings import POINTS_SETTINGS
from tournaments.models import Board, Entry, Tournament
from tournaments.table import Text


class ScheduleForm(PairingForm):
    intro = _(
        "Every game is paired at once, by the Berger tables. They can be played in any order."
    )
    draw_lots = forms.BooleanField(
        label=_("Draw lots for the starting numbers"),
        required=False,
        help_text=_("Otherwise they go by rating."),
    )

    def save(self, proposal: object) -> None:
        make_schedule(self.chart.tournament, self.cleaned_data["draw_lots"])


class RoundRobin(Format):
    key = "single"
    title = _("Round robin")
    suits = _("A small group, in which everyone plays everyone, when it suits them.")
    settings = POINTS_SETTINGS
    usual_tie_breaks = (TieBreak.DIRECT_ENCOUNTER, TieBreak.WINS, TieBreak.SONNEBORN_BERGER)
    most_players = 40
    pairing_form = ScheduleForm
    any_order = all_play_all = leavers_forfeit = has_trf = True
    paired_by_points = False
    rest = Outcome.ZERO_BYE
    pairing_title: Text = _("Make the schedule")
    who_help = _(
        "A late entry plays everyone. Unticking someone withdraws them, and they "
        "forfeit their remaining games."
    )
    leaving_help = _(
        "They forfeit their remaining games, and leave the standings if that is more than half."
    )

    @property
    def has_rounds_to_pair(self) -> bool:
        return not self.rounds and not self.tournament.finished

    def entered_late(self) -> None:
        """The schedule for the larger field. Each board moves to its round in it, game and all."""
        boards = defaultdict(list)
        for board in self.boards:
            boards[frozenset(board.sides)].append(board)
        last_day = self.rounds[self.rounds_paired].day
        for number, pairs in enumerate(self._schedule(), 1):
            round_ = self.rounds.get(number) or lifecycle.add_round(self, number, last_day)
            for at, (white, black) in enumerate(pairs, 1):
                paired = boards[frozenset((white, black))]
                board = paired.pop(0) if paired else Board(white=white, black=black)
                board.round, board.number = round_, at
                board.save()
                self.pool.games.filter(board=board).update(round=str(number))

    def file_imported(self, rounds: int) -> None:
        if 0 < self.rounds_paired < rounds:
            self.schedule_missing_games()

    def rest_in_words(self, outcome: str) -> Text:
        return _("has no game")

    def schedule_missing_games(self) -> None:
        """Adds the Berger rounds, less any games that an imported file has paired already."""
        number = self.rounds_paired
        day = self.current_round.day if self.current_round else self.tournament.starts_on
        paired = Counter(frozenset(board.sides) for board in self.boards)
        for pairs in self._schedule():
            missing = [pair for pair in pairs if paired[frozenset(pair)] <= 0]
            paired.subtract(map(frozenset, pairs))
            if missing:
                number += 1
                lifecycle.add_boards(lifecycle.add_round(self, number, day), missing)

    def _schedule(self) -> Iterator[list[tuple[Entry, Entry]]]:
        for seats in berger.schedule(len(self.entries), double=self.has_return_games):
            yield [(self.entries[white - 1], self.entries[black - 1]) for white, black in seats]


class DoubleRoundRobin(RoundRobin):
    key = "double"
    title = _("Double round robin")
    suits = _("The same, with a game on each side.")
    has_return_games = True

    def colours_changed(self, board: Board) -> None:
        """Their other game is turned round too."""
        for other in self.open_boards:
            if other != board and other.sides == board.sides and not other.earlier_result:
                other.white, other.black = other.black, other.white
                other.save()


def make_schedule(tournament: Tournament, draw_lots: bool = False) -> None:
    with changing(tournament) as chart:
        assert isinstance(chart, RoundRobin)
        lifecycle.expect_next_round(chart, 1)
        check_size(chart, len(chart.entries))
        if len(chart.entries) < 2:
            raise ValidationError(_("It takes at least two players to pair a round."))
        if draw_lots:
            random.shuffle(chart.entries)
            for number, entry in enumerate(chart.entries, 1):
                entry.number = number
        chart.schedule_missing_games()
        chart.log(say("schedule made"))
