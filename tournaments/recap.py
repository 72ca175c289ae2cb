"""One day in a pool, read from its games however they came in. Nothing of it is stored."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property

from django.db.models import Q
from django.urls import reverse
from django.utils.translation import gettext as _

from games import highlights
from games.history import Record
from games.leaderboard import Leaderboard, Place
from games.models import Game
from games.movers import Mover, PlayerDay, movers_among, player_days
from games.scoring import WHITE_SCORE
from players import names
from players.models import Player
from players.viewer import Viewer
from pools.models import Pool

from .format import Format, chart_of
from .models import SIDE_GAME, Board
from .table import Text

MOST_LISTED = 300
# More are no day's play: a file with no dates puts a club's whole history on one.
MOST_SUMMED_UP = 2000
TOP = 5


@dataclass(frozen=True)
class NightScore:
    player: Player
    points: float
    record: Record


@dataclass(frozen=True)
class RecapTable:
    title: Text
    # Place, player and the figure that decides.
    lines: list[tuple[int, Player, str]]
    address: str


@dataclass
class RecapPart:
    """The day's games of one competition or event, or those of none."""

    title: str
    day: date
    chart: Format | None
    # By their round or match, if they have one.
    games: dict[str, list[Game]] = field(default_factory=dict)

    @cached_property
    def is_latest(self) -> bool:
        games = (board.counted_game for board in (self.chart.boards if self.chart else ()))
        return all(game.played_on <= self.day for game in games if game)

    @cached_property
    def table(self) -> RecapTable | None:
        chart = self.chart
        if not (chart and chart.is_competition and chart.is_played_in_the_room):
            return None
        # Rounds that are played in any order have no table for an earlier day.
        undated = chart.any_order and not chart.takes_any_game
        after = None if undated else chart.stage_on(self.day)
        if chart.has_bracket or after == 0 or (undated and not self.is_latest):
            return None
        table = chart.table(after)
        decider = table.decider
        lines = [
            (
                line.place,
                line.entry.player,
                decider.shown(line.values[decider.key]) if decider else "",
            )
            for line in table.lines
            if line.place
        ]
        address = reverse("standings", args=[chart.pool.slug, chart.tournament.pk])
        query = f"?round={after}" if after else ""
        return RecapTable(chart.title_after(after), lines[:TOP], address + query)

    def in_brief(self, name: Callable[[Player], str]) -> list[list[str]]:
        return self.chart.in_brief(name) if self.chart and self.is_latest else []


