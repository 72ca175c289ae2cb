"""Writes FIDE's Tournament Report File: TRF16, with the records that pairing programs need.

What the format cannot say goes on comment lines, which other programs pass over.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date

from tournaments.arbiter.crosstable import Cell, Colour, Crosstable, Outcome, Points
from tournaments.arbiter.tiebreaks import TieBreak

NAME_WIDTH = 33
FIRST_ROUND_COLUMN = 92
# A rating officer looks for these, so an empty one is left for the arbiter to fill in.
ALWAYS = ("012", "022", "032", "102")


# Points, the first and last round, and the first and last starting number that get them.
Acceleration = Sequence[tuple[float, int, int, int, int]]


@dataclass(frozen=True)
class TrfEntrant:
    name: str
    rating: int | None = None
    place: int | None = None
    federation_id: str = ""
    birth_year: int | None = None


@dataclass(frozen=True)
class TrfReport:
    table: Crosstable
    entrants: Mapping[int, TrfEntrant]
    planned_rounds: int
    name: str = ""
    first_colour: Colour = Colour.WHITE
    round_dates: Sequence[date] = ()
    tie_breaks: Sequence[TieBreak] = ()
    kept_apart: Collection[tuple[int, int]] = ()
    acceleration: Acceleration = ()
    # The outcome's code, the round and the starting number.
    byes_to_come: Collection[tuple[str, int, int]] = ()
    city: str = ""
    federation: str = ""
    chief_arbiter: str = ""
    # None where it is not known who has.
    withdrawn: Collection[int] | None = None
    # These three tell a game by its round and White's starting number.
    unfinished: Collection[tuple[int, int]] = ()
    postponed: Collection[tuple[int, int]] = ()
    played_on: Mapping[tuple[int, int], date] = field(default_factory=dict)


def write_trf(report: TrfReport) -> str:
    lines = [
        *_header(report),
        *(_player_line(report, number) for number in sorted(report.table.rows)),
        *(f"240 {code} {round_:03} {number:4}" for code, round_, number in report.byes_to_come),
        *(
            f"250      {_points(p)} {a:3} {b:3} {m:4} {n:4}"
            for p, a, b, m, n in report.acceleration
        ),
        *(f"260 {1:3} {report.planned_rounds:3} {a:4} {b:4}" for a, b in report.kept_apart),
        *_for_javafo(report),
        *(f"### {comment}".rstrip() for comment in _comments(report)),
    ]
    return "".join(f"{line}\r\n" for line in lines)


def _header(report: TrfReport) -> list[str]:
    dates = report.round_dates
    records = {
        "012": _one_line(report.name),
        "022": _one_line(report.city),
        "032": _one_line(report.federation),
        "042": f"{min(dates):%Y/%m/%d}" if dates else "",
        "052": f"{max(dates):%Y/%m/%d}" if dates else "",
        "062": len(report.entrants),
        "072": sum(1 for entrant in report.entrants.values() if entrant.rating),
        "092": "Individual: Round Robin" if report.table.round_robin else "Individual: Swiss",
        "102": _one_line(report.chief_arbiter),
        "142": report.planned_rounds,
        "152": report.first_colour.upper(),
        "162": _record_162(report.table.points),
        "202": ",".join(report.tie_breaks),
    }
    lines = [f"{code} {value}" for code, value in records.items() if value != "" or code in ALWAYS]
    if dates:
        days = "  ".join(f"{day:%y/%m/%d}" for day in dates)
        lines.append("132".ljust(FIRST_ROUND_COLUMN - 1) + days)
    return lines


def _record_162(points: Points) -> str:
    """bbpPairings refuses an A, so it is left out where it can be."""
    pays = {
        "W": points.win,
        "D": points.draw,
        "L": points.loss,
        "A": points.absence or None,
        "P": points.bye,
    }
    stated = (f" {symbol}{_points(value)}" for symbol, value in pays.items() if value is not None)
    return "" if points == Points() else "   ".join(stated)


def _points(points: float) -> str:
    """In four characters."""
    return next(
        text
        for decimals in (1 if round(points, 1) == points else 2, 1, 0)
        if len(text := f"{points:4.{decimals}f}") == 4
    )


def _for_javafo(report: TrfReport) -> Iterator[str]:
    """It reads these in place of 142, 152, 162, 240, 250 and 260."""
    yield f"XXR {report.planned_rounds}"
    yield f"XXC {report.first_colour.name.lower()}1"
    if (points := report.table.points) != Points():
        pays = {"W": points.win, "D": points.draw, "WL": points.loss, "BL": points.loss}
        pays |= {"ZPB": points.absence, "FL": points.absence, "PAB": points.of(Outcome.PAIRING_BYE)}
        yield "XXS " + " ".join(f"{code}={_points(value).strip()}" for code, value in pays.items())
    for number in sorted(report.entrants):
        boosts = {
            n: p
            for p, a, b, first, last in report.acceleration
            for n in range(a, b + 1)
            if first <= number <= last
        }
        if boosts:
            yield f"XXA {number:4} " + " ".join(
                _points(boosts.get(n, 0)) for n in range(1, max(boosts) + 1)
            )
    next_round = report.table.rounds + 1
    if away := [number for _code, round_, number in report.byes_to_come if round_ == next_round]:
        yield f"XXZ {_numbers(away)}"
    yield from (f"XXP {a} {b}" for a, b in report.kept_apart)


def _comments(report: TrfReport) -> Iterator[str]:
    if report.withdrawn is not None:
        yield f"withdrawn {_numbers(report.withdrawn)}"
    for round_, white in report.unfinished:
        state = "postponed" if (round_, white) in report.postponed else "unfinished"
        yield f"{state} {round_} {white}"
    for (round_, white), day in report.played_on.items():
        yield f"played {round_} {white} {day:%Y/%m/%d}"
    for number, entrant in report.entrants.items():
        if len(name := _one_line(entrant.name)) > NAME_WIDTH:
            yield f"name {number} {name}"


def _numbers(numbers: Collection[int]) -> str:
    return " ".join(map(str, sorted(numbers)))


def _player_line(report: TrfReport, number: int) -> str:
    entrant = report.entrants[number]
    name = _one_line(entrant.name)[:NAME_WIDTH]
    rating = entrant.rating if entrant.rating and 0 < entrant.rating < 10_000 else ""
    return (
        f"001 {number:4}      {name:{NAME_WIDTH}} {rating:>4}     "
        f"{_one_line(entrant.federation_id):>11.11} {entrant.birth_year or '':<10} "
        f"{_points(round(report.table.totals[number], 1))} {entrant.place or '':>4}"
    ) + "".join(map(_cell, report.table.rows[number]))


def _cell(cell: Cell) -> str:
    return f"  {cell.opponent or '0000':>4} {cell.colour or '-'} {cell.outcome}"


def _one_line(text: str) -> str:
    return " ".join(text.split())
