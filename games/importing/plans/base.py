"""What a plan for games and a plan for a roster have in common."""

from collections import Counter
from collections.abc import Iterable, Mapping
from copy import copy
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from django.utils.translation import gettext as _

from games.importing.choices import Choices
from games.importing.code_pages import Garbled, label, spellings_by_page
from games.importing.competitions import Competition
from games.importing.doubts import Doubt
from games.importing.matching import Directory
from games.importing.people import Name, NameQuestion, group
from games.importing.repeats import ComparedGame
from games.reading import records
from games.reading.decoding import is_code_page, looks_garbled
from pools.access import may_change_person
from pools.facts import counted, stored, worded
from pools.roster import Roster
from pools.systems.base import MOST_PROVISIONAL_GAMES
from pools.systems.words import Words, say

FieldValues = dict[str, Any]

MOST_NAMES_LISTED = 20
ANY_RATING = 1500


NOTHING_NEW = say("nothing new")


@dataclass
class Details:
    """What the file says of one person. `person` and `opening` have only what will be saved."""

    person: FieldValues = field(default_factory=dict)
    opening: FieldValues = field(default_factory=dict)
    # Values of either kind that they have already, which no earlier import's undo may then take.
    repeated: FieldValues = field(default_factory=dict)


class Plan:
    kind: str
    competition: Competition | None = None

    def __init__(
        self,
        roster: Roster,
        reading: records.Reading | records.Roster,
        choices: Choices,
        options: records.Options,
        file_digest: int,
        people: Iterable[records.Person],
    ) -> None:
        self.pool, self.viewer = roster.pool, roster.viewer
        self.choices = choices
        # As it was read, with the answers that were remembered.
        self.options = options
        self.file_digest = file_digest
        self.layout = reading.layout
        self.problems = list(reading.problems)
        # The rows among the problems that lack only a date.
        self.undated: list[int] = []
        self.notes = reading.notes
        self.warnings = list(reading.warnings)
        self.directory = Directory(roster)
        self.name_of = group(Counter(people))
        # Those that had to be looked up, which leaves out any that are only in known rows.
        self.names: list[Name] = []
        # Everyone whom the import touches, each under one of their names.
        self.people: dict[Name, Details] = {}
        self.doubts: list[Doubt] = []
        # Names that were garbled before the file was saved, and must not become players.
        self.garbled: set[Name] = set()
        # Whether anyone's rating comes with no word on how settled it is.
        self.has_bare_ratings = False

    @cached_property
    def accented_names(self) -> list[str]:
        """Those whose spelling rests on the code page."""
        names = self.name_of.values() if is_code_page(self.layout.encoding) else ()
        return list(dict.fromkeys(name.text for name in names if not name.text.isascii()))

    @property
    def asks_code_page(self) -> bool:
        return bool(self.accented_names) and not (self.options.code_page or self.options.encoding)

    @property
    def newcomers(self) -> list[Name]:
        """New to the pool, if not to the site."""
        return [name for name in self.people if name.who not in self.directory.members]

    @property
    def open_doubts(self) -> list[Doubt]:
        return [doubt for doubt in self.doubts if doubt.decision is None]

    def open_names(self, *questions: NameQuestion) -> list[Name]:
        return [
            name
            for name in self.names
            if name.is_open and name.question in (questions or NameQuestion)
        ]

    def sides(self, game: ComparedGame) -> list[str]:
        """The names in one of the pool's games."""
        players = self.directory.players
        return [players[side].name for side in (game.white, game.black) if isinstance(side, int)]

    @property
    def undecided_names(self) -> list[Name]:
        """Those for which no answer can be assumed."""
        return self.open_names(NameQuestion.SEVERAL, NameQuestion.RESPELT)

    @property
    def other_problems(self) -> list[records.Problem]:
        """Those that a date would not mend."""
        undated = set(self.undated)
        return [problem for problem in self.problems if problem.row not in undated]

    @property
    def stopped_by_problems(self) -> bool:
        return bool(self.problems) and not self.choices.skip_bad_rows

    @property
    def changes(self) -> list[Words]:
        """What it does, in phrases such as "3 new players". None if there is nothing to do."""
        newcomers = set(self.newcomers)
        guests = sum(name.is_guest for name in newcomers)
        joining = len(newcomers) - guests
        updated = sum(
            bool(details.person or details.opening)
            for name, details in self.people.items()
            if name not in newcomers
        )
        return [
            *counted(joining, "{count} new player", "{count} new players"),
            *counted(guests, "{count} new guest", "{count} new guests"),
            *counted(updated, "{count} player updated", "{count} players updated"),
        ]

    @property
    def summary(self) -> str:
        return worded(stored(self.changes or NOTHING_NEW))

    def _match(self, wanted: Iterable[records.Person], played_as: dict[Name, int]) -> None:
        found = dict.fromkeys(self.name_of[person] for person in wanted)
        self.names = list(found | dict.fromkeys(n for name in found for n in name.namesakes))
        everyone = set(self.name_of.values())
        self.directory.match(everyone, self.names, played_as)

    def _settle_names(self, answers: Mapping[str, str]) -> None:
        self.directory.take_answers(self.names, answers)
        from_code_page = is_code_page(self.layout.encoding)
        new = [name for name in self.names if name.will_be_saved]
        garbled = [name for name in new if looks_garbled(name.text, from_code_page=from_code_page)]
        chosen = self.choices.options
        if from_code_page and not (chosen.code_page or chosen.encoding):
            garbled += filter(self._is_known_in_another_code_page, new)
        if garbled and from_code_page:
            texts = dict.fromkeys([*(name.text for name in garbled), *self.accented_names])
            raise Garbled(list(texts), self.layout)
        # A pool's own export has its names as they are, whatever they look like.
        self.garbled = {name for name in garbled if not name.club_id}
        if self.accented_names:
            warning = _("Read as %(encoding)s, the names with accents are: %(names)s.")
            names = " · ".join(self.accented_names[:MOST_NAMES_LISTED])
            names += " …" * (len(self.accented_names) > MOST_NAMES_LISTED)
            self.warnings.append(
                warning % {"encoding": label(self.layout.encoding or ""), "names": names}
            )
        warning = _(
            "More than one player is called %(name)s. The file's ids keep them apart. "
            "If they are one person, an admin can merge them."
        )
        shared = (
            name
            for name in new
            if name.has_id
            and not name.is_guest
            and (name.namesakes or self.directory.has_namesake(name))
        )
        self.warnings += dict.fromkeys(warning % {"name": name.text} for name in shared)

    def _is_known_in_another_code_page(self, name: Name) -> bool:
        """As Sřren is, if the club has a Søren."""
        if name.text.isascii():
            return False
        spellings = {
            text for _page, text in spellings_by_page([name.text], self.layout.encoding or "")
        }
        return any(map(self.directory.has, spellings - {name.text}))

    def _garbling(self, name: Name) -> str:
        cause = _("“%(name)s” looks garbled, and was so before the file was saved.")
        return cause % {"name": name.text} if name in self.garbled else ""

    def _details(self, name: Name, person: FieldValues) -> Details:
        stated = {key: value for key, value in person.items() if value is not None}
        if name.is_unnamed and not name.player:
            stated["private"] = True
        had = {
            key: value for key, value in stated.items() if value == getattr(name.player, key, None)
        }
        return Details(self._permitted(name, stated), repeated={} if name.is_erased else had)

    @cached_property
    def _established(self) -> FieldValues:
        """What makes a rating that comes with nothing else an established one.

        That is the fewest earlier games that the rules call established, or a regular's deviation.
        """
        systems = (self.pool.rulebook.first, self.pool.system)
        regular = systems[0].regular(ANY_RATING)
        enough = (
            games
            for games in range(MOST_PROVISIONAL_GAMES + 2)
            if not any(system.is_provisional(regular._replace(games=games)) for system in systems)
        )
        values = {"games": next(enough, 0), "deviation": regular.deviation}
        return {key: value for key, value in values.items() if value}

    def _permitted(self, name: Name, values: FieldValues) -> FieldValues:
        """Those of the values that are news about this person, and may be saved."""
        player = name.player
        if player is None:
            return values
        values = {key: value for key, value in values.items() if value != getattr(player, key)}
        if not values or name.is_erased:
            return {}
        if not may_change_person(self.viewer, player):
            warning = _(
                "%(name)s also plays in a pool that you do not run, so their name, privacy, "
                "birth year and ids stay as they are. An admin can change them."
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
