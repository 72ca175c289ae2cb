from collections import Counter
from collections.abc import Sequence

from django.urls import reverse
from django.utils.translation import gettext as _

from players.viewer import Viewer
from pools.charts import Axis, Chart, Point, Series, date_axis, number_axis
from pools.dates import short_date
from pools.models import Pool
from pools.templatetags.figures import signed

from .history import HistoryLine
from .tables.history import outcome

# More would overlap. The line itself still passes through every rating.
MOST_DOTS = 60
MOST_POINTS = 600
# Two deviations either side hold the true strength 95 times in 100.
BAND_DEVIATIONS = 2
# How far the axis goes beyond the ratings for the band's sake, as a share of their range.
BAND_ROOM = 0.1


def rating_chart(pool: Pool, entries: Sequence[HistoryLine], viewer: Viewer) -> Chart | None:
    moves = [entry for entry in entries if entry.change.moved and entry.change.after is not None]
    if not moves:
        return None
    days = sorted(entry.counted_on for entry in moves)
    xs = _spread_over_days(moves)
    drawn = _thinned(list(range(len(moves))), moves, MOST_POINTS)
    dotted = set(_thinned(drawn, moves, MOST_DOTS))

    start = moves[0].change.before
    points = [] if start is None else [Point(days[0].toordinal(), start)]
    band = []
    for index in drawn:
        entry, rating = moves[index], moves[index].change.after or 0
        label, link = _caption(pool, entry, viewer) if index in dotted else ("", "")
        points.append(Point(xs[index], rating, label, link))
        if entry.deviation:
            spread = BAND_DEVIATIONS * entry.deviation
            band.append((xs[index], rating - spread, rating + spread))
    axis = _rating_axis([point.y for point in points], band)
    band = [(x, max(low, axis.low), min(high, axis.high)) for x, low, high in band]
    return Chart(_("Rating over time"), date_axis(days[0], days[-1]), axis, [Series(points)], band)


def _rating_axis(ratings: list[float], band: Sequence[tuple[float, float, float]]) -> Axis:
    """A newcomer's band can be 1,400 points wide, and would flatten the line."""
    low, high = min(ratings), max(ratings)
    room = BAND_ROOM * (high - low)
    edges = [min(max(edge, low - room), high + room) for _x, *both in band for edge in both]
    return number_axis(ratings + edges, least_span=50)


def _spread_over_days(moves: Sequence[HistoryLine]) -> list[float]:
    """A night's games share out their day, so that one night alone still makes a line."""
    total = Counter(entry.counted_on for entry in moves)
    seen: Counter[object] = Counter()
    xs: list[float] = []
    for entry in moves:
        day = entry.counted_on
        seen[day] += 1
        # An adjustment dated in mid-month comes after that month's games.
        xs.append(max(day.toordinal() + seen[day] / total[day], xs[-1] if xs else 0))
    return xs


def _thinned(indexes: list[int], moves: Sequence[HistoryLine], most: int) -> list[int]:
    """Evenly spaced, but always with the latest and the peak."""
    peak = max(indexes, key=lambda index: moves[index].change.after or 0)
    step = -(-len(indexes) // most)
    return sorted({peak, *indexes[::-step]})


def _caption(pool: Pool, entry: HistoryLine, viewer: Viewer) -> tuple[str, str]:
    points = entry.change.points
    rating = f"{entry.change.after} ({signed(points)})" if points else str(entry.change.after)
    what = outcome(entry)
    if entry.opponent:
        what = f"{what}, {viewer.name(entry.opponent)}"
    link = reverse("game", args=[pool.slug, entry.game_id]) if entry.game_id else "#games"
    return f"{rating} · {short_date(entry.day)} · {what}", link
