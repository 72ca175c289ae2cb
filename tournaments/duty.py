"""Whoever has a board in one competition on a night is on duty, as far as the others go."""

from collections import defaultdict
from collections.abc import Collection
from datetime import date

from pools.models import Pool

from .entries import new_bye
from .format import chart_of
from .models import Board, Bye, MatchBoard, Tournament

DUTY = "duty"


def on_duty(
    pool: Pool, days: Collection[date], but: Tournament | None = None
) -> dict[date, set[int]]:
    """Players' ids, by day."""
    others = pool.tournaments.competitions().exclude(pk=but.pk if but else 0)
    boards = Board.objects.filter(round__tournament__in=others).dated().filter(played_on__in=days)
    players = defaultdict(set)
    for day, *sides in boards.values_list("played_on", "white__player", "black__player"):
        players[day].update(sides)
    seats = MatchBoard.objects.filter(match__tournament__in=others, match__day__in=days)
    for day, player in seats.exclude(player=None).values_list("match__day", "player"):
        players[day].add(player)
    return players


def record(tournament: Tournament, since: date) -> None:
    """For its rounds from that day, as when an away match is entered the morning after."""
    rounds = list(tournament.rounds.filter(day__gte=since))
    busy = (
        on_duty(tournament.pool, [round_.day for round_ in rounds], but=tournament)
        if rounds
        else {}
    )
    for round_ in (each for each in rounds if busy.get(each.day)):
        due = tournament.entries.filter(
            player__in=busy[round_.day], withdrawn=False, first_round__lte=round_.number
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
