"""Who is in a tournament: entering, leaving, byes asked for, and pairs kept apart."""

from collections.abc import Collection, Iterable, Mapping

from django.core.exceptions import ValidationError
from django.db.models import F
from django.utils.translation import gettext as _

from players.models import Player
from pools.roster import enrol

from .format import Format, changing
from .models import Board, Bye, Entry, KeptApart, Tournament


def check_size(chart: Format, players: int) -> None:
    if players > chart.most_players:
        raise ValidationError(_("This format takes at most %d players.") % chart.most_players)


def change_players(
    tournament: Tournament, arrived: Collection[Player] = (), left: Collection[Player] = ()
) -> list[Board]:
    """Returns any boards that its format gives them at once."""
    with changing(tournament) as before:
        withdraw(tournament, left)
        enter(tournament, arrived)
        return before.players_changed(left) if arrived or left else []


def enter(tournament: Tournament, players: Iterable[Player]) -> None:
    """Adds players, who may be new to the pool, or brings back those who had withdrawn."""
    with changing(tournament) as chart:
        entered = {entry.player_id: entry for entry in chart.entries}
        for player in players:
            if player.pk not in entered:
                check_size(chart, len(entered) + 1)
                entry = _add(chart, enrol(chart.pool, player))
                entered[entry.player_id] = entry
            tournament.entries.filter(player=player).update(withdrawn=False)


def _add(chart: Format, player: Player) -> Entry:
    tournament = chart.tournament
    entries = tournament.entries.all()
    if not chart.rounds and not tournament.imported:
        return tournament.entries.create(player=player)
    rating = chart.rating_today(player.pk)
    number = chart.late_number(list(entries), rating)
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


def _expect_entered(chart: Format, *entries: Entry) -> None:
    if any(entry.pk not in chart.by_id for entry in entries):
        raise ValidationError(_("That player is no longer entered."))
