"""Whoever has a board in one competition on a night is on duty, as far as the others go."""

from collections import defaultdict
from collections.abc import Collection
from datetime import date

from pools.models import Pool

from .entries import new_bye
from .models import Board, Bye, Tournament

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
