from dataclasses import dataclass
from typing import Any

import django_tables2 as tables
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games import scores
from games.history import HistoryLine
from players import names
from players.templatetags.names import link_to
from pools.access import Request
from pools.dates import short_date
from pools.models import Pool
from pools.systems.replay import LineKind
from pools.tables import PoolTable, styled

from .games import game_change


def outcome(entry: HistoryLine) -> str:
    if entry.change.kind == LineKind.ADJUSTMENT:
        return gettext("Adjustment")
    if entry.change.kind == LineKind.DECAY:
        return gettext("Time away")
    return entry.outcome.word


@dataclass(frozen=True)
class HistoryRow:
    """An entry, with what it sorts by."""

    entry: HistoryLine
    name: str
    points: int


class HistoryTable(PoolTable):
    rows_per_page = 20

    date = tables.Column(
        _("Date"), "entry__day", order_by="entry__number", attrs=styled("wide nowrap quiet")
    )
    opponent = tables.Column(_("Opponent"), order_by="name", empty_values=(), attrs=styled("grow"))
    side = tables.Column(_("Side"), orderable=False, empty_values=(), attrs=styled("wide quiet"))
    result = tables.Column(_("Result"), orderable=False, empty_values=(), attrs=styled("nowrap"))
    before = tables.Column(
        _("Before"), orderable=False, empty_values=(), attrs=styled("number quiet before")
    )
    points = tables.Column(_("Change"), initial_sort_descending=True, attrs=styled("number"))
    after = tables.Column(_("After"), orderable=False, empty_values=(), attrs=styled("number"))

    class Meta:
        order_by = "-date"
        attrs = {"class": "history"}

    def __init__(
        self, entries: list[HistoryLine], request: Request, pool: Pool, **kwargs: Any
    ) -> None:
        rows = [
            HistoryRow(
                entry,
                names.sort_key(request.viewer.name(entry.opponent)) if entry.opponent else "",
                entry.change.points or 0,
            )
            for entry in entries
        ]
        self.shows_ratings = pool.shows_ratings_to(request.viewer)
        hidden = () if self.shows_ratings else ("before", "points", "after")
        super().__init__(rows, request, pool, exclude=hidden, **kwargs)

    def render_date(self, record: HistoryRow) -> str:
        return short_date(record.entry.day)

    def render_opponent(self, record: HistoryRow) -> str:
        entry = record.entry
        who: str
        if entry.opponent:
            link = link_to(entry.opponent, self.viewer, self.pool.slug)
            rating = entry.opponent_rating if self.shows_ratings else None
            who = format_html('{} <span class="quiet">{}</span>', link, rating or "")
        else:
            who = entry.reason or "" if self.viewer.organizes(self.pool.pk) else ""
        return format_html('{}<small class="narrow">{}</small>', who, short_date(entry.day))

    def render_side(self, record: HistoryRow) -> str:
        if not record.entry.game_id:
            return ""
        return self.pool.sides[0] if record.entry.is_white else self.pool.sides[1]

    def render_result(self, record: HistoryRow) -> str:
        entry = record.entry
        if entry.game_id:
            address = reverse("game", args=[self.pool.slug, entry.game_id])
        elif entry.adjustment_id and self.viewer.organizes(self.pool.pk):
            address = reverse("edit_adjustment", args=[self.pool.slug, entry.adjustment_id])
        else:
            return outcome(entry)
        style = entry.outcome.style if entry.game_id else "level"
        score = entry.game_score or ""
        score = score and f" {scores.shown(score if entry.is_white else scores.turned(score))}"
        return format_html(
            '<a class="{}" href="{}">{}</a>{}', style, address, outcome(entry), score
        )

    def render_before(self, record: HistoryRow) -> int | str:
        shown = record.entry.change
        return shown.before if shown.moved and shown.before is not None else ""

    def render_points(self, record: HistoryRow) -> str:
        shown = record.entry.change
        if shown.points is not None:
            return game_change(shown)
        if shown.kind == LineKind.EARLIER_IN_PERIOD:
            note = gettext("rated together")
        elif shown.kind == LineKind.RATED and shown.after is not None:
            note = gettext("first rating")
        elif shown.kind == LineKind.RATED:
            note = gettext("unrated")
        else:
            note = gettext("not rated")
        return format_html('<small class="quiet">{}</small>', note)

    def render_after(self, record: HistoryRow) -> str:
        shown = record.entry.change
        if not shown.moved or shown.after is None:
            return ""
        return format_html("<b>{}</b>", shown.after)
