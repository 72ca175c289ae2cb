from typing import Any

import django_tables2 as tables
from django.utils.html import format_html
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.leaderboard import Leaderboard, Place
from games.models import Standing
from players.templatetags.names import link_to
from pools.access import Request
from pools.charts import sparkline
from pools.dates import short_date
from pools.tables import PoolTable, styled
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


def _best_first(title: Any, *order: str, style: str) -> tables.Column:
    return tables.Column(
        title,
        order_by=(*order, "-name_order"),
        initial_sort_descending=True,
        empty_values=(),
        attrs=styled(style),
    )


class LeaderboardTable(PoolTable):
    rank = tables.Column(
        _("Rank"), order_by=("-shown", "name_order"), empty_values=(), attrs=styled("rank")
    )
    player = tables.Column(_("Player"), order_by=("name_order", "player_id"), attrs=styled("grow"))
    rating = _best_first(_("Rating"), "shown", style="number rating-cell")
    change = _best_first(_("30 days"), "change", style="number")
    trend = tables.Column(_("Trend"), orderable=False, empty_values=(), attrs=styled("wide"))
    record = _best_first(_("W–D–L"), "wins", "draws", style="number wide")
    last_played = _best_first(_("Last played"), "last_played", style="number wide quiet")

    def __init__(self, data: Any, request: Request, board: Leaderboard, **kwargs: Any) -> None:
        self.board = board
        super().__init__(data, request, board.pool, **kwargs)
        if not self.pool.draws:
            self.columns["record"].column.verbose_name = _("W–L")

    def load(self, records: list[Standing]) -> None:
        self.places = {place.player.pk: place for place in self.board.places(records)}
        self.trends = self.board.trends(records)

    def has_provisional(self) -> bool:
        return any(place.provisional for place in self.places.values())

    def render_rank(self, record: Standing) -> str:
        rank = self.places[record.player_id].rank or 0
        return format_html('<span class="top">{}</span>', rank) if rank <= 3 else str(rank)

    def render_player(self, record: Standing) -> str:
        return format_html(
            '{}<small class="narrow">{}</small>',
            link_to(record.player, self.viewer, self.pool.slug),
            " · ".join(filter(None, [self.render_record(record), self.render_last_played(record)])),
        )

    def render_rating(self, record: Standing) -> str:
        return rating_html(self.places[record.player_id])

    def render_change(self, record: Standing) -> str:
        return change(self.places[record.player_id].change)

    def render_trend(self, record: Standing) -> str:
        return sparkline(self.trends[record.player_id])

    def render_record(self, record: Standing) -> str:
        draws = [record.draws] if self.pool.draws or record.draws else []
        return "–".join(map(str, [record.wins, *draws, record.losses]))

    def render_last_played(self, record: Standing) -> str:
        return short_date(record.last_played) if record.last_played else ""
