"""The site in sections, each with a digest of all that its pages are drawn from.

A section is drawn again only when that changes, so a digest may hold too much, never too little.
"""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from functools import partial
from typing import Any

from django.db.models import Model
from django.urls import reverse
from django.utils import timezone

from games.leaderboard import IDLE_AFTER
from games.tables.games import GamesTable
from games.tables.history import HistoryTable
from pools.models import Pool
from pools.systems.replay import LineKind
from seasons.models import Award
from tournaments import models
from tournaments.format import chart_of

from .addresses import Addresses
from .digests import digest, rows

THEMES = ("", "?theme=dark", "?theme=auto")
# Each with its way to the tournament.
TOURNAMENT_TABLES: dict[type[Model], str] = {
    models.Entry: "tournament",
    models.Round: "tournament",
    models.Match: "tournament",
    models.KeptApart: "first__tournament",
    models.Bye: "entry__tournament",
    models.TieDecision: "round__tournament",
    models.Board: "round__tournament",
    models.MatchBoard: "match__tournament",
}
# A club night is still tonight's for some hours after midnight.
STILL_FRESH = timedelta(days=2)


@dataclass(frozen=True)
class SiteSection:
    first_pages: Sequence[str]
    drawn_from: str
    # A tournament's, which take time to list. Whatever they lead to under the first is its own.
    more_pages: Callable[[], list[str]] | None = None
    # Those that its list of games is split into.
    years: Sequence[int] = ()

    @property
    def name(self) -> str:
        return self.first_pages[0]

    def has(self, address: str, linked_from: str) -> bool:
        """Further pages of the same list are its own too, but a year is a section."""
        path, _, query = address.partition("?")
        if self.more_pages and path.startswith(self.name):
            return True
        return bool(query) and "year=" not in query and path == linked_from.partition("?")[0]


def site_sections(pools: list[Pool], addresses: Addresses) -> list[SiteSection]:
    each = [PoolSections(pool, addresses.game_pages_from[pool.slug]) for pool in pools]
    everything = digest([pool.everything for pool in each])
    front = SiteSection([reverse("home"), reverse("about")], everything)
    return [*(section for pool in each for section in pool.sections(everything)), front]


