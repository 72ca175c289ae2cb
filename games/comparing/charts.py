from django.utils.translation import gettext as _

from pools.charts import Chart, Line, Point
from pools.share_axis import share_axis
from pools.templatetags.figures import words

from .comparison import Comparison, Contender


def calibration_chart(comparison: Comparison) -> Chart | None:
    best, own = comparison.best, comparison.own
    if len(own.marks.calibration) < 2:
        return None
    lines = [Line([Point(0, 0), Point(1, 1)], "guide-line dashed", _("Just as expected"))]
    if best is not own:
        lines.append(_line(own, "series-2"))
    return Chart(
        _("Scores made against scores expected"),
        share_axis(_("Score expected")),
        share_axis(_("Score made")),
        [*lines, _line(best, "series-1")],
    )


def _line(contender: Contender, style: str) -> Line:
    label = _("Expected %(expected).0f%%, made %(made).0f%%, in %(games)d games")
    points = [
        Point(
            expected,
            made,
            label % {"expected": 100 * expected, "made": 100 * made, "games": games},
        )
        for expected, made, games in contender.marks.calibration
    ]
    return Line(points, style, words(contender.name))
