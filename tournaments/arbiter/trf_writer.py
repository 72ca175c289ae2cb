"""Writes FIDE's Tournament Report File: TRF16, with the TRF26 records that pairing needs."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import date

from tournaments.arbiter.crosstable import Cell, Colour, Crosstable
from tournaments.arbiter.tiebreaks import TieBreak

NAME_WIDTH = 33
FIRST_ROUND_COLUMN = 92


@dataclass(frozen=True)
class Entrant:
    name: str
    rating: int | None = None
    place: int | None = None
    federation_id: str = ""
    birth_year: int | None = None


@dataclass(frozen=True)
class Report:
    table: Crosstable
    entrants: Mapping[int, Entrant]
    planned_rounds: int
    name: str = ""
    first_colour: Colour = Colour.WHITE
    round_dates: Sequence[date] = ()
    tie_breaks: Sequence[TieBreak] = ()
    kept_apart: Collection[tuple[int, int]] = ()
    # The outcome's code, the round and the starting number.
    byes_to_come: Collection[tuple[str, int, int]] = ()


def write_trf(report: Report) -> str:
    lines = [
        *_header(report),
        *(_player_line(report, number) for number in sorted(report.table.rows)),
        *(f"240 {code} {round_:03} {number:4}" for code, round_, number in report.byes_to_come),
        *(f"260 {1:3} {report.planned_rounds:3} {a:4} {b:4}" for a, b in report.kept_apart),
    ]
    return "".join(f"{line}\r\n" for line in lines)


def _header(report: Report) -> list[str]:
    dates = report.round_dates
    records = {
        "012": _one_line(report.name),
        "042": f"{min(dates):%Y/%m/%d}" if dates else "",
        "052": f"{max(dates):%Y/%m/%d}" if dates else "",
        "062": len(report.entrants),
        "072": sum(1 for entrant in report.entrants.values() if entrant.rating),
        "092": "Individual: Round Robin" if report.table.round_robin else "Individual: Swiss",
        "142": report.planned_rounds,
        "152": report.first_colour.upper(),
        "202": ",".join(report.tie_breaks),
    }
    lines = [f"{code} {value}" for code, value in records.items() if value != ""]
    if dates:
        days = "  ".join(f"{day:%y/%m/%d}" for day in dates)
        lines.append("132".ljust(FIRST_ROUND_COLUMN - 1) + days)
    return lines


def _player_line(report: Report, number: int) -> str:
    entrant = report.entrants[number]
    name = _one_line(entrant.name)[:NAME_WIDTH]
    rating = entrant.rating if entrant.rating and 0 < entrant.rating < 10_000 else ""
    return (
        f"001 {number:4}      {name:{NAME_WIDTH}} {rating:>4}     "
        f"{_one_line(entrant.federation_id):>11.11} {entrant.birth_year or '':<10} "
        f"{report.table.points[number]:4.1f} {entrant.place or '':>4}"
    ) + "".join(map(_cell, report.table.rows[number]))


def _cell(cell: Cell) -> str:
    return f"  {cell.opponent or '0000':>4} {cell.colour or '-'} {cell.outcome}"


def _one_line(text: str) -> str:
    return " ".join(text.split())
