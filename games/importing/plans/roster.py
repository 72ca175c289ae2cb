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
from games.reading.roles import Role
from players.models import Player
from players.names import id_key
from pools.models import OPENING_VALUES, Membership
from pools.roster import Roster

from .base import Details, FieldValues, Plan

# The games behind a deviation that a list does not give, for it to be a regular's.
MANY_GAMES = 25


class RosterPlan(Plan):
    kind = Kind.PLAYERS

    def __init__(
        self,
        roster: Roster,
        reading: records.Roster,
        choices: Choices,
        options: records.Options,
        file_digest: int,
    ) -> None:
        people = (row.player for row in reading.players)
        super().__init__(roster, reading, choices, options, file_digest, people)
        self._match(self.name_of, {})
        self._settle_names(choices.names)
        self.memberships = {
            membership.player_id: membership for membership in self.pool.memberships.all()
        }
        listed: dict[int | Name, RosterRow] = {}
        for row in reading.players:
            name = self.name_of[row.player].meant
            cause = _fault(Membership, _opening(row)) or _fault(Player, _person(row, name))
            if cause := cause or self._garbling(name):
                self.problems.append(Problem(row.row, cause))
            elif (first := listed.setdefault(name.who, row)) is row:
                self.people[name] = self._listed(name, row)
            elif replace(row, row=first.row, player=first.player) != first:
                cause = _(
                    "%(name)s is also in row %(row)d, with other values. If they are two people, "
                    "give each an id or a different name."
                )
                self.problems.append(
                    Problem(row.row, cause % {"name": name.text, "row": first.row})
                )
        self.problems.sort(key=lambda problem: problem.row)

    def _listed(self, name: Name, row: RosterRow) -> Details:
        membership = self.memberships.get(name.player.pk) if name.player else None
        details = self._details(name, _person(row, name))
        for key, value in (self._assumed(row, membership) | _opening(row)).items():
            is_had = membership is not None and value == getattr(membership, key)
            (details.repeated if is_had else details.opening)[key] = value
        return details

    def _assumed(self, row: RosterRow, membership: Membership | None) -> FieldValues:
        """What makes a rating an established one, where neither the file nor the pool says."""
        if row.rating is None or row.provisional or row.deviation:
            return {}
        if row.games is not None and (
            row.games < MANY_GAMES or Role.DEVIATION in self.layout.roles
        ):
            return {}
        values = {
            key: value for key, value in self._established.items() if getattr(row, key) is None
        }
        if membership is not None:
            is_news = membership.rating != row.rating
            had = {key: getattr(membership, key) for key in values}
            values = {k: v for k, v in values.items() if had[k] == v or (is_news and not had[k])}
        self.has_bare_ratings |= any(
            new != getattr(membership, key, 0) for key, new in values.items()
        )
        return {} if self.choices.provisional else values


def _opening(row: RosterRow) -> FieldValues:
    """An empty cell says nothing, so it clears nothing."""
    return {key: value for key in OPENING_VALUES if (value := getattr(row, key)) is not None}


def _person(row: RosterRow, name: Name) -> FieldValues:
    federation_id = name.federation_id
    if name.player and id_key(name.player.federation_id) == id_key(federation_id):
        # It keeps the zeros that a spreadsheet has dropped since.
        federation_id = max(name.player.federation_id, federation_id, key=len)
    return {
        "birth_year": row.birth_year,
        "private": row.private,
        "fide_id": name.fide_id,
        "federation_id": federation_id or None,
    }


def _fault(model: type[models.Model], values: FieldValues) -> str:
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
