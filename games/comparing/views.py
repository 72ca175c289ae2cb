from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from games.views.rules import as_typed
from pools.access import Request, ratings_page
from pools.charts import Chart, Point, Series, share_axis
from pools.models import Pool
from pools.templatetags.figures import words

from .comparison import Comparison, Contender
from .sample import Sample

# What anyone may ask for, and what an organizer may. The command has no limit.
MOST_GAMES = 5000
MOST_GAMES_ON_REQUEST = 50_000


@ratings_page
def compare_rules(request: Request, pool: Pool) -> HttpResponse:
    may_ask = request.viewer.organizes(pool.pk)
    asked = may_ask and "more" in request.GET
    sample = Sample.of(pool, MOST_GAMES_ON_REQUEST if asked else MOST_GAMES)
    comparison = sample.cached_comparison()
    context = {"pool": pool, "sample": sample, "comparison": comparison}
    if comparison:
        context["chart"] = calibration_chart(comparison)
        context["more_games"] = MOST_GAMES_ON_REQUEST if may_ask and not asked else None
        best = comparison.best
        if request.viewer.is_admin and not pool.archived and best.system and best.gap:
            context["adoption"] = as_typed(pool, best.system)
    return render(request, "games/compare_rules.html", context)


def calibration_chart(comparison: Comparison) -> Chart | None:
    best, own = comparison.best, comparison.own
    if len(own.marks.calibration) < 2:
        return None
    lines = [Series([Point(0, 0), Point(1, 1)], "guide-line dashed", _("Just as expected"))]
    if best is not own:
        lines.append(_line(own, "series-2"))
    return Chart(
        _("Scores made against scores expected"),
        share_axis(_("Score expected")),
        share_axis(_("Score made")),
        [*lines, _line(best, "series-1")],
    )


def _line(contender: Contender, style: str) -> Series:
    label = _("Expected %(expected).0f%%, made %(made).0f%%, in %(games)d games")
    points = [
        Point(
            expected,
            made,
            label % {"expected": 100 * expected, "made": 100 * made, "games": games},
        )
        for expected, made, games in contender.marks.calibration
    ]
    return Series(points, style, words(contender.name))
