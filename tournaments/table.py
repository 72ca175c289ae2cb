"""Any format's table, as its pages, printouts, downloads, embed and JSON take it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from math import inf
from typing import Any, NamedTuple, Self

from players import names
from players.viewer import Viewer
from pools.numbers import local
from pools.templatetags.figures import change, score

from .models import Entry

# Translated when it is shown.
Text = Any


class TableColumn(NamedTuple):
    # Its name in downloads and JSON. A table's first is "points".
    key: str
    short: Text
    name: Text
    # A figure whose column has one opens to show its terms.
    meaning: Text = ""
    # None writes a half as ½.
    decimals: int | None = None
    is_change: bool = False

    def shown(self, value: Any) -> str:
        if self.is_change:
            return change(value)
        if value is None:
            return "–"
        return score(value) if self.decimals is None else local(f"{value:.{self.decimals}f}")


class Term(NamedTuple):
    """One of the things that make up a figure."""

    # A round's number, or a date.
    when: Text
    what: Text
    value: str
    opponent: Entry | None = None
    arithmetic: str = ""
    why: Text = ""
    is_cut: bool = False
    game: int | None = None


@dataclass(frozen=True)
class TableLine:
    entry: Entry
    # By the column's key.
    values: Mapping[str, Any]
    # None for someone who is not ranked; `note` then says why.
    place: int | None = None
    shared: bool = False
    note: Text = ""

    @property
    def points(self) -> float:
        return self.values["points"]


@dataclass(frozen=True)
class StandingsTable:
    columns: Sequence[TableColumn]
    lines: Sequence[TableLine]
    # Of one figure, by its column's key, from the same sums that gave it.
    terms: Callable[[Entry, str], Iterable[Term]]
    footnote: Text = ""
    # Those whose games count for nobody.
    dropped: Sequence[TableLine] = ()
    # The key of the column that decides the places, if one does.
    ranked_by: str = "points"
    # Nobody leads a knockout until they have won it.
    can_be_led: bool = True

    @property
    def decider(self) -> TableColumn | None:
        return next((column for column in self.columns if column.key == self.ranked_by), None)

    def line_of(self, entry: Entry) -> TableLine | None:
        return next((line for line in [*self.lines, *self.dropped] if line.entry == entry), None)

    @property
    def leaders(self) -> list[Entry]:
        return [line.entry for line in self.lines if line.place == 1 and self.can_be_led]

    def without(self, *columns: TableColumn) -> Self:
        keys = {column.key for column in columns}

        def bare(line: TableLine) -> TableLine:
            return replace(line, values={k: v for k, v in line.values.items() if k not in keys})

        return replace(
            self,
            columns=[column for column in self.columns if column.key not in keys],
            lines=list(map(bare, self.lines)),
            dropped=list(map(bare, self.dropped)),
        )

    def ties_by_name(self) -> Self:
        """In place of starting numbers, which may have gone by rating."""
        lines = sorted(self.lines, key=lambda line: (line.place or inf, by_name(line.entry)))
        return replace(self, lines=lines)

    def among(self, includes: Callable[[Entry], bool]) -> Self:
        """With places counted among themselves."""
        lines = [line for line in self.lines if includes(line.entry)]
        return replace(self, lines=placed(lines, lambda line: line.place and -line.place))


def by_name(entry: Entry) -> tuple[str, int]:
    return names.sort_key(Viewer().name(entry.player)), entry.player_id


def placed(lines: Iterable[TableLine], merit: Callable[[TableLine], Any]) -> list[TableLine]:
    """The greatest merit first, equals sharing a place. Those with None are not ranked."""
    lines = list(lines)
    ranked = sorted((line for line in lines if merit(line) is not None), key=merit, reverse=True)
    merits = list(map(merit, ranked))
    return [
        replace(line, place=merits.index(own) + 1, shared=merits.count(own) > 1)
        for line, own in zip(ranked, merits, strict=True)
    ] + [line for line in lines if merit(line) is None]
