"""Whoever has a board in one competition on a night is on duty, as far as the others go."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from datetime import date

from pools.models import Pool

from .arbiter.crosstable import Outcome
from .entries import new_bye
from .format import WHITE_AND_BLACK, chart_of
from .models import Board, Bye, MatchBoard, Tournament

DUTY = "duty"


def on_duty(
    pool: Pool, days: Collection[date], but: Tournament | None = None
) -> dict[date, set[int]]:
    """Players' ids, by day."""
    players = defaultdict(set)
    for day, player, outcome in _seats(pool, days, but):
        if outcome is not Outcome.FORFEIT_LOSS:
            players[day].add(player)
    return players


def still_playing(pool: Pool, day: date) -> set[int]:
    seats = _seats(pool, [day], None, postponed=False)
    return {player for _day, player, how in seats if how is Outcome.PENDING}


def in_friendly_games(pool: Pool, day: date) -> set[int]:
    """Those whose game has no result yet."""
    nights = pool.tournaments.exclude(pk__in=pool.tournaments.competitions()).filter(starts_on=day)
    boards = Board.objects.open().filter(round__tournament__in=nights)
    return {
        player for sides in boards.values_list("white__player", "black__player") for player in sides
    }


def _seats(
    pool: Pool, days: Collection[date], but: Tournament | None, **only: bool
) -> Iterator[tuple[date, int, Outcome]]:
    """A walkover leaves its winner free, but a default in a match does not."""
    others = pool.tournaments.competitions().exclude(pk=but.pk if but else 0)
    boards = Board.objects.filter(round__tournament__in=others).dated().filter(played_on__in=days)
    for board in boards.filter(**only).select_related("white", "black", "game"):
        for entry, outcome in zip(board.sides, WHITE_AND_BLACK[board.result], strict=True):
            if outcome is not Outcome.FORFEIT_WIN:
                yield board.played_on, entry.player_id, outcome
    seats = MatchBoard.objects.filter(match__tournament__in=others, match__day__in=days)
    for seat in seats.select_related("match", "game"):
        if seat.player_id:
            yield seat.match.day, seat.player_id, WHITE_AND_BLACK[seat.result][0]


def record(tournament: Tournament, since: date) -> None:
    """For its rounds from that day, as when an away match is entered the morning after."""
    latest_first = tournament.rounds.filter(day__gte=since).order_by("-number")
    # One game elsewhere is duty for one round.
    rounds = {round_.day: round_ for round_ in latest_first}.values()
    if not rounds:
        return
    seats = list(_seats(tournament.pool, [round_.day for round_ in rounds], tournament))
    for round_ in rounds:
        own = [(player, outcome) for day, player, outcome in seats if day == round_.day]
        if not own:
            continue
        busy = {player for player, outcome in own if outcome is not Outcome.FORFEIT_LOSS}
        # They were expected elsewhere, and did not come.
        missing = tournament.entries.filter(player__in={player for player, _outcome in own} - busy)
        Bye.objects.filter(entry__in=missing, round=round_.number, reason=DUTY).delete()
        due = tournament.entries.filter(
            player__in=busy, withdrawn=False, first_round__lte=round_.number
        ).exclude(byes__round=round_.number)
        unseated = due.exclude(pk__in=round_.boards.values("white")).exclude(
            pk__in=round_.boards.values("black")
        )
        Bye.objects.bulk_create(new_bye(entry, round_.number, DUTY) for entry in unseated)


def reconsider(pool: Pool, seats: Collection[tuple[date, int]]) -> None:
    """After these players have been given a board in a match on these days, or have lost it."""
    days = {day for day, _player in seats}
    for tournament in pool.tournaments.filter(rounds__day__in=days).distinct():
        if DUTY not in chart_of(tournament).reasons:
            continue
        busy = on_duty(pool, days, but=tournament)
        for day, player in seats:
            numbers = tournament.rounds.filter(day=day).values("number")
            away = Bye.objects.filter(
                entry__tournament=tournament, entry__player=player, round__in=numbers
            )
            if player in busy[day]:
                away.exclude(reason="").update(reason=DUTY)
            else:
                away.filter(reason=DUTY).delete()
        record(tournament, min(days))
