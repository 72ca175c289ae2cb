"""The demo club's tournaments and seasons: one of each kind, finished or under way."""

from collections.abc import Iterable
from datetime import date, timedelta

from django.utils import timezone

from games import ledger
from games.repeats import Answers
from pools.models import Pool
from seasons.closing import close_season
from tournaments import entries, lifecycle, pairing, results
from tournaments.arbiter.crosstable import Outcome
from tournaments.evening import Evening, pair_evening
from tournaments.format import chart_of
from tournaments.formats import Cup, Keizer, Ladder, Team, club_night, round_robin
from tournaments.formats.cup import make_draw
from tournaments.matches import CardLine, save_card
from tournaments.models import Board, Match, Tournament

from .people import WEEKS, Cast, night

VISITORS = ("Marsh", "Okoye", "Lindqvist", "Baptiste")


def swiss(pool: Pool, cast: Cast, first_week: int) -> None:
    tournament = Tournament(pool=pool, name="Autumn Swiss", starts_on=night(first_week))
    tournament.rating_bands, tournament.age_groups = [1300], [18]
    entries.enter(lifecycle.create(tournament), cast.present(first_week))
    entries.set_byes(tournament.entries.latest("pk"), {3: Outcome.HALF_BYE})
    for number in range(1, tournament.planned_rounds + 1):
        day = night(first_week + number - 1)
        pairing.pair_round(tournament, number, day)
        _play(pool, chart_of(tournament).open_boards, cast, day)


def masters(pool: Pool, cast: Cast, first_week: int) -> None:
    tournament = Tournament(
        pool=pool,
        name="Masters",
        kind=round_robin.RoundRobin.key,
        starts_on=night(first_week),
    )
    field = ["Ingrid", "Tomás", "Priya", "Walter", "Hana", "Mei-Lin"]
    entries.enter(lifecycle.create(tournament), map(cast.named, field))
    round_robin.make_schedule(tournament)
    for number in (1, 2, 3):
        boards = chart_of(tournament).boards_in(number)
        _play(pool, boards, cast, night(first_week + 2 * (number - 1)))


def keizer(pool: Pool, cast: Cast, weeks: range) -> None:
    tournament = Tournament(pool=pool, name="Club championship", kind=Keizer.key)
    tournament.starts_on = night(weeks[0])
    lifecycle.create(tournament)
    for number, week in enumerate(weeks, 1):
        excused = {player.pk: "excused" for player in cast.members if cast.dice.random() < 0.5}
        pair_evening(pool, Evening(night(week), cast.present(week), {tournament: number}, excused))
        _play(pool, chart_of(tournament).open_boards, cast, night(week))


def ladder(pool: Pool, cast: Cast) -> None:
    weeks = range(WEEKS - 6, WEEKS, 2)
    tournament = Tournament(pool=pool, name="Ladder", kind=Ladder.key, starts_on=night(weeks[0]))
    players = cast.present(weeks[0])[:10]
    entries.enter(lifecycle.create(tournament), players)
    for number, week in enumerate(weeks, 1):
        pair_evening(pool, Evening(night(week), players, {tournament: number}, {}))
        _play(pool, chart_of(tournament).open_boards, cast, night(week))


def cup(pool: Pool, cast: Cast) -> None:
    """Played at weekends, as far as the semi-finals."""
    days = [night(week) + timedelta(days=3) for week in range(WEEKS - 5, WEEKS - 2)]
    tournament = Tournament(pool=pool, name="President's Cup", kind=Cup.key, starts_on=days[0])
    entries.enter(lifecycle.create(tournament), cast.present(WEEKS - 5)[:11])
    make_draw(tournament)
    for day in days:
        early = [board for board in chart_of(tournament).open_boards if board.round.number < 3]
        _play(pool, early, cast, day)


def team(pool: Pool, cast: Cast) -> None:
    """Three matches played, and the line-up for the next."""
    tournament = Tournament(pool=pool, name="First team", kind=Team.key, starts_on=night(WEEKS - 7))
    tournament.settings = {"boards": 4}
    lifecycle.create(tournament)
    squad = [cast.named(name) for name in ("Ingrid", "Tomás", "Priya", "Walter")]
    for at, club in enumerate(["Millbrook", "Eastgate", "St Anne's", "Harbour Rooks"]):
        day = night(WEEKS - 7 + 2 * at) + timedelta(days=2 if at < 3 else 9)
        match = Match(tournament=tournament, opponent=club, day=day, at_home=at % 2 == 0)
        lines = {
            number: CardLine(
                player,
                guest_name=f"{'ABCD'[at]}. {surname}",
                guest_rating=1700 - 90 * number + cast.dice.randrange(100),
                result=cast.dice.choice(["1-0", "1-0", "1/2", "0-1"]) if at < 3 else "",
            )
            for number, (player, surname) in enumerate(zip(squad, VISITORS, strict=True), 1)
        }
        save_card(match, lines)


def tonight(pool: Pool, cast: Cast) -> None:
    """A game played, and the next half over."""
    today = timezone.localdate()
    evening = club_night.open_night(pool, today)
    entries.change_players(evening, cast.present(WEEKS - 1)[:13])
    for number, finished in (1, None), (2, 3):
        club_night.pair_next_game(evening, number)
        _play(pool, chart_of(evening).open_boards[:finished], cast, today)


def seasons(pool: Pool) -> None:
    start, turn = night(0), night(44)
    spans = [(start, turn - timedelta(days=1)), (turn, turn + timedelta(days=364))]
    for number, (first, last) in enumerate(spans, 1):
        season = pool.seasons.create(
            name=f"Season {number}", starts_on=first, ends_on=last, least_games=10, bands="1300"
        )
        if season.is_over:
            close_season(season)


def _play(pool: Pool, boards: Iterable[Board], cast: Cast, day: date) -> None:
    others = Answers(distinct=set(pool.games.values_list("pk", flat=True)))
    with ledger.batch(pool):
        for board in boards:
            result = cast.result(board.white.player, board.black.player, WEEKS)
            results.record(board, results.BoardResult(result, day), others)
