"""FIDE's Tournament Report File (TRF16, TRF26), read as programs really write it."""

import datetime as dt
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from dataclasses import field as default
from functools import partial
from typing import Any, Literal

from django.utils.translation import gettext as _

from games.reading.dates import DateOrder, parse_date, possible_orders
from games.reading.text import clean_text, lines
from games.reading.trf_scoring import USUAL_POINTS, Boost, read_boosts, read_points

TrfColour = Literal["w", "b"]

# What each code of a result is worth, under the usual points.
_PLAYED = {"1": 1.0, "=": 0.5, "0": 0.0}
_UNDER_ONE_MOVE = {"W": 1.0, "D": 0.5, "L": 0.0}
_FORFEITS = {"+": 1.0, "-": 0.0}
_REQUESTED_BYES = {"F": 1.0, "H": 0.5, "Z": 0.0}
_PAIRING_BYE = {"U": 1.0}
POINTS = _PLAYED | _UNDER_ONE_MOVE | _FORFEITS | _REQUESTED_BYES | _PAIRING_BYE
UNFINISHED = "*"
UNREADABLE = "?"
MAX_ROUNDS = 200
MAX_FIDE_ID = 2**31 - 1

_FIRST_CELL, _CELL_WIDTH = 91, 10
_RATING, _FIDE_ID = slice(48, 52), slice(57, 68)
_CELL = re.compile(r"([ \d]{4}) ([wb\- ]) ([10=½+\-wdlfhzu* ]) *", re.ASCII | re.IGNORECASE)
_POINTS_AND_RANK = re.compile(r" [ \d]\d[.,]\d [ \d]{4} *", re.ASCII)
_PLAYER_LINE = re.compile(r"(?:^|[\r\n])001 [ \d]{3}\d .{40}", re.ASCII)


@dataclass(frozen=True, slots=True)
class TrfCell:
    """One player's round. The code is a key of POINTS, UNFINISHED or UNREADABLE."""

    opponent: int | None = None
    colour: TrfColour | None = None
    code: str = "Z"
    # These two are on White's cell alone.
    postponed: bool = False
    played_on: dt.date | None = None

    @property
    def points(self) -> float:
        return POINTS.get(self.code, 0.0)


@dataclass(frozen=True, slots=True)
class Entrant:
    line: int
    number: int
    name: str
    rating: int | None
    fide_id: int | None
    birth_year: int | None
    points: float | None  # as the file states them
    cells: tuple[TrfCell, ...]  # equally many for every entrant
    stated_rounds: tuple[int, ...] = ()  # the file says nothing of the others


@dataclass(frozen=True, slots=True)
class TournamentFile:
    name: str
    start: dt.date | None
    end: dt.date | None
    round_dates: tuple[dt.date | None, ...]  # one for each of `rounds`
    rounds: int  # planned, so perhaps more than have cells
    first_colour: TrfColour | None
    system: str  # record 192, or else the free text of 092
    forbidden: tuple[tuple[int, ...], ...]  # groups, of whom no two may meet
    players: tuple[Entrant, ...]
    warnings: tuple[str, ...]
    date_orders: tuple[DateOrder, ...] = ()  # several: start and end could be either, so are None
    start_text: str = ""
    tie_breaks: tuple[str, ...] = ()  # FIDE's abbreviations, such as BH/C1
    withdrawn: tuple[int, ...] | None = None  # only our own files say
    points: Mapping[str, float] = default(default_factory=dict)  # if they are not the usual ones
    boosts: tuple[Boost, ...] = ()

    @property
    def rounds_paired(self) -> int:
        """The last round in which anybody has an opponent."""
        return _rounds_paired(self.players)


def _rounds_paired(players: Iterable[Entrant]) -> int:
    cells = (numbered for player in players for numbered in enumerate(player.cells, 1))
    return max((number for number, cell in cells if cell.opponent), default=0)


def looks_like_trf(text: str) -> bool:
    return bool(_PLAYER_LINE.search(text, 0, 100_000))