class Recap:
    def __init__(self, pool: Pool, day: date) -> None:
        self.pool = pool
        self.day = day
        # It is made to be passed on, so it hides them from organizers too.
        self.shows_ratings = pool.shows_ratings_to(Viewer())
        self._system = pool.rulebook.on(day)
        self._all_days = pool.games.not_void().values_list("played_on", flat=True)

    def get_absolute_url(self) -> str:
        return reverse("recap", args=[self.pool.slug, self.day])

    @cached_property
    def earlier(self) -> date | None:
        return self._all_days.filter(played_on__lt=self.day).last()

    @cached_property
    def later(self) -> date | None:
        return self._all_days.filter(played_on__gt=self.day).first()

    @cached_property
    def count(self) -> int:
        return self._all_days.filter(played_on=self.day).count()

    @cached_property
    def games(self) -> list[Game]:
        games = self.pool.games.not_void().filter(played_on=self.day)
        return list(games.select_related("white", "black", "event")[:MOST_SUMMED_UP])

    @property
    def unlisted(self) -> int:
        return max(self.count - MOST_LISTED, 0)

    @cached_property
    def parts(self) -> list[RecapPart]:
        """Competitions first."""
        games = self.games[:MOST_LISTED]
        parts: dict[Format | str, RecapPart] = {}
        charts = self._charts(games)
        boards = {pk: (c, heading) for c in charts for pk, heading in c.game_headings().items()}
        by_event = {chart.tournament.event_id: chart for chart in charts}
        for game in games:
            chart, heading = boards.get(game.pk) or (game.event and by_event.get(game.event.pk), "")
            if chart and not heading and (game.round == SIDE_GAME or not chart.takes_any_game):
                heading = _("Side games")
            if chart and not chart.is_competition:
                title = _("Friendly games")
            else:
                title = str(chart.tournament if chart else game.event or "")
            part = parts.setdefault(chart or title, RecapPart(title, self.day, chart or None))
            part.games.setdefault(heading, []).append(game)
        for part in parts.values():
            part.title = part.title or (_("Other games") if len(parts) > 1 else _("Results"))
            # Boards go by rating, and results are often entered by board.
            for listed in () if self.shows_ratings else part.games.values():
                listed.sort(key=lambda game: _by_name(game.white))
        return sorted(parts.values(), key=lambda p: not (p.chart and p.chart.is_competition))

    @cached_property
    def scores(self) -> list[NightScore]:
        """Of each member who played, best first: by points, then from fewer games."""
        had = defaultdict(list)
        for game in self.games if self.count <= MOST_SUMMED_UP else ():
            if game.was_played:
                white = WHITE_SCORE[game.result]
                for player, points in (game.white, white), (game.black, 1 - white):
                    if player.pk != game.guest_id:
                        had[player].append(points)
        scores = [
            NightScore(player, sum(own), Record.of_scores(own)) for player, own in had.items()
        ]
        return sorted(scores, key=lambda s: (-s.points, s.record.games, _by_name(s.player)))

    @cached_property
    def is_one_game_each(self) -> bool:
        """Then the results say how everyone did."""
        return all(score.record.games == 1 for score in self.scores)

    @cached_property
    def changes(self) -> dict[Player, int | None]:
        return {each.player: each.change for each in self._days if self.shows_ratings}

    @cached_property
    def top_scores(self) -> list[NightScore]:
        """Nobody's, where one win is all that it took or too many share it."""
        if not self.scores or (best := self.scores[0]).points <= 1:
            return []
        top = [
            s for s in self.scores if (s.points, s.record.games) == (best.points, best.record.games)
        ]
        return top if len(top) <= 3 else []

    @cached_property
    def climbers(self) -> list[Mover]:
        movers = movers_among(self._days) if self.shows_ratings else []
        return [mover for mover in movers[:TOP] if mover.change > 0]

    @cached_property
    def upset(self) -> highlights.Upset | None:
        if not self.shows_ratings:
            return None
        return highlights.biggest_upset(self._system, self.games, self._days)

    @cached_property
    def milestones(self) -> dict[str, list[Player]]:
        """None on a pool's first day, when everything is a first."""
        reached = defaultdict(list)
        for day in sorted(self._days if self.earlier else (), key=lambda d: _by_name(d.player)):
            for milestone in self._milestones_of(day):
                reached[milestone].append(day.player)
        return dict(sorted(reached.items(), key=lambda each: len(each[1])))

    @cached_property
    def leaders(self) -> list[Place]:
        if not self.shows_ratings:
            return []
        board = Leaderboard(self.pool, Viewer(), self.day)
        return board.places(board.rows()[:TOP])

    @cached_property
    def _days(self) -> list[PlayerDay]:
        return player_days(self.pool, self.day) if self.scores else []

    def _milestones_of(self, day: PlayerDay) -> Iterator[str]:
        yield from highlights.milestones_of_play(day)
        if self.shows_ratings:
            yield from highlights.milestones_of_rating(self._system, day)

    def _charts(self, games: list[Game]) -> list[Format]:
        boards = Board.objects.filter(game__in=games).values("round__tournament")
        events = {game.event_id for game in games}
        tournaments = self.pool.tournaments.filter(Q(event__in=events) | Q(pk__in=boards))
        return [chart_of(tournament) for tournament in tournaments]


def _by_name(player: Player) -> tuple[str, int]:
    return names.sort_key(Viewer().name(player)), player.pk
