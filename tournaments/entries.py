"""Who is in a tournament: entering, leaving, byes asked for, and pairs kept apart."""

from collections.abc import Iterable, Mapping

from django.core.exceptions import ValidationError
from django.db.models import F
from django.utils.translation import gettext as _

from players.models import Player
from pools.roster import enrol

from .models import Bye, Entry, KeptApart, Kind, Tournament
from .wallchart import Wallchart, changing

MOST_PLAYERS: dict[str, int] = {
    Kind.SWISS: 500,
    Kind.ROUND_ROBIN: 40,
    Kind.DOUBLE_ROUND_ROBIN: 40,
    Kind.CLUB_NIGHT: 150,
}


def check_size(tournament: Tournament, players: int) -> None:
    if players > (most := MOST_PLAYERS[tournament.kind]):
        raise ValidationError(_("This format takes at most %d players.") % most)


def enter(tournament: Tournament, players: Iterable[Player]) -> None:
    """Adds players, who may be new to the pool, or brings back those who had withdrawn."""
    with changing(tournament) as chart:
        entered = {entry.player_id: entry for entry in chart.entries}
        for player in players:
            if player.pk not in entered:
                check_size(tournament, len(entered) + 1)
                entry = _add(chart, enrol(chart.pool, player))
                entered[entry.player_id] = entry
            tournament.entries.filter(player=player).update(withdrawn=False)


def _add(chart: Wallchart, player: Player) -> Entry:
    tournament = chart.tournament
    entries = tournament.entries.all()
    if not chart.rounds and not tournament.imported:
        return tournament.entries.create(player=player)
    if tournament.is_round_robin and chart.rounds:
        raise ValidationError(_("A round robin takes no more players once its schedule is made."))
    rating = chart.rating_today(player.pk)
    last = entries.last()
    number = last.number + 1 if last else 1
    if tournament.is_swiss and not tournament.imported:
        # A late entry is ranked by rating like anyone else, and those below move down one.
        below = (entry.number for entry in entries if (entry.rating or 0) < (rating or 0))
        number = next(below, number)
        entries.filter(number__gte=number).update(number=F("number") + 1)
    return tournament.entries.create(player=player, number=number, rating=rating)


def withdraw(tournament: Tournament, players: Iterable[Player]) -> None:
    """Before play starts the entry is simply removed. After that, its rounds so far stand."""
    with changing(tournament) as chart:
        entries = tournament.entries.filter(player__in=players)
        if chart.rounds:
            Bye.objects.filter(entry__in=entries, round__gt=chart.rounds_paired).delete()
            entries.update(withdrawn=True)
        else:
            entries.delete()


def set_rating(entry: Entry, rating: int | None) -> None:
    with changing(entry.tournament):
        Entry.objects.filter(pk=entry.pk).update(rating=rating)


def set_byes(entry: Entry, outcomes: Mapping[int, str]) -> None:
    """Sets the bye for each of these rounds; an empty outcome removes it."""
    with changing(entry.tournament) as chart:
        _expect_entered(chart, entry)
        paired = {board.round.number for board in chart.boards_of(entry)}
        for number, outcome in outcomes.items():
            if outcome and number in paired:
                raise ValidationError(_("This player already has a board in round %d.") % number)
            entry.byes.filter(round=number).delete()
            if outcome:
                entry.byes.create(round=number, outcome=outcome)


def keep_apart(entry: Entry, other: Entry) -> None:
    with changing(entry.tournament) as chart:
        _expect_entered(chart, entry, other)
        first, second = sorted((entry.pk, other.pk))
        KeptApart.objects.get_or_create(first_id=first, second_id=second)


def let_meet(entry: Entry, other: Entry) -> None:
    KeptApart.objects.filter(first__in=(entry, other), second__in=(entry, other)).delete()


def _expect_entered(chart: Wallchart, *entries: Entry) -> None:
    if any(entry.pk not in chart.by_id for entry in entries):
        raise ValidationError(_("That player is no longer entered."))
