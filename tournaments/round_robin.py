"""Making a round robin's schedule."""

import random
from collections import Counter

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from . import lifecycle
from .arbiter import berger
from .entries import check_size
from .models import Kind, Tournament
from .wallchart import Wallchart, changing


def make_schedule(tournament: Tournament, draw_lots: bool = False) -> None:
    with changing(tournament) as chart:
        lifecycle.expect_next_round(chart, 1)
        check_size(tournament, len(chart.entries))
        if len(chart.entries) < 2:
            raise ValidationError(_("It takes at least two players to pair a round."))
        if draw_lots:
            random.shuffle(chart.entries)
            for number, entry in enumerate(chart.entries, 1):
                entry.number = number
        schedule_missing_games(chart)
        chart.log(_("schedule made"))


def schedule_missing_games(chart: Wallchart) -> None:
    """Adds the Berger rounds, less any games that an imported file has paired already."""
    tournament, number = chart.tournament, chart.rounds_paired
    day = chart.current_round.day if chart.current_round else tournament.starts_on
    paired = Counter(frozenset(board.sides) for board in chart.boards)
    double = tournament.kind == Kind.DOUBLE_ROUND_ROBIN
    for seats in berger.schedule(len(chart.entries), double=double):
        pairs = [(chart.entries[white - 1], chart.entries[black - 1]) for white, black in seats]
        missing = [pair for pair in pairs if paired[frozenset(pair)] <= 0]
        paired.subtract(map(frozenset, pairs))
        if missing:
            number += 1
            lifecycle.add_boards(lifecycle.add_round(chart, number, day), missing)
