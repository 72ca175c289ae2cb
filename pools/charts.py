"""Line charts, drawn by templates/parts/chart.html.

Positions are percentages, so a chart fills any width while its text keeps its size.
"""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date

from django.utils.dateformat import format as format_date
from django.utils.html import format_html
from django.utils.translation import gettext as _

from .numbers import local

MOST_TICKS = 5


@dataclass(frozen=True)
class Axis:
    low: float
    high: float
    ticks: Sequence[tuple[float, str]]
    title: str = ""

    def percent(self, value: float) -> float:
        return round(100 * (value - self.low) / (self.high - self.low), 2)


def number_axis(values: Iterable[float], least_span: float = 1, title: str = "") -> Axis:
    """Round-numbered ticks that enclose the values."""
    ordered = sorted(values)
    padding = max(0, least_span - (ordered[-1] - ordered[0])) / 2
    low, high = ordered[0] - padding, ordered[-1] + padding
    rough = (high - low) / MOST_TICKS
    power = 10 ** math.floor(math.log10(rough))
    step = next(power * size for size in (1, 2, 5, 10) if power * size >= rough)
    ticks = [n * step for n in range(math.floor(low / step), math.ceil(high / step) + 1)]
    return Axis(ticks[0], ticks[-1], [(tick, local(f"{tick:g}")) for tick in ticks], title)


def date_axis(first: date, last: date) -> Axis:
    """Its values are ordinals, from the start of the first day to the end of the last."""
    years = range(first.year, last.year + 1)
    months = [date(year, month, 1) for year in years for month in range(1, 13)]
    months = [month for month in months if first <= month <= last]
    if len(months) > 30:
        marks, pattern = [month for month in months if month.month == 1], "Y"
    elif len(months) > 2:
        marks, pattern = months, _("M Y")
    else:
        days = range(first.toordinal(), last.toordinal() + 1)
        marks, pattern = [date.fromordinal(day) for day in days], _("j M")
    marks = marks[:: math.ceil(len(marks) / (MOST_TICKS - 1))]
    ticks = [(mark.toordinal(), format_date(mark, pattern)) for mark in marks]
    return Axis(first.toordinal(), last.toordinal() + 1, ticks)


@dataclass(frozen=True)
class Point:
    x: float
    y: float
    # A point with a label gets a dot, which shows the label on hover and leads to `link`.
    label: str = ""
    link: str = ""


@dataclass(frozen=True)
class Series:
    points: Sequence[Point]
    # CSS classes: series-1 to series-4, dashed.
    style: str = "series-1"
    # For the legend.
    name: str = ""


@dataclass(frozen=True)
class Chart:
    description: str
    x: Axis
    y: Axis
    lines: Sequence[Series]
    # (x, low, high) of a shaded band.
    band: Sequence[tuple[float, float, float]] = ()

    def x_ticks(self) -> list[tuple[str, str]]:
        return [(f"{self.x.percent(value)}%", label) for value, label in self.x.ticks]

    def y_ticks(self) -> list[tuple[str, str]]:
        return [(f"{self._down(value)}%", label) for value, label in self.y.ticks]

    def paths(self) -> list[tuple[str, str]]:
        return [
            (line.style, self._path((point.x, point.y) for point in line.points))
            for line in self.lines
        ]

    def band_path(self) -> str:
        upper = [(x, high) for x, _low, high in self.band]
        return self._path(upper + [(x, low) for x, low, _high in reversed(self.band)])

    def dots(self) -> list[str]:
        return [
            self._dot(point, line.style)
            for line in self.lines
            for point in line.points
            if point.label
        ]

    def legend(self) -> list[Series]:
        return [line for line in self.lines if line.name]

    def _dot(self, point: Point, style: str) -> str:
        # Not in the template: a loop there costs more than the rest of a player's page.
        marks = format_html(
            '<circle cx="{}%" cy="{}%" r="3"/><text y="-12">{}</text>',
            self.x.percent(point.x),
            self._down(point.y),
            point.label,
        )
        if not point.link:
            return format_html('<g class="dot {}">{}</g>', style, marks)
        return format_html(
            '<a class="dot {}" href="{}" tabindex="-1" aria-label="{}">{}</a>',
            *(style, point.link, point.label, marks),
        )

    def _down(self, value: float) -> float:
        return round(100 - self.y.percent(value), 2)

    def _path(self, points: Iterable[tuple[float, float]]) -> str:
        return " ".join(f"{self.x.percent(x)},{self._down(y)}" for x, y in points)


def sparkline(values: Sequence[float]) -> str:
    if len(values) < 2:
        return ""
    middle, span = (max(values) + min(values)) / 2, max(max(values) - min(values), 30)
    points = " ".join(
        f"{1 + 70 * n / (len(values) - 1):.0f},{10 - 18 * (value - middle) / span:.0f}"
        for n, value in enumerate(values)
    )
    return format_html(
        '<svg class="sparkline" width="72" height="20" aria-hidden="true">'
        '<polyline points="{}"/></svg>',
        points,
    )


def share_axis(title: str) -> Axis:
    """From nothing to everything, as for an expected score."""
    return Axis(0, 1, [(quarters / 4, f"{25 * quarters}%") for quarters in range(5)], title)
