"""Who is in a tournament: entering, leaving, byes asked for, and pairs kept apart."""

from collections.abc import Collection, Iterable, Mapping

from django.core.exceptions import ValidationError
from django.db.models import F
from django.utils.translation import gettext as _

from players import names
from players.models import Player
from players.viewer import Viewer
from pools.roster import enrol

from .arbiter.crosstable import Outcome
from .format import Format, changing, chart_of
from .models import BYES, Board, Bye, Entry, KeptApart, Tournament


def check_size(chart: Format, players: int) -> None:
    if players > chart.most_players:
        raise ValidationError(_("This format takes at most %d players.") % chart.most_players)


def change_players(
    tournament: Tournament, arrived: Collection[Player] = (), left: Collection[Player] = ()
) -> list[Board]:
    """Returns any boards that its format gives them at once."""
    with changing(tournament) as before:
        # Read now, as they are about to change.
        before.open_boards  # noqa: B018
        withdraw(tournament, left)
        enter(tournament, arrived)
        return before.players_changed(left) if arrived or left else []


def enter(tournament: Tournament, players: Iterable[Player]) -> None:
    """Adds players, who may be new to the pool, or brings back those who had withdrawn.

    A guest is in no competition, even one in whose event they have played.
    """
    with changing(tournament) as chart:
        entered = {entry.player_id: entry for entry in chart.entries}
        if chart.seeds_on_entry:
            # Equal ratings go by the name that a visitor sees.
            players = sorted(players, key=lambda player: names.sort_key(Viewer().name(player)))
        for player in (each for each in players if not each.guest):
            if player.pk not in entered:
                check_size(chart, len(entered) + 1)
                entry = _add(chart, enrol(chart.pool, player))
                entered[entry.player_id] = entry
            tournament.entries.filter(player=player).update(withdrawn=False)
        if chart.rounds and len(entered) > len(chart.entries):
            chart_of(chart.tournament).entered_late()
        if chart.has_bracket:
            chart_of(chart.tournament).follow_changes()


def _add(chart: Format, player: Player) -> Entry:
    tournament = chart.tournament
    entries = tournament.entries.all()
    if not (chart.rounds or tournament.imported or chart.seeds_on_entry):
        return tournament.entries.create(player=player)
    rating = chart.rating_today(player.pk)
    number = chart.late_number(list(entries), rating)
    entries.filter(number__gte=number).update(number=F("number") + 1)
    return tournament.entries.create(
        player=player, number=number, rating=rating, first_round=len(chart.stages) + 1
    )


def withdraw(tournament: Tournament, players: Iterable[Player]) -> None:
    """Before play starts the entry is simply removed. After that, its rounds so far stand."""
    with changing(tournament) as chart:
        entries = tournament.entries.filter(player__in=players)
        if chart.stages:
            Bye.objects.filter(entry__in=entries, round__gt=chart.rounds_paired).delete()
            entries.update(withdrawn=True)
        else:
            entries.delete()
        if chart.has_bracket:
            chart_of(chart.tournament).follow_changes()


def set_rating(entry: Entry, rating: int | None) -> None:
    with changing(entry.tournament):
        Entry.objects.filter(pk=entry.pk).update(rating=rating)


def set_number(entry: Entry, number: int) -> None:
    """The others close up around them."""
    with changing(entry.tournament) as chart:
        _expect_entered(chart, entry)
        order = [other for other in chart.entries if other != entry]
        order.insert(number - 1, chart.by_id[entry.pk])
        for at, each in enumerate(order, 1):
            each.number = at
        Entry.objects.bulk_update(order, ["number"])


def new_bye(entry: Entry, number: int, choice: str) -> Bye:
    """`choice` is one of its format's `bye_choices`."""
    if choice in BYES:
        return Bye(entry=entry, round=number, outcome=choice)
    return Bye(entry=entry, round=number, outcome=Outcome.ZERO_BYE, reason=choice)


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
                new_bye(entry, number, outcome).save()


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
