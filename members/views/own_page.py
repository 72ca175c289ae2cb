"""A member's own page, and all that it shows."""

from dataclasses import dataclass
from datetime import timedelta
from functools import cached_property

from django.contrib.auth.decorators import login_required
from django.db.models import Q
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games.changes import GameLine
from games.leaderboard import Leaderboard, Place
from games.models import Game
from games.overview import latest_of
from games.tables.leaderboard import rating_html
from members import boards
from members.access import reporting_pools
from members.correction_notes import notes_for
from members.models import CorrectionNote, Report
from players.models import Player
from players.viewer import Viewer
from pools.access import Request, from_one_moment
from pools.charts import sparkline
from pools.models import Pool
from tournaments.room import door

LATEST_GAMES = 10
MOST_NOTES = 10
SETTLED_SHOWN_FOR = timedelta(days=14)


@dataclass(frozen=True)
class RatingCard:
    pool: Pool
    place: Place
    ranked: int
    rating: str
    trend: str


@dataclass(frozen=True)
class ToPlay:
    board: boards.OpenBoard
    opponent: Player
    is_reported: bool


class OwnPage:
    def __init__(self, player: Player, viewer: Viewer) -> None:
        self.player = player
        self.viewer = viewer
        theirs = Pool.objects.visible_to(viewer).filter(standings__player=player)
        self.pools = {pool.pk: pool for pool in theirs.prefetch_related("rules")}
        self.reporting_pools = list(reporting_pools(player))

    @property
    def pseudonym(self) -> str:
        return Viewer().name(self.player)

    @cached_property
    def ratings(self) -> list[RatingCard]:
        cards = []
        for row in self.player.standings.filter(pool__in=self.pools).order_by("pool__name"):
            board = Leaderboard(self.pools[row.pool_id], self.viewer)
            place = board.place_of(self.player)
            trend = sparkline(board.trends([row])[self.player.pk])
            cards.append(
                RatingCard(board.pool, place, board.ranked_count, rating_html(place), trend)
            )
        return cards

    @cached_property
    def open_rooms(self) -> list[Pool]:
        theirs = {"memberships__player": self.player, "memberships__archived": False}
        return list(door.open_pools().filter(**theirs))

    @cached_property
    def latest(self) -> list[GameLine]:
        games = Game.objects.not_void().of(self.player).filter(pool__in=self.pools)
        return latest_of(games, self.pools.values(), LATEST_GAMES)

    @cached_property
    def notes(self) -> list[CorrectionNote]:
        rated = [pool for pool in self.pools.values() if pool.shows_ratings_to(self.viewer)]
        return list(notes_for(self.player, rated)[:MOST_NOTES])

    @cached_property
    def to_play(self) -> list[ToPlay]:
        reported = {report.board for report in self._open}
        return [
            ToPlay(board, board.opponent_of(self.player), board.id in reported)
            for board in boards.to_play(self.player)
            if board.pool.pk in self.pools and not board.pool.archived
        ]

    @cached_property
    def to_answer(self) -> list[Report]:
        return [
            report
            for report in self._open
            if report.opponent_id == self.player.pk
            and not report.is_disputed
            and report.pool in self.reporting_pools
        ]

    @cached_property
    def waiting(self) -> list[Report]:
        """On an opponent or an organizer. Of two rivals, the member's own stands for both."""
        return [
            report
            for report in self._open
            if report not in self.to_answer
            and (report.reporter_id == self.player.pk or report.rival_id is None)
        ]

    @cached_property
    def settled(self) -> list[Report]:
        """What lately became of their own reports, and of those that they denied."""
        own = Q(reporter=self.player) & ~Q(status=Report.Status.WITHDRAWN)
        lately = Report.objects.filter(
            own | Q(opponent=self.player, denied=True),
            pool__in=self.pools,
            settled_at__gte=timezone.now() - SETTLED_SHOWN_FOR,
        )
        related = lately.select_related("pool", "reporter", "opponent")
        return list(related.order_by("-settled_at")[:MOST_NOTES])

    @cached_property
    def _open(self) -> list[Report]:
        reports = Report.objects.open().of(self.player)
        reports = reports.filter(pool__in=self.pools, pool__archived=False)
        related = ("pool", "reporter", "opponent", "rival__reporter", "rival__opponent")
        return list(reports.select_related(*related, "event"))


@login_required
@from_one_moment
def me(request: Request) -> HttpResponse:
    player = request.viewer.player
    own = OwnPage(player, request.viewer) if player else None
    return render(request, "members/me.html", {"title": _("My ratings"), "me": player, "own": own})


@login_required
@require_POST
def dismiss_note(request: Request, note_id: int) -> HttpResponse:
    if player := request.viewer.player:
        player.correction_notes.filter(pk=note_id).delete()
    return redirect("me")
