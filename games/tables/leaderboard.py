from typing import Any

import django_tables2 as tables
from django.utils.html import format_html
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django_tables2.data import TableQuerysetData

from games.leaderboard import Leaderboard, Place, StandingRows
from games.models import Standing
from players import names
from players.templatetags.names import link_to
from pools.access import Request
from pools.charts import sparkline
from pools.dates import short_date
from pools.tables import PoolTable, most_first, styled
from pools.templatetags.figures import change


def rating_html(place: Place) -> str:
    if place.rating is None:
        return format_html('<span class="level">{}</span>', gettext("unrated"))
    mark = deviation = ""
    if place.provisional:
        mark = format_html('<abbr class="provisional" title="{}">?</abbr>', gettext("Provisional"))
    if place.deviation is not None:
        deviation = format_html('<small class="deviation">±{}</small>', place.deviation)
    return format_html('<b class="rating">{}{}</b>{}', place.rating, mark, deviation)


class Counted(TableQuerysetData):
    """Rows whose number is known, which spares the paginator a query."""

    def __init__(self, rows: StandingRows, count: int) -> None:
        super().__init__(rows)
        self.count = count

    def __len__(self) -> int:
        return self.count


class LeaderboardTable(PoolTable):
    rank = tables.Column(
        _("Rank"), order_by=("-shown", "name_order"), empty_values=(), attrs=styled("rank")
    )
    player = tables.Column(_("Player"), order_by=("name_order", "player_id"), attrs=styled("grow"))
    rating = most_first(_("Rating"), "number rating-cell", "shown", "-name_order")
    change = most_first(_("30 days"), "number", "change", "-name_order")
    trend = tables.Column(_("Trend"), orderable=False, empty_values=(), attrs=styled("wide"))
    record = most_first(_("W–D–L"), "number wide", "wins", "draws", "-name_order")
    last_played = most_first(_("Last played"), "number wide quiet", "last_played", "-name_order")

    def __init__(self, request: Request, board: Leaderboard, ranked: bool, search: str) -> None:
        self.board = board
        rows: Any = board.search(search) if search else board.rows(ranked)
        if any("change" in key for key in request.GET.getlist("sort")):
            rows = self._with_changes(rows)
        elif not search and not isinstance(rows, list):
            rows = Counted(rows, board.ranked_count if ranked else board.unranked_count)
        super().__init__(
            rows,
            request,
            board.pool,
            order_by=None if search else "rank" if ranked else "player",
            exclude=() if ranked else ("rank", "change"),
        )
        if not self.pool.draws:
            self.columns["record"].column.verbose_name = _("W–L")

    def load(self, records: list[Standing]) -> None:
        places = self.board.places(records)
        self.places = {place.player.pk: place for place in places}
        self.changes = self.board.changes(places)
        self.trends = self.board.trends(records)

    def _with_changes(self, rows: StandingRows) -> list[Standing]:
        """No column holds the change, so to sort by it takes everyone's."""
        everyone: list[Any] = list(rows)
        changes = self.board.changes(self.board.places(everyone))
        for row in everyone:
            row.change = changes[row.player_id] or 0
            row.name_order = names.sort_key(self.board.viewer.name(row.player))
        return everyone

    def has_provisional(self) -> bool:
        return any(place.provisional for place in self.places.values())

    def render_rank(self, record: Standing) -> str:
        rank = self.places[record.player_id].rank
        if rank is None:
            return format_html('<abbr title="{}">–</abbr>', gettext("Not ranked"))
        return format_html('<span class="top top-{0}">{0}</span>', rank) if rank <= 3 else str(rank)

    def render_player(self, record: Standing) -> str:
        return format_html(
            '{}<small class="narrow">{}</small>',
            link_to(record.player, self.viewer, self.pool.slug),
            " · ".join(filter(None, [self.render_record(record), self.render_last_played(record)])),
        )

    def render_rating(self, record: Standing) -> str:
        return rating_html(self.places[record.player_id])

    def render_change(self, record: Standing) -> str:
        return change(self.changes[record.player_id])

    def render_trend(self, record: Standing) -> str:
        return sparkline(self.trends[record.player_id])

    def render_record(self, record: Standing) -> str:
        draws = [record.draws] if self.pool.draws or record.draws else []
        return "–".join(map(str, [record.wins, *draws, record.losses]))

    def render_last_played(self, record: Standing) -> str:
        return short_date(record.last_played) if record.last_played else ""
