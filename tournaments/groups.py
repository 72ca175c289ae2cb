"""Divisions of a competition, each a tournament of its own, and next season's from this one's."""

from collections.abc import Mapping, Sequence
from copy import copy
from datetime import date

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from players.models import Player
from pools.systems.words import say

from . import entries, lifecycle
from .format import changing, chart_of
from .models import Entry, Tournament


def arrange(tournament: Tournament, names: Sequence[str], moves: Mapping[Entry, int]) -> None:
    """`moves` gives players their new group, by its place among the names."""
    with changing(tournament) as chart:
        groups = chart.tournament.groups()
        is_first_split = len(groups) == 1 and not chart.stages
        groups += [_like(groups[0]) for _name in names[len(groups) :]]
        for group, name in zip(groups, names, strict=True):
            group.group, group.family = name, groups[0].family or groups[0].pk
            group.save()
            lifecycle.name_event(group)
        if is_first_split:
            # The strongest in the first, and as many in each.
            field = chart.entries
            moves = {entry: at * len(groups) // len(field) for at, entry in enumerate(field)}
        for entry, at in moves.items():
            if groups[at].pk != entry.tournament_id:
                entries.withdraw(entry.tournament, [entry.player])
                entries.enter(groups[at], [entry.player])
        chart.log(say("groups arranged"))


def start_next_season(
    tournament: Tournament, name: str, starts_on: date, moving: int = 0
) -> Tournament:
    """`moving` go down from each group, and as many up from the one below. Returns the top one."""
    with changing(tournament) as chart:
        if chart.pool.tournaments.filter(name=name).exists():
            raise ValidationError(_("Give it a name that no other competition has."))
        groups, new = chart.tournament.groups(), []
        fields = [
            [
                line.entry.player
                for line in chart_of(group).table().lines
                if not line.entry.withdrawn
            ]
            for group in groups
        ]
        for group, players in zip(groups, _exchanged(fields, moving), strict=True):
            new.append(successor := _like(group, name=name, starts_on=starts_on))
            successor.family = group.family and new[0].pk
            successor.own_event()
            entries.enter(successor, players)
            if successor.format.seeds_on_entry:
                for number, player in enumerate(players, 1):
                    successor.entries.filter(player=player).update(number=number)
        lifecycle.finish(tournament, True)
        return new[0]


def _exchanged(fields: list[list[Player]], moving: int) -> list[list[Player]]:
    """Those who come down start at the top, and those who come up at the bottom."""
    ends = [(at > 0) + (at < len(fields) - 1) for at in range(len(fields))]
    if any(len(field) < moving * count for field, count in zip(fields, ends, strict=True)):
        raise ValidationError(_("A group has too few players for so many to move."))
    new = [list(field) for field in fields]
    for at in range(len(fields) - 1) if moving else ():
        new[at][-moving:], new[at + 1][:moving] = fields[at + 1][:moving], fields[at][-moving:]
    return new


def _like(tournament: Tournament, **changes: object) -> Tournament:
    """A new one with the same settings, and nobody in it."""
    new = copy(tournament)
    new.pk, new.event, new.imported, new.finished = None, None, False, False
    vars(new).update(changes)
    new.save()
    return new
