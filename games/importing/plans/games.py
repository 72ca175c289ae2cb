"""What a file of games would do to a pool."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from datetime import date
from itertools import chain
from operator import attrgetter

from django.utils import timezone
from django.utils.translation import gettext as _

from games.importing import events
from games.importing.choices import Choices
from games.importing.competitions import Competition
from games.importing.doubts import as_game, find_doubts
from games.importing.misspellings import ask_about_respellings
from games.importing.models import ImportedRow, Kind, digest
from games.importing.people import NEW, RENAME, Name, NameQuestion, answer_for
from games.importing.repeats import Repeats
from games.models.entered import LARGEST_ADJUSTMENT
from games.reading.records import (
    AbsenceRow,
    AdjustmentRow,
    GameRow,
    Options,
    Person,
    Problem,
    Reading,
)
from games.reading.trf import Entrant
from games.repeats import Decision
from games.results import Result
from players.names import name_key
from pools.dates import EARLIEST, short_date
from pools.facts import counted
from pools.models import HIGHEST_RATING
from pools.roster import Roster
from pools.systems.words import Words

from .base import Plan

MOST_WARNINGS = 500


class GamesPlan(Plan):
    kind = Kind.GAMES

    def __init__(
        self,
        roster: Roster,
        reading: Reading,
        choices: Choices,
        options: Options,
        file_digest: int,
        competition: Competition | None = None,
    ) -> None:
        self.competition = competition
        self.rows = reading.games
        self.tournament = reading.tournament
        players = self.tournament.players if self.tournament else ()
        self.entrants = {_as_person(entrant): entrant for entrant in players if entrant.name}
        alone = [row.player for row in reading.adjustments] + [r.player for r in reading.absences]
        everyone = chain(self._sides(range(len(self.rows))), self.entrants, alone)
        super().__init__(roster, reading, choices, options, file_digest, everyone)
        self.today = timezone.localdate()

        self.repeats = Repeats(self.pool, self.rows, choices.options.default_date, file_digest)
        fresh = [i for i in range(len(self.rows)) if i not in self.repeats.games]
        fresh = [i for i in fresh if self._accept(self.rows[i], self._fault(self.rows[i]))]
        # The digest and id of each adjustment that an earlier import made from one of these rows.
        self.known_adjustments: list[tuple[int, int]] = []
        adjustments = list(self._fresh_adjustments(reading))
        # An absence needs no date if it has a round.
        self.absences = [
            row
            for row in reading.absences
            if (row.round and not row.date) or self._accept(row, self._date_fault(row.date))
        ]
        alone = [row.player for row in adjustments] + [row.player for row in self.absences]
        wanted = chain(self._sides(fresh), self.entrants, alone)
        played_as = self._played_as(bool(fresh or self.entrants or self.absences))
        self._match(dict.fromkeys(wanted), played_as)
        self.directory.recognise_guests(self.names)
        self._ask_about_respellings(fresh, played_as)
        self._settle_names(self._assumed_names() | choices.names)
        fresh = self._without_self_play(self._without_garbled(fresh))
        self._guests = {person for person, name in self.name_of.items() if name.meant.is_guest}
        fresh = self._without_two_guests(fresh)
        self.absences = [
            row
            for row in self.absences
            if self._accept(row, self._garbling(self.name_of[row.player]))
        ]
        self.doubts = find_doubts(self.repeats, fresh, self.name_of)
        self._take_decisions()
        self._warn_of_rows_taken_out()

        held = {doubt.index for doubt in self.open_doubts}
        # Indexes of the rows that become games, in playing order.
        self.added = [i for i in fresh if i not in self.repeats.games and i not in held]
        self.corrections = [doubt for doubt in self.doubts if doubt.decision is Decision.CORRECT]
        self.adjustments = self._not_yet_made(adjustments)
        self.events_are_asked = not (self.tournament or competition or self.layout.is_own_export)
        self.events = self._events()
        self.file_ratings = self._file_ratings()
        self._gather_people()
        self.problems.sort(key=lambda problem: problem.row)

    @property
    def already_here(self) -> int:
        return len(self.repeats.games) - len(self.corrections)

    @property
    def changes(self) -> list[Words]:
        games, corrected, adjusted = len(self.added), len(self.corrections), len(self.adjustments)
        made = sum(proposal.kept and not proposal.event for proposal in self.events)
        known = len(self.repeats.learnt) - corrected
        return [
            *counted(games, "{count} game", "{count} games"),
            *counted(corrected, "{count} game corrected", "{count} games corrected"),
            *counted(known, "{count} row matched to a game", "{count} rows matched to games"),
            *super().changes,
            *counted(made, "{count} event", "{count} events"),
            *counted(adjusted, "{count} adjustment", "{count} adjustments"),
        ]

    def who_is_who(self) -> dict[Person, int | Name]:
        """As things stand: a player's id, or the name of somebody who is not saved yet."""
        return {person: name.who for person, name in self.name_of.items()}

    def _guest_in(self, row: GameRow) -> tuple[Person, int | None] | None:
        """With the rating that the row gives them."""
        for person, rating in ((row.white, row.white_rating), (row.black, row.black_rating)):
            if person in self._guests:
                return person, round(rating) if rating and 1 <= rating <= HIGHEST_RATING else None
        return None

    def guests_in(self, indexes: Iterable[int]) -> dict[int, tuple[Person, int | None]]:
        found = ((index, self._guest_in(self.rows[index])) for index in indexes if self._guests)
        return {index: guest for index, guest in found if guest}

    def _without_two_guests(self, indexes: list[int]) -> list[int]:
        guests, cause = self._guests, _("Both are guests. One side has to be a member.")
        return [
            index
            for index in indexes
            if (row := self.rows[index]).white not in guests
            or row.black not in guests
            or self._accept(row, cause)
        ]

    def _warn_of_rows_taken_out(self) -> None:
        warning = _(
            "%(white)s %(result)s %(black)s of %(day)s is no longer in this sheet. It stays in the "
            "pool unless you void it."
        )
        left = self.repeats.left_behind(doubt.game.pk for doubt in self.doubts)
        ids = [game.pk for game in left[:MOST_WARNINGS]]
        for game in self.pool.games.filter(pk__in=ids).select_related("white", "black"):
            sides = {"white": self.viewer.name(game.white), "black": self.viewer.name(game.black)}
            facts = {"result": game.notation, "day": short_date(game.played_on)}
            self.warnings.append(warning % (sides | facts))

    def _sides(self, indexes: range | list[int]) -> Iterator[Person]:
        rows = map(self.rows.__getitem__, indexes)
        return chain.from_iterable(map(attrgetter("white", "black"), rows))

    def _accept(self, row: GameRow | AdjustmentRow | AbsenceRow, cause: str) -> bool:
        if cause:
            self.problems.append(Problem(row.row, cause))
            if row.date is None:
                self.undated.append(row.row)
        return not cause

    def _fault(self, row: GameRow) -> str:
        if cause := self._date_fault(row.date):
            return cause
        if row.result is Result.DRAW and not self.pool.draws:
            return _("This is a draw, and games in this pool cannot be drawn.")
        return ""

    def _date_fault(self, day: date | None) -> str:
        if day is None:
            return _("It has no date.")
        if day > self.today:
            return _("%s is in the future.") % short_date(day)
        return _("%s is too long ago.") % short_date(day) if day < EARLIEST else ""

    def _ask_about_respellings(self, indexes: list[int], played_as: dict[Name, int]) -> None:
        if all(name.player for name in self.names) or not (games := self.repeats.spare_imported()):
            return
        present = {*played_as.values(), *(name.who for name in self.names)}
        absent = {pk: self.directory.players[pk] for pk in self.directory.members - present}
        who = self.who_is_who()
        rows = (as_game(self.rows[index], who) for index in indexes)
        # A row without a date is given another each time.
        if self.options.default_date and not any(row.original_date for row in self.rows):
            rows = (row._replace(day=None) for row in rows)
            given = set(self.pool.imports.values_list("default_date", flat=True))
            games = [game._replace(day=None) for game in games if game.day in given]
        ask_about_respellings(rows, games, absent, self.repeats.is_same_file)

    def _assumed_names(self) -> dict[str, str]:
        decision = self.choices.known_games
        return {
            name.key: {Decision.CORRECT: RENAME, Decision.ADD: NEW}.get(
                Decision(decision), answer_for(name.candidates[0])
            )
            for name in self.open_names(NameQuestion.RESPELT)
            if decision
        }

    def _without_garbled(self, indexes: list[int]) -> list[int]:
        def cause(*people: Person) -> str:
            return max(self._garbling(self.name_of[person]) for person in people)

        if not self.garbled:
            return indexes
        for person in [person for person in self.entrants if cause(person)]:
            self.problems.append(Problem(self.entrants.pop(person).line, cause(person)))
        rows = self.rows
        return [i for i in indexes if self._accept(rows[i], cause(rows[i].white, rows[i].black))]

    def _without_self_play(self, indexes: list[int]) -> list[int]:
        who = self.who_is_who()
        if len(set(who.values())) == len(who):
            return indexes
        cause = _("“%(white)s” and “%(black)s” are one player, who cannot play themselves.")
        return [
            index
            for index in indexes
            if who[(row := self.rows[index]).white] != who[row.black]
            or self._accept(row, cause % {"white": row.white.name, "black": row.black.name})
        ]

    def _played_as(self, needed: bool) -> dict[Name, int]:
        """The names whose known rows are all games of one player."""
        if not (needed and self.repeats.games):
            return {}
        row_of = {game: self.rows[index] for index, game in self.repeats.games.items()}
        players: defaultdict[Name, set[int]] = defaultdict(set)
        for pk, white, black in self.pool.games.values_list("pk", "white", "black").iterator():
            if row := row_of.get(pk):
                players[self.name_of[row.white]].add(white)
                players[self.name_of[row.black]].add(black)
        return {name: found.pop() for name, found in players.items() if len(found) == 1}

    def _take_decisions(self) -> None:
        for doubt in self.doubts:
            if decision := self.choices.rows.get(doubt.key, self.choices.known_games):
                doubt.decision = Decision(decision)
            if doubt.decision in (Decision.KEEP, Decision.CORRECT):
                self.repeats.learn(doubt.index, doubt.game)

    def _fresh_adjustments(self, reading: Reading) -> Iterator[AdjustmentRow]:
        earlier = ImportedRow.objects.filter(source__pool=self.pool, game=None)
        known = defaultdict(list)
        for row_digest, pk in sorted(
            set(earlier.values_list("digest", "adjustment")), reverse=True
        ):
            known[row_digest].append(pk)
        for row in reading.adjustments:
            if same := known[adjustment_digest(row)]:
                self.known_adjustments.append((adjustment_digest(row), same.pop()))
                continue
            cause = self._date_fault(row.date)
            if not cause and (abs(row.points) > LARGEST_ADJUSTMENT or row.points % 1):
                cause = _("An adjustment is a whole number of points, up to 3000 either way.")
            if self._accept(row, cause):
                yield row

    def _not_yet_made(self, rows: list[AdjustmentRow]) -> list[AdjustmentRow]:
        by_hand = self.pool.adjustments.filter(imported_rows=None)
        made: Counter[object] = Counter(by_hand.values_list("day", "player", "points"))
        fresh = []
        for row in rows:
            key = (row.date, self.name_of[row.player].who, row.points)
            made[key] -= 1
            if made[key] < 0:
                fresh.append(row)
        return fresh

    def _events(self) -> list[events.ProposedEvent]:
        moving = [doubt.index for doubt in self.corrections if doubt.differs.event]
        indexes = sorted(self.added + moving)
        if self.competition:
            name, event = self.competition.name, self.competition.event
            return [events.ProposedEvent(name, indexes, event=event, kept=bool(event))]
        if self.tournament:
            known = self.repeats.games.values()
            return [events.of_tournament(self.pool, self.tournament, indexes, known)]
        if self.layout.is_own_export:
            return events.as_exported(self.pool, self.rows, indexes)
        proposals = events.propose(self.pool, self.rows, indexes)
        chosen = set(self.choices.events)
        for proposal in proposals:
            proposal.kept = proposal.kept or proposal.key in chosen
        return proposals

    def _file_ratings(self) -> dict[Name, float]:
        """The first rating that the file gives each newcomer."""
        given: dict[Person, float] = {
            person: entrant.rating for person, entrant in self.entrants.items() if entrant.rating
        }
        for row in map(self.rows.__getitem__, self.added):
            if row.white_rating:
                given.setdefault(row.white, row.white_rating)
            if row.black_rating:
                given.setdefault(row.black, row.black_rating)
        ratings: dict[Name, float] = {}
        for person, rating in given.items():
            name = self.name_of[person].meant
            is_newcomer = name.who not in self.directory.members and not name.is_guest
            if is_newcomer and 0 < rating <= HIGHEST_RATING:
                ratings.setdefault(name, rating)
        return ratings

    def _gather_people(self) -> None:
        indexes = self.added + [doubt.index for doubt in self.corrections]
        people = chain(self.entrants, self._sides(indexes), (a.player for a in self.adjustments))
        people = chain(people, (row.player for row in self.absences))
        renamed = (person for person, name in self.name_of.items() if name.answer == RENAME)
        gathered: set[int | Name] = set()
        for person in dict.fromkeys(chain(people, renamed)):
            name = self.name_of[person].meant
            if name.who in gathered:
                continue
            gathered.add(name.who)
            ids = {"fide_id": name.fide_id, "federation_id": name.federation_id or None}
            values = {**ids, "birth_year": self._birth_year(person)}
            # A file of games fills gaps in what is known of someone, and overrules nothing.
            gaps = {k: v for k, v in values.items() if getattr(name.player, k, "") in (None, "", v)}
            new_name = {"name": name.text} if name.answer == RENAME else {}
            self.people[name] = details = self._details(name, gaps | new_name)
            if name in self.file_ratings:
                self.has_bare_ratings = bool(self._established)
                if self.choices.opening_ratings:
                    assumed = {} if self.choices.provisional else self._established
                    details.opening |= {"rating": self.file_ratings[name], **assumed}

    def _birth_year(self, person: Person) -> int | None:
        year = self.entrants[person].birth_year if person in self.entrants else None
        return year if year and EARLIEST.year <= year <= self.today.year else None


def adjustment_digest(row: AdjustmentRow) -> int:
    return digest(row.date, name_key(row.player.name), row.points)


def _as_person(entrant: Entrant) -> Person:
    return Person(entrant.name, fide_id=entrant.fide_id, number=entrant.number)
