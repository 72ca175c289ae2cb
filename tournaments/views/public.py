"""The pages that anyone who can see the pool may read."""

from itertools import groupby
from typing import Any

from django.core.paginator import Paginator
from django.db.models import Count, Exists, OuterRef, Subquery
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _

from games.changes import with_changes
from pools.access import Request, pool_page
from pools.editions import followed
from pools.models import Pool
from tournaments import lifecycle
from tournaments.arrivals import is_tonight
from tournaments.board_rows import board_rows
from tournaments.format import Format
from tournaments.grid import Grid
from tournaments.models import Entry, Round
from tournaments.standings import Standings
from tournaments.table import by_name
from tournaments.words import TIE_BREAKS

from .pages import chart_page, find_entry, find_round, find_stage, show

PER_PAGE = 20


@pool_page
def tournaments(request: Request, pool: Pool) -> HttpResponse:
    latest_round = Round.objects.filter(tournament=OuterRef("pk")).order_by("-number")
    everything = pool.tournaments.annotate(
        players=Count("entries"),
        latest_round=Subquery(latest_round.values("number")[:1]),
        is_running=Exists(pool.tournaments.running().filter(pk=OuterRef("pk"))),
    ).order_by("-is_running", "-starts_on", "name", "pk")
    events = Paginator(everything.competitions(), PER_PAGE)
    nights = Paginator(everything.exclude(pk__in=pool.tournaments.competitions()), PER_PAGE)
    context = {
        "pool": pool,
        "title": _("Competitions"),
        "events": events.get_page(request.GET.get("page")),
        "nights": nights.get_page(request.GET.get("nights")),
        "runs_it": request.viewer.organizes(pool.pk) and not pool.archived,
    }
    return render(request, "tournaments/list.html", context)


@followed
@chart_page
def tournament(request: Request, chart: Format) -> HttpResponse:
    pages = {"entries": _players, "pairings": _pairings, "standings": _standings}
    return pages[chart.front_page](request, chart)


@followed
@chart_page
def pairings(request: Request, chart: Format, number: int | None = None) -> HttpResponse:
    return _pairings(request, chart, None if number is None else find_round(chart, number))


@chart_page
def standings(request: Request, chart: Format) -> HttpResponse:
    return _standings(request, chart)


@chart_page
def players(request: Request, chart: Format) -> HttpResponse:
    return _players(request, chart)


@chart_page
def crosstable(request: Request, chart: Format) -> HttpResponse:
    table = Standings(chart)
    context = {"section": "crosstable", "title": _("Crosstable")}
    return show(request, chart, "crosstable", standings=table, grid=Grid(table), **context)


@chart_page
def entry_card(request: Request, chart: Format, entry_id: int) -> HttpResponse:
    """One player's rounds, and the terms of each of their figures."""
    entry, after = find_entry(chart, entry_id), find_stage(request, chart)
    table = chart.table(after)
    explained = [column for column in table.columns if column.meaning]
    return show(
        request,
        chart,
        "card",
        title=request.viewer.label(entry.player),
        after=after,
        heading=chart.title_after(after),
        entry=entry,
        line=(line := table.line_of(entry)),
        tiles=[c for c in table.columns if c not in TIE_BREAKS.values()][:3],
        rounds=[] if chart.follows_its_games else _rounds_of(chart, entry)[:after],
        figures=[(c, list(table.terms(entry, c.key))) for c in explained if line],
    )


def _rounds_of(chart: Format, entry: Entry) -> list[tuple[Any, ...]]:
    boards = {row.board.round.number: row for row in board_rows(chart, chart.boards_of(entry))}
    return [
        (number, cell, chart.by_number.get(cell.opponent or 0), boards.get(number))
        for number, cell in enumerate(chart.crosstable.rows[entry.number], 1)
    ]


def _pairings(request: Request, chart: Format, round_: Round | None = None) -> HttpResponse:
    """One round and any earlier games still open; or all that are open, in any order."""
    if not chart.any_order:
        round_ = round_ or chart.current_round
    is_latest = round_ is None or (round_ == chart.current_round and not chart.any_order)
    outstanding = [board for board in chart.open_boards if is_latest and board.round != round_]
    own = chart.boards_in(round_.number) if round_ else []
    rows = board_rows(chart, own + outstanding)
    by_round = groupby(rows[len(own) :], key=lambda row: row.board.round)
    day = round_.day if round_ else chart.tournament.starts_on
    return show(
        request,
        chart,
        "pairings",
        section="pairings",
        title=str(round_ or _("Games to play")),
        round=round_,
        is_latest=is_latest,
        rows=rows[: len(own)],
        outstanding=[(earlier, list(group)) for earlier, group in by_round],
        resting=chart.resting_in(round_.number) if round_ else [],
        can_take_back=is_latest and lifecycle.can_take_back(chart),
        is_live=is_latest and not chart.any_order and is_tonight(day),
    )


def _standings(request: Request, chart: Format) -> HttpResponse:
    after = find_stage(request, chart)
    standings, stages = Standings(chart, after), sorted(chart.stages)
    categories = standings.categories(with_ages=request.viewer.organizes(chart.pool.pk))
    chosen = next((c for c in categories if c.key == request.GET.get("list")), None)
    return show(
        request,
        chart,
        "standings",
        section="standings",
        title=_("Standings"),
        heading=chart.title_after(after),
        here=reverse("standings", args=[chart.pool.slug, chart.tournament.pk]),
        after=after,
        earlier=max((n for n in stages[:-1] if n < (after or stages[-1])), default=None),
        later=min((n for n in stages[:-1] if n > (after or 0)), default=None),
        standings=standings,
        table=standings.table,
        lines=standings.table.among(chosen.includes).lines if chosen else standings.listed,
        categories=categories,
        category=chosen,
        side_games=with_changes(standings.side_games),
        **chart.page_context(after, standings.table),
    )


def _players(request: Request, chart: Format) -> HttpResponse:
    byes = [bye for bye in chart.byes if bye.round > chart.rounds_paired]
    rated = chart.pool.shows_ratings_to(request.viewer)
    entries = chart.entries if rated else sorted(chart.entries, key=by_name)
    rows = [(entry, [bye for bye in byes if bye.entry == entry]) for entry in entries]
    context = {"section": "entries", "title": _("Players")}
    return show(request, chart, "players", rows=rows, rated=rated, **context)