def parse_trf(text: str, date_order: DateOrder | None = None) -> TournamentFile:
    """Read whatever can be read. Nothing is raised: doubts become warnings."""
    records: dict[str, list[str]] = defaultdict(list)
    players: dict[int, Entrant] = {}
    warnings: list[str] = []
    for line_number, line in enumerate(lines(text.lstrip("\ufeff")), 1):
        if not line.startswith("001"):
            records[line[:3].upper()].append(line)
        elif (player := _entrant(line_number, line)) and player.number not in players:
            players[player.number] = player
            warnings += _unreadable_numbers(line, player)
        else:
            warnings.append(
                _("Line %(line)d was left out: its starting number is missing or used twice.")
                % {"line": line_number}
            )

    def field(*codes: str) -> str:
        return next(
            (value for c in codes for ln in records[c] if (value := clean_text(ln[3:]))), ""
        )

    paired = _rounds_paired(players.values())
    absent = [f"240 Z {paired + 1} {record[3:]}" for record in records["XXZ"]]
    entrants = _with_announced_byes(list(players.values()), absent + records["240"])
    points = read_points(records)
    warnings += filter(
        None, map(partial(_points_warning, USUAL_POINTS | points), players.values(), entrants)
    )
    comments = [clean_text(record[3:]).partition(" ") for record in records["###"]]
    entrants = _with_comments(entrants, comments, "Robin" in field("092"))
    withdrawn = (_integers(rest) for topic, _space, rest in comments if topic == "withdrawn")
    rounds = max([_integer(field("142", "XXR")) or 0, *(len(p.cells) for p in entrants)])
    rounds = min(rounds, MAX_ROUNDS)
    start, end = field("042"), field("052")
    round_dates = _round_dates(next(iter(records["132"]), ""), rounds, start)
    orders = [date_order] if date_order else _date_orders(start, end, round_dates)
    return TournamentFile(
        name=field("012"),
        start=_date(start, orders),
        end=_date(end, orders),
        round_dates=round_dates,
        rounds=rounds,
        first_colour=_first_colour(field("152"), " ".join(records["XXC"])),
        system=field("192", "092"),
        forbidden=_forbidden(records["260"], records["XXP"]),
        players=tuple(entrants),
        warnings=tuple(warnings),
        date_orders=tuple(orders),
        start_text=start or end,
        tie_breaks=tuple(field("202", "212").upper().replace(",", " ").split()),
        withdrawn=next(withdrawn, None),
        points=points,
        boosts=read_boosts(records),
    )


def _entrant(line_number: int, line: str) -> Entrant | None:
    number = _integer(line[3:8])
    if not number:
        return None
    line = line.rstrip()
    shift = _shift(line)
    name, line = line[14 : 47 + shift], " " * 47 + line[47 + shift :]
    born = re.search(r"(?:18|19|20)\d\d", line[69:79])
    points = re.fullmatch(r"\d+(?:\.\d+)?", line[80:84].strip().replace(",", "."))
    starts = range(_FIRST_CELL, len(line), _CELL_WIDTH)[:MAX_ROUNDS]
    return Entrant(
        line=line_number,
        number=number,
        name=clean_text(name),
        rating=_whole_number(line[_RATING]),
        fide_id=_whole_number(line[_FIDE_ID]),
        birth_year=int(born[0]) if born else None,
        points=float(points[0]) if points else None,
        cells=tuple(_cell(line[start : start + _CELL_WIDTH]) for start in starts),
    )


def _unreadable_numbers(line: str, player: Entrant) -> list[str]:
    line = " " * 47 + line[47 + _shift(line.rstrip()) :]
    warning = _("“%(value)s” beside %(name)s is no rating or FIDE id, and is left out.")
    return [
        warning % {"value": text, "name": player.name}
        for place, read in ((_RATING, player.rating), (_FIDE_ID, player.fide_id))
        if not read and (text := line[place].strip()).strip("0-")
    ]


def _shift(line: str) -> int:
    """How far a name that is overlong, or padded by the byte, has moved the later columns."""
    for shift in sorted(range(-20, 21), key=abs):
        if _POINTS_AND_RANK.fullmatch(line[79 + shift : 91 + shift].ljust(12)):
            return shift
    return 0


def _cell(text: str) -> TrfCell:
    match = _CELL.fullmatch(text.ljust(_CELL_WIDTH))
    if not match:
        return TrfCell(code=UNREADABLE)
    opponent = _integer(match[1]) or None
    code = match[3].upper().replace("½", "=")
    if code == " ":
        code = UNFINISHED if opponent else "Z"
    return TrfCell(opponent, _colour(match[2]), code)


def _with_announced_byes(players: list[Entrant], bye_records: list[str]) -> list[Entrant]:
    """Give everyone a cell for every round, taking byes yet to come from the 240 records."""
    byes: dict[tuple[int, int], TrfCell] = {}
    for record in bye_records:
        code, numbers = record[4:5].upper(), _integers(record[5:])
        if code in _REQUESTED_BYES and numbers and numbers[0] <= MAX_ROUNDS:
            byes |= {(number, numbers[0]): TrfCell(code=code) for number in numbers[1:]}
    last = max([0, *(len(p.cells) for p in players), *(number for _player, number in byes)])
    absent = TrfCell()
    return [
        replace(
            p,
            cells=p.cells
            + tuple(byes.get((p.number, r), absent) for r in range(len(p.cells) + 1, last + 1)),
            stated_rounds=tuple(
                r for r in range(1, last + 1) if r <= len(p.cells) or (p.number, r) in byes
            ),
        )
        for p in players
    ]