class PoolSections:
    def __init__(self, pool: Pool, game_pages_from: date) -> None:
        self.pool, self.game_pages_from, self.today = pool, game_pages_from, timezone.localdate()
        self.home = pool.get_absolute_url()
        self._read_games()
        self._read_tournaments()
        tabs = bool(pool.in_use.formats), pool.in_use.seasons, bool(self.by_day)
        self.frame = digest(rows(Pool.objects.filter(pk=pool.pk)), rows(pool.rules.all()), tabs)
        self.seasons = digest(
            rows(pool.seasons.all()), rows(Award.objects.filter(season__pool=pool))
        )
        self.everything = digest(
            *(self.frame, self.up_to(date.max), self.seasons, self.of_tournament),
            *(rows(pool.memberships.all()), self.today),
        )

    def sections(self, whole_club: str) -> Iterator[SiteSection]:
        """Those that others lead to come first."""
        yield from self._days()
        yield from self._tournaments()
        yield from self._seasons()
        yield from self._players(whole_club)
        listed = [(game.played_on, game.id) for day in self.by_day.values() for game in day]
        yield from self._list(
            self._address("games"), listed, GamesTable.rows_per_page, self.everything
        )
        names = ["leaderboard", "tournaments", "seasons", "feed"]
        names += [] if self.pool.hide_ratings else ["how_ratings_work"]
        embeds = (self._address("embed") + theme for theme in THEMES)
        yield SiteSection([*map(self._address, names), *embeds], self.everything)

    def up_to(self, day: date) -> str:
        """The digest of the pool's whole history to the end of that day."""
        return self.history[bisect_right(self.dates, day)]

    def _read_games(self) -> None:
        pool, events = self.pool, dict(self.pool.events.values_list("pk", "name"))
        self.games = {game.id: game for game in pool.games.values_list(named=True)}
        self.lines: dict[int, list[Any]] = defaultdict(list)
        # By player: the day, and the id of a game or else the line itself.
        self.histories: dict[int, list[tuple[date, Any]]] = defaultdict(list)
        on_day: dict[date, list[Any]] = defaultdict(list)
        # Not their ids, which a replay may change.
        columns = [field.attname for field in pool.rating_changes.model._meta.concrete_fields[1:]]
        for line in pool.rating_changes.order_by("player", "number").values_list(
            *columns, named=True
        ):
            if game := self.games.get(line.game_id or 0):
                self.lines[game.id].append(line)
                self.histories[line.player_id].append((game.played_on, game.id))
            else:
                on_day[line.day].append(tuple(line))
                self.histories[line.player_id].append((line.day, tuple(line)))
        for adjustment in pool.adjustments.values_list(named=True):
            on_day[adjustment.day].append(tuple(adjustment))
        self.of_game: dict[int, str] = {}
        self.by_day: dict[date, list[Any]] = defaultdict(list)
        for pk, game in self.games.items():
            lines = map(tuple, self.lines[pk])
            self.of_game[pk] = digest(tuple(game), events.get(game.event_id or 0), *lines)
            on_day[game.played_on].append(self.of_game[pk])
            if not game.voided:
                self.by_day[game.played_on].append(game)
        self.dates, self.history = sorted(on_day), [""]
        for day in self.dates:
            self.history.append(digest(self.history[-1], on_day[day]))

    def _read_tournaments(self) -> None:
        pool = self.pool
        self.tournaments = list(pool.tournaments.order_by("pk"))
        self.parts: dict[tuple[int, type[Model]], list[Any]] = defaultdict(list)
        for model, way in TOURNAMENT_TABLES.items():
            columns = [field.attname for field in model._meta.concrete_fields]
            found = model._default_manager.filter(**{f"{way}__pool": pool}).order_by("pk")
            for row in found.values_list(*columns, way, named=True):
                self.parts[row[-1], model].append(row)
        of_event, families = defaultdict(list), defaultdict(list)
        for game in self.games.values():
            of_event[game.event_id].append(game.id)
        own_rows = {row[0]: row for row in rows(pool.tournaments.all())}
        for each in self.tournaments:
            families[each.family or -each.pk].append(own_rows[each.pk])
        self.ratings_today = {
            row.player_id: pool.system.shown_on(row.state, self.today)
            for row in pool.standings.all()
        }
        self.games_in: dict[int, list[int]] = {}
        self.of_tournament: dict[int, str] = {}
        self.tournaments_of: dict[int, list[str]] = defaultdict(list)
        for each in self.tournaments:
            boards = self.parts[each.pk, models.Board] + self.parts[each.pk, models.MatchBoard]
            ids = {board.game_id for board in boards} & self.games.keys()
            self.games_in[each.pk] = games = sorted({*ids, *of_event[each.event_id or 0]})
            # Until round 1 is paired, players are numbered by today's ratings.
            unseeded = (
                [] if self.parts[each.pk, models.Round] else self.parts[each.pk, models.Entry]
            )
            self.of_tournament[each.pk] = digest(
                families[each.family or -each.pk],
                [self.parts[each.pk, model] for model in TOURNAMENT_TABLES],
                [self.ratings_today.get(entry.player_id) for entry in unseeded],
                self._rated(games),
            )
            for game_id in games:
                self.tournaments_of[game_id].append(self.of_tournament[each.pk])

    def _days(self) -> Iterator[SiteSection]:
        """A recap, and its games' pages."""
        days = [None, *self.by_day, None]
        brought = digest(rows(self.pool.memberships.exclude(rating=None)))
        for index, (day, games) in enumerate(self.by_day.items()):
            ids = [game.id for game in games]
            # Those who brought a rating are ranked until the latest rated game is a year on.
            lists_newcomers = day - IDLE_AFTER <= (days[1] or day) or not any(
                line.kind == LineKind.RATED for pk in ids for line in self.lines[pk]
            )
            pages = [f"{self.home}games/{pk}/" for pk in ids if day >= self.game_pages_from]
            yield self._section(
                [self._address("recap", day), *pages],
                *(self._rated(ids), days[index : index + 3], day < self.today, bool(pages)),
                [self.tournaments_of[pk] for pk in ids],
                lists_newcomers and brought,
            )

    def _tournaments(self) -> Iterator[SiteSection]:
        for each in self.tournaments:
            entries, rounds, matches = (
                self.parts[each.pk, model] for model in (models.Entry, models.Round, models.Match)
            )
            games = self.games_in[each.pk]
            days = [each.starts_on, *(row.day for row in rounds + matches if row.day)]
            days += [self.games[pk].played_on for pk in games]
            drawn_from = digest(
                self.frame,
                self.of_tournament[each.pk],
                [self.games[pk].played_on >= self.game_pages_from for pk in games],
                min(self.today, max(days) + STILL_FRESH),
                self._todays_ratings_in(each),
            )
            pages = partial(self._pages_of, each, entries, rounds, matches)
            yield SiteSection([each.get_absolute_url()], drawn_from, more_pages=pages)

    def _pages_of(
        self, tournament: models.Tournament, entries: list, rounds: list, matches: list
    ) -> list[str]:
        """All that pages elsewhere may lead to."""
        pk, chart = tournament.pk, chart_of(tournament)
        pages = [self._address("round", pk, row.number) for row in rounds]
        pages += [self._address("match", pk, row.id) for row in matches]
        if chart.is_competition:
            table = self._address("standings", pk)
            pages += [table, *(f"{table}?round={number}" for number in chart.stages)]
            pages += [self._address("entry_card", pk, row.id) for row in entries]
            pages += [self._address("embed_standings", pk) + theme for theme in THEMES]
        return pages

    def _todays_ratings_in(self, tournament: models.Tournament) -> list[int | None]:
        """A board shows today's rating where its game has given none."""
        if tournament.format.paired_by_points:
            return []
        players = {row.id: row.player_id for row in self.parts[tournament.pk, models.Entry]}

        def gave_ratings(game_id: int) -> bool:
            lines = self.lines.get(game_id, [])
            return sum(each.kind == LineKind.RATED and bool(each.rating) for each in lines) == 2

        return [
            self.ratings_today.get(players[entry])
            for board in self.parts[tournament.pk, models.Board]
            if not gave_ratings(board.game_id)
            for entry in (board.white_id, board.black_id)
        ]

    def _seasons(self) -> Iterator[SiteSection]:
        for season in self.pool.seasons.all():
            drawn_from: object = self.everything
            if season.ends_on < self.today:
                games = [pk for pk, game in self.games.items() if game.played_on <= season.ends_on]
                begun = (t.pk for t in self.tournaments if t.starts_on <= season.ends_on)
                drawn_from = (
                    *(self.seasons, self.up_to(season.ends_on), self._rated(games)),
                    [self.of_tournament[pk] for pk in begun],
                    min(self.game_pages_from, season.ends_on + timedelta(days=1)),
                )
            yield self._section([self._address("season", season.pk)], drawn_from)

    def _players(self, whole_club: str) -> Iterator[SiteSection]:
        """Their pages show their rank, and their ratings in other pools."""
        for pk, is_guest in self.pool.memberships.order_by("pk").values_list(
            "player", "player__guest"
        ):
            listed = [] if is_guest else self.histories[pk]
            if self.pool.hide_ratings:
                listed = [(day, what) for day, what in listed if isinstance(what, int)]
            address = self._address("player", pk)
            yield from self._list(address, listed, HistoryTable.rows_per_page, whole_club)

    def _list(
        self, address: str, listed: list[tuple[date, Any]], rows_per_page: int, drawn_from: str
    ) -> Iterator[SiteSection]:
        """A page with the latest of these, and if they do not all fit, one for each year."""
        by_year = defaultdict(list)
        for day, what in listed if len(listed) > rows_per_page else ():
            by_year[day.year].append((self.of_game.get(what, what), day >= self.game_pages_from))
        years = sorted(by_year, reverse=True)
        for year in years:
            own = digest(self.frame, by_year[year], years)
            yield SiteSection([f"{address}?year={year}"], own, years=years)
        yield SiteSection([address], drawn_from, years=years)

    def _rated(self, game_ids: Iterable[int]) -> str:
        """The history up to the end of these games' periods."""
        days = [date.min]
        for pk in game_ids:
            days += [self.games[pk].played_on, *(line.day for line in self.lines[pk])]
        return self.up_to(max(days))

    def _section(self, first_pages: list[str], *drawn_from: object) -> SiteSection:
        return SiteSection(first_pages, digest(self.frame, drawn_from))

    def _address(self, name: str, *args: object) -> str:
        return reverse(name, args=[self.pool.slug, *args])
