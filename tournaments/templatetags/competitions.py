"""Competitions on pages that are not theirs."""

from functools import partial
from typing import Any

from django import template
from django.db.models import Exists, OuterRef

from games.models import Game
from games.sentences import sentence
from players.models import Player
from players.templatetags.names import viewer_of
from players.viewer import Viewer
from pools.models import Pool
from pools.snapshot import remembered
from pools.templatetags.figures import change
from tournaments.format import Format, chart_of
from tournaments.models import Tournament, formats_with
from tournaments.recap import Recap

register = template.Library()
# Each is a whole table to work out.
MOST_SHOWN = 6


def _has_competitions(pool: Pool) -> bool:
    return not pool.in_use.formats.isdisjoint(formats_with("is_competition"))


@register.simple_tag
def running_competitions(pool: Pool, viewer: Viewer) -> list[tuple[Format, Any]]:
    if not _has_competitions(pool):
        return []
    running = pool.tournaments.running().order_by("-starts_on", "name", "pk")[:MOST_SHOWN]
    return [(chart, chart.glimpse(viewer.label)) for chart in map(chart_of, running)]


@register.simple_tag
def places_of(player: Player, pool: Pool) -> list[dict[str, Any]]:
    """In the running competitions, and then the latest ones."""
    theirs = pool.tournaments.competitions().filter(entries__player=player)
    if not (_has_competitions(pool) and theirs.exists()):
        return []
    is_running = Exists(pool.tournaments.running().filter(pk=OuterRef("pk")))
    places = []
    for tournament in theirs.order_by(~is_running, "-starts_on", "-pk")[:MOST_SHOWN]:
        chart, table = remembered(tournament, "table", partial(_with_table, tournament))
        if chart.has_a_table and (line := table.line_of(chart.by_player[player.pk])):
            ranked = sum(bool(each.place) for each in table.lines)
            places.append({"chart": chart, "line": line, "of": ranked})
    return places


def _with_table(tournament: Tournament) -> tuple[Format, Any]:
    chart = chart_of(tournament)
    return chart, chart.table()


@register.filter
def change_of(recap: Recap, player: Player) -> str:
    return change(recap.changes.get(player))


@register.simple_tag
def held_taps(pool: Pool) -> int:
    return pool.taps.held().count()


@register.simple_tag(takes_context=True)
def in_a_sentence(context: template.Context, game: Game) -> str:
    return sentence(game, viewer_of(context), None)
