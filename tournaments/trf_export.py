"""A tournament as a TRF."""

from datetime import date
from statistics import mode

from players.viewer import Viewer
from pools.models import Club

from .arbiter.crosstable import ABSENT, Colour, Crosstable, Outcome
from .arbiter.tiebreaks import TieBreak
from .arbiter.trf_writer import TrfEntrant, TrfReport, write_trf
from .format import Format
from .models import Board, Entry


def export_trf(chart: Format, viewer: Viewer) -> str:
    """Birth years, private players' ids and the pairs kept apart go to organizers alone."""
    tournament, in_full = chart.tournament, viewer.organizes(chart.pool.pk)
    places = {line.entry.number: place for place, line in enumerate(chart.table().lines, 1)}

    def entrant(entry: Entry) -> TrfEntrant:
        player = entry.player
        return TrfEntrant(
            name=viewer.name(player),
            rating=entry.rating,
            place=places.get(entry.number),
            federation_id=str(player.fide_id or "") if viewer.knows(player) else "",
            birth_year=player.birth_year if in_full else None,
        )

    planned = tournament.last_round or chart.rounds_paired
    to_come = range(chart.rounds_paired + 1, planned + 1)
    byes = [
        (bye.outcome, bye.round, bye.entry.number) for bye in chart.byes if bye.round in to_come
    ]
    gone = [entry.number for entry in chart.entries if entry.withdrawn]
    byes += [(ABSENT.outcome, round_, number) for round_ in to_come for number in gone]
    apart = [(pair.first.number, pair.second.number) for pair in chart.kept_apart]
    club, dates = Club.current(), _round_dates(chart)
    unfinished = [b for b in chart.boards if not b.counted_game and not b.ratings_only]
    return write_trf(
        TrfReport(
            table=_as_paired(chart.crosstable),
            entrants={entry.number: entrant(entry) for entry in chart.entries},
            planned_rounds=planned,
            name=str(tournament),
            first_colour=Colour(tournament.first_colour),
            round_dates=dates,
            tie_breaks=[t for t in chart.tie_breaks if t is not TieBreak.SCORE_DIFFERENCE],
            kept_apart=apart if in_full else (),
            acceleration=chart.acceleration,
            byes_to_come=byes,
            city=club.city,
            federation=club.federation,
            chief_arbiter=club.chief_arbiter,
            withdrawn=gone,
            unfinished=[_seat(board) for board in unfinished],
            postponed=[_seat(board) for board in unfinished if board.postponed],
            played_on={
                _seat(board): game.played_on
                for board in chart.boards
                if (game := board.counted_game) and game.played_on != dates[board.round.number - 1]
            },
        )
    )


def _seat(board: Board) -> tuple[int, int]:
    return board.round.number, board.sides[0].number


def _as_paired(table: Crosstable) -> Crosstable:
    """A Swiss pairs an unfinished game as a draw, and pairing programs refuse an empty result."""
    return table if table.round_robin else table.pending_as(Outcome.UNRATED_DRAW)


def _round_dates(chart: Format) -> list[date]:
    """A TRF has one date for a round, so it gets the day on which most of its games were played."""
    dates = [chart.tournament.starts_on]
    for number in range(1, chart.rounds_paired + 1):
        days = [game.played_on for b in chart.boards_in(number) if (game := b.counted_game)]
        planned = chart.rounds[number].day if number in chart.rounds else dates[-1]
        dates.append(mode(days) if days else planned)
    return dates[1:] or dates
