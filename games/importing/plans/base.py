"""What a plan for games and a plan for a roster have in common."""

from collections import Counter
from collections.abc import Iterable
from copy import copy
from dataclasses import dataclass, field
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.importing.choices import Choices
from games.importing.matching import Directory
from games.importing.people import Name, Question, group
from games.importing.repeats import Doubt, Known
from games.reading import records
from pools.access import may_change_person
from pools.roster import Roster

Values = dict[str, Any]


@dataclass
class Details:
    """What the file says of one person. Only values that will be saved are here."""

    person: Values = field(default_factory=dict)
    opening: Values = field(default_factory=dict)


class Plan:
    kind: str

    def __init__(
        self,
        roster: Roster,
        reading: records.Reading | records.Roster,
        choices: Choices,
        people: Iterable[records.Person],
    ) -> None:
        self.pool, self.viewer = roster.pool, roster.viewer
        self.choices = choices
        self.layout = reading.layout
        self.problems = list(reading.problems)
        self.notes = reading.notes
        self.warnings = list(reading.warnings)
        self.directory = Directory(roster)
        self.name_of = group(Counter(people))
        # Those that had to be looked up, which leaves out any that are only in known rows.
        self.names: list[Name] = []
        # Everyone whom the import touches, each under one of their names.
        self.people: dict[Name, Details] = {}
        self.doubts: list[Doubt] = []

    @property
    def newcomers(self) -> list[Name]:
        """New to the pool, if not to the site."""
        return [name for name in self.people if name.who not in self.directory.members]

    @property
    def open_doubts(self) -> list[Doubt]:
        return [doubt for doubt in self.doubts if doubt.decision is None]

    def open_names(self, *questions: Question) -> list[Name]:
        return [
            name for name in self.names if name.is_open and name.question in (questions or Question)
        ]

    def sides(self, game: Known) -> list[str]:
        """The names in one of the pool's games."""
        players = self.directory.players
        return [players[side].name for side in (game.white, game.black) if isinstance(side, int)]

    @property
    def stopped_by_problems(self) -> bool:
        return bool(self.problems) and not self.choices.skip_bad_rows

    @property
    def changes(self) -> list[str]:
        """What it does, in phrases such as "3 new players". None if there is nothing to do."""
        newcomers = set(self.newcomers)
        updated = sum(
            bool(details.person or details.opening)
            for name, details in self.people.items()
            if name not in newcomers
        )
        return [
            *counted(len(newcomers), ngettext("%s new player", "%s new players", len(newcomers))),
            *counted(updated, ngettext("%s player updated", "%s players updated", updated)),
        ]

    @property
    def summary(self) -> str:
        return ", ".join(self.changes) or _("nothing new")

    def _match(self, wanted: Iterable[records.Person], played_as: dict[Name, int]) -> None:
        found = dict.fromkeys(self.name_of[person] for person in wanted)
        self.names = list(found | dict.fromkeys(n for name in found for n in name.namesakes))
        everyone = set(self.name_of.values())
        self.directory.match(everyone, self.names, self.choices.names, played_as)

    def _permitted(self, name: Name, values: Values) -> Values:
        """Those of the values that are news about this person, and may be saved."""
        values = {key: value for key, value in values.items() if value is not None}
        player = name.player
        if player is None:
            return values
        values = {key: value for key, value in values.items() if value != getattr(player, key)}
        if not values or name.is_erased:
            return {}
        if not may_change_person(self.viewer, player):
            warning = _(
                "%(name)s also plays in a pool that you do not run, so their privacy, birth year "
                "and FIDE id stay as they are. An admin can change them."
            )
            self.warnings.append(warning % {"name": player.name})
            return {}
        changed = copy(player)
        vars(changed).update(values)
        if (player.is_private and not changed.is_private) or values.get("private") is False:
            warning = _("%(name)s stays private. To make them public, edit the player.")
            self.warnings.append(warning % {"name": player.name})
            values.pop("private", None)
            changed.private = player.private
            if not changed.is_private:
                del values["birth_year"]
        return values


def counted(count: int, phrase: str) -> list[str]:
    return [phrase % f"{count:,}"] if count else []
