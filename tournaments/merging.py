"""Keeps tournaments right when two players turn out to be one, or one to be two."""

from collections.abc import Collection
from typing import Any

from django.core.exceptions import ValidationError
from django.db.models import Q
from django.utils.translation import gettext as _

from players.models import Player
from pools.models import Pool

from .following import watch_table
from .format import Format, changing
from .models import Board, Entry, Match


def combine_entries(kept: Player, merged: Player, **kwargs: Any) -> None:
    """Where both are in one tournament they become one entry, unless they played side by side."""
    _refuse_one_card(kept, merged)
    shared = merged.entries.filter(tournament__entries__player=kept)
    for spare in shared.select_related("tournament__pool"):
        with changing(spare.tournament) as chart:
            watch_table(spare.tournament)
            entry = kept.entries.get(tournament=spare.tournament)
            rounds = _rounds_seated(chart, entry), _rounds_seated(chart, spare)
            if rounds[0] & rounds[1]:
                raise ValidationError(
                    _("Both have a board in the same round of “%(name)s”, so they are two people."),
                    params={"name": chart.tournament.name},
                )
            chart.entries_merging(entry, spare)
            Board.objects.filter(white=spare).update(white=entry)
            Board.objects.filter(black=spare).update(black=entry)
            entry.byes.filter(round__in=rounds[1]).delete()
            covered = rounds[0] | set(entry.byes.values_list("round", flat=True))
            spare.byes.exclude(round__in=covered).update(entry=entry)
            entry.first_round = min(entry.first_round, spare.first_round)
            entry.withdrawn &= spare.withdrawn
            entry.save()
            spare.delete()


def follow_games(
    pool: Pool, games: Collection[int], source: Player, target: Player, **kwargs: Any
) -> None:
    """An entry goes to the namesake who takes every one of its games."""
    if target.guest:
        return
    entries = source.entries.filter(tournament__pool=pool)
    for entry in entries.exclude(tournament__entries__player=target):
        boards = Board.objects.filter(round__tournament=entry.tournament_id).of(source)
        played = set(boards.filter(game__voided=False).values_list("game", flat=True))
        if played and played <= set(games):
            entry.player = target
            entry.save()


def _refuse_one_card(*players: Player) -> None:
    matches = Match.objects.all()
    for player in players:
        matches = matches.filter(Q(boards__player=player) | Q(boards__guest=player))
    if match := matches.first():
        raise ValidationError(
            _("Both are on the card of a match against %(club)s, so they are two people."),
            params={"club": match.opponent},
        )


def _rounds_seated(chart: Format, entry: Entry) -> set[int]:
    return {board.round.number for board in chart.boards_of(entry)}