def _with_comments(
    entrants: list[Entrant], comments: list[tuple[str, str, str]], round_robin: bool
) -> list[Entrant]:
    """What our own export adds. A comment that another program has since outdated is ignored."""
    players = {player.number: player for player in entrants}

    # A Swiss has a draw in place of an unfinished game, and a round robin a leaver's forfeits.
    stand_ins = (UNFINISHED, *(_FORFEITS if round_robin else "D"))

    def amend(number: int, index: int, **changes: Any) -> None:
        cells = list(players[number].cells)
        cells[index] = replace(cells[index], **changes)
        players[number] = replace(players[number], cells=tuple(cells))

    for topic, _space, text in comments:
        first, second, *_rest = *_integers(text), 0, 0
        if topic == "name" and first in players:
            name = text.partition(" ")[2]
            if name.startswith(players[first].name):
                players[first] = replace(players[first], name=name)
        elif second in players and 0 < first <= len(players[second].cells):
            cell = players[second].cells[first - 1]
            if topic == "played":
                amend(second, first - 1, played_on=_date(text.split()[-1], [DateOrder.YMD]))
            elif (
                topic in ("unfinished", "postponed") and cell.opponent and cell.opponent in players
            ):
                if cell.code not in stand_ins:
                    continue
                amend(second, first - 1, code=UNFINISHED, postponed=topic == "postponed")
                amend(cell.opponent, first - 1, code=UNFINISHED)
    return list(players.values())


def _points_warning(pays: Mapping[str, float], player: Entrant, with_byes_to_come: Entrant) -> str:
    def worth(cell: TrfCell) -> float:
        if cell.code in _PAIRING_BYE:
            return pays.get("bye", pays["win"])
        nothing = "loss" if cell.code in _PLAYED | _UNDER_ONE_MOVE else "absence"
        return pays[{1: "win", 0.5: "draw", 0: nothing}[cell.points]]

    total, later = (sum(map(worth, each.cells)) for each in (player, with_byes_to_come))
    # The column has four characters.
    if player.points is None or any(
        f"{player.points:.1f}" in (f"{n:.1f}", f"{n:.0f}.0" * (n >= 100)) for n in (total, later)
    ):
        return ""
    return _("%(name)s has %(stated)g points in the file, but the rounds add up to %(total)g.") % {
        "name": player.name,
        "stated": player.points,
        "total": total,
    }


def _round_dates(record: str, rounds: int, start: str) -> tuple[dt.date | None, ...]:
    """The format says YY/MM/DD, but some programs write DD.MM.YY: the start date tells which."""
    starts = range(_FIRST_CELL, _FIRST_CELL + rounds * _CELL_WIDTH, _CELL_WIDTH)
    texts = [record[column : column + _CELL_WIDTH].strip() for column in starts]
    began = parse_date(start) or parse_date(start, DateOrder.MDY)

    def misfits(dates: tuple[dt.date | None, ...]) -> int:
        return sum(not day or bool(began and abs(day.year - began.date.year) > 1) for day in dates)

    orders = (DateOrder.YMD, DateOrder.DMY, DateOrder.MDY)
    return min((tuple(_date(text, [order]) for text in texts) for order in orders), key=misfits)


def _date_orders(start: str, end: str, round_dates: tuple[dt.date | None, ...]) -> list[DateOrder]:
    orders = possible_orders([start, end])
    if len(orders) < 2:
        return orders
    first_round = next(filter(None, round_dates), None)
    if first_round:
        return [min(orders, key=lambda o: abs((_date(start, [o]) or dt.date.min) - first_round))]
    forwards = [
        order
        for order in orders
        if (_date(start, [order]) or dt.date.min) <= (_date(end, [order]) or dt.date.max)
    ]
    return forwards or orders


def _date(text: str, orders: list[DateOrder]) -> dt.date | None:
    parsed = parse_date(text, *orders) if len(orders) < 2 else None
    return parsed.date if parsed else None


def _first_colour(record_152: str, record_xxc: str) -> TrfColour | None:
    extension = re.search(r"(white|black)1", record_xxc.lower())
    return _colour(record_152[:1] or (extension[1][0] if extension else ""))


def _colour(letter: str) -> TrfColour | None:
    colours: dict[str, TrfColour] = {"w": "w", "b": "b"}
    return colours.get(letter.lower())


def _forbidden(records_260: list[str], records_xxp: list[str]) -> tuple[tuple[int, ...], ...]:
    """A record 260 starts with the rounds that it holds for, which are not kept."""
    lists = [record[3:] for record in records_xxp] + [record[11:] for record in records_260]
    return tuple(group for group in map(_integers, lists) if len(group) > 1)


def _integers(text: str) -> tuple[int, ...]:
    return tuple(int(digits) for digits in re.findall(r"\d{1,11}", text))


def _whole_number(text: str) -> int | None:
    digits = re.fullmatch(r" *(\d+) *", text, re.ASCII)
    return int(digits[1]) if digits and 0 < int(digits[1]) <= MAX_FIDE_ID else None


def _integer(text: str) -> int | None:
    return next(iter(_integers(text)), None)
