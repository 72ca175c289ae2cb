"""What a list of players would do to a pool."""

from dataclasses import replace

from django.core.exceptions import ValidationError
from django.db import models
from django.utils.translation import gettext as _

from games.importing.choices import Choices
from games.importing.models import Kind
from games.importing.people import Name
from games.reading import records
from games.reading.records import Problem, RosterRow
from players.models import Player
from pools.models import OPENING_VALUES, Membership
from pools.roster import Roster

from .base import Details, Plan, Values


class RosterPlan(Plan):
    kind = Kind.PLAYERS

    def __init__(self, roster: Roster, reading: records.Roster, choices: Choices) -> None:
        super().__init__(roster, reading, choices, (row.player for row in reading.players))
        self._match(self.name_of, {})
        self.places = {place.player_id: place for place in self.pool.memberships.all()}
        listed: dict[int | Name, RosterRow] = {}
        for row in reading.players:
            name = self.name_of[row.player].meant
            if cause := _fault(Membership, _opening(row)) or _fault(Player, _person(row, name)):
                self.problems.append(Problem(row.row, cause))
            elif (first := listed.setdefault(name.who, row)) is row:
                self.people[name] = self._details(name, row)
            elif replace(row, row=first.row, player=first.player) != first:
                cause = _(
                    "%(name)s is also in row %(row)d, with other values. If they are two people, "
                    "give each an id or a different name."
                )
                self.problems.append(
                    Problem(row.row, cause % {"name": name.text, "row": first.row})
                )
        self.problems.sort(key=lambda problem: problem.row)

    def _details(self, name: Name, row: RosterRow) -> Details:
        place = self.places.get(name.player.pk) if name.player else None
        opening = {
            key: value
            for key, value in _opening(row).items()
            if place is None or value != getattr(place, key)
        }
        return Details(self._permitted(name, _person(row, name)), opening)


def _opening(row: RosterRow) -> Values:
    """An empty cell says nothing, so it clears nothing."""
    return {key: value for key in OPENING_VALUES if (value := getattr(row, key)) is not None}


def _person(row: RosterRow, name: Name) -> Values:
    return {"birth_year": row.birth_year, "private": row.private, "fide_id": name.fide_id}


def _fault(model: type[models.Model], values: Values) -> str:
    for field in model._meta.fields:
        try:
            field.run_validators(values.get(field.name))
        except ValidationError as error:
            return _("The %(field)s cannot be %(value)g. %(rule)s") % {
                "field": field.verbose_name,
                "value": values[field.name],
                "rule": error.messages[0],
            }
    return ""
