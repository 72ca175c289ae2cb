from collections import Counter
from typing import Any

import django_tables2 as tables
from django.utils.html import format_html
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from players import names
from players.templatetags.names import link_to
from pools.access import Request
from pools.models import Pool
from pools.tables import PoolTable, most_first, styled
from pools.templatetags.figures import change

from .figures import Campaign, Rating

SeasonRow = dict[str, Any]
RATING_COLUMNS = ("rank", "opening", "closing", "change")


def _rating_html(rating: Rating | None) -> str:
    if rating is None:
        return format_html('<span class="level">{}</span>', gettext("unrated"))
    if not rating.provisional:
        return str(rating.shown)
    mark = '{}<abbr class="provisional" title="{}">?</abbr>'
    return format_html(mark, rating.shown, gettext("Provisional"))


def _ranked(rows: list[SeasonRow]) -> list[SeasonRow]:
    rows.sort(key=lambda row: (-row["closing"], row["name"]))
    level: Counter[int] = Counter()
    for place, row in enumerate(rows, 1):
        row["place"], row["rank"] = place, place - level[row["closing"]]
        level[row["closing"]] += 1
    return rows


class SeasonTable(PoolTable):
    """By the rating at the season's end, or by name where that is hidden."""

    rank = tables.Column(_("Rank"), order_by="place", empty_values=(), attrs=styled("rank"))
    name = tables.Column(_("Player"), empty_values=(), attrs=styled("grow"))
    opening = most_first(_("Opening"), "number rating-cell wide quiet", "opening")
    closing = most_first(_("Rating"), "number rating-cell", "closing")
    change = most_first(_("Change"), "number", "change")
    games = most_first(_("Games"), "number wide", "games")
    wins = most_first(_("W–D–L"), "number wide", "wins")
    percent = most_first(_("Score"), "number wide", "percent")

    def __init__(self, campaigns: list[Campaign], request: Request, pool: Pool) -> None:
        rows: list[SeasonRow] = [
            {
                "campaign": campaign,
                "name": names.sort_key(request.viewer.name(campaign.player)),
                "opening": campaign.opening.shown if campaign.opening else 0,
                "closing": campaign.closing.shown if campaign.closing else 0,
                "change": campaign.change or 0,
                "games": campaign.games,
                "wins": campaign.record.wins,
                "percent": campaign.record.percent,
            }
            for campaign in campaigns
        ]
        if pool.shows_ratings_to(request.viewer):
            super().__init__(_ranked(rows), request, pool, order_by="rank")
        else:
            rows.sort(key=lambda row: (row["name"], row["campaign"].player.pk))
            super().__init__(rows, request, pool, order_by="name", exclude=RATING_COLUMNS)
        if not pool.draws:
            self.columns["wins"].column.verbose_name = _("W–L")

    def render_rank(self, record: SeasonRow) -> str:
        if record["campaign"].closing is None:
            return ""
        rank = record["rank"]
        return format_html('<span class="top top-{0}">{0}</span>', rank) if rank <= 3 else str(rank)

    def render_name(self, record: SeasonRow) -> str:
        return format_html(
            '{}<small class="narrow">{} · {}</small>',
            link_to(record["campaign"].player, self.viewer, self.pool.slug),
            self.render_wins(record),
            self.render_percent(record),
        )

    def render_opening(self, record: SeasonRow) -> str:
        return _rating_html(record["campaign"].opening)

    def render_closing(self, record: SeasonRow) -> str:
        return format_html("<b>{}</b>", _rating_html(record["campaign"].closing))

    def render_change(self, record: SeasonRow) -> str:
        return change(record["campaign"].change)

    def render_wins(self, record: SeasonRow) -> str:
        score = record["campaign"].record
        return str(score) if self.pool.draws or score.draws else score.without_draws

    def render_percent(self, record: SeasonRow) -> str:
        return f"{record['percent']}%"
