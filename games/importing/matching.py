"""Which of the site's players a file's names mean."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from typing import cast

from django.utils.translation import gettext as _

from games.models import Game
from games.reading.records import GUEST_ID
from players import names
from players.models import ErasedName, Player, Spelling
from players.names import name_key
from players.viewer import Viewer
from pools.roster import Roster

from .misspellings import suggest_near_misses
from .models import ImportedName, digest
from .people import NEW, RENAME, Name, NameQuestion, answer_for

# A TRF cuts a longer name short.
TRF_NAME_WIDTH = 33


class Directory:
    """The players whom this organizer may reach. Nobody else is matched or suggested."""

    def __init__(self, roster: Roster) -> None:
        findable = list(roster.findable())
        self.players: dict[int, Player] = {player.pk: player for player in findable}
        self.members = {player.pk for player in findable if player.in_pool}
        self._by_name: defaultdict[str, set[int]] = defaultdict(set)
        self._by_fide_id: defaultdict[int | None, set[int]] = defaultdict(set)
        self._by_federation_id: defaultdict[str, set[int]] = defaultdict(set)
        self._by_spelling: defaultdict[str, set[int]] = defaultdict(set)
        self._by_digest: defaultdict[int | None, set[int]] = defaultdict(set)
        for player in findable:
            # The readers straighten the apostrophe that a phone curls.
            self._by_name[player.name_key.replace("’", "'")].add(player.pk)
            if len(player.name) > TRF_NAME_WIDTH:
                self._by_spelling[names.name_key(player.name[:TRF_NAME_WIDTH])].add(player.pk)
            if player.fide_id:
                self._by_fide_id[player.fide_id].add(player.pk)
            if id_key := names.id_key(player.federation_id):
                self._by_federation_id[id_key].add(player.pk)
        for key, pk in Spelling.objects.values_list("key", "player"):
            if pk in self.players:
                self._by_spelling[key].add(pk)
        self._by_erased: defaultdict[int, set[int]] = defaultdict(set)
        for erased, pk in ErasedName.objects.values_list("digest", "player"):
            if pk in self.players:
                self._by_erased[erased].add(pk)
        earlier = ImportedName.objects.filter(source__pool=roster.pool)
        for *digests, pk in earlier.values_list("name_digest", "id_digest", "player").distinct():
            for known in filter(None, digests):
                self._by_digest[known].add(pk)
        # With those who have joined since, as an older file still has them.
        former = Player.objects.filter(
            pk__in=Game.objects.filter(guest__isnull=False).values("guest")
        )
        self._guests = {
            p.pk: p for p in (*roster.guests(), *former.filter(memberships__pool=roster.pool))
        }
        self._guests_by_name: defaultdict[str, list[Player]] = defaultdict(list)
        for guest in roster.guests():
            self._guests_by_name[guest.name_key].append(guest)
        self.players |= {pk: guest for pk, guest in self._guests.items() if guest.guest}
        self.members |= self._guests.keys()

    def match(
        self,
        everyone: Collection[Name],
        wanted: Collection[Name],
        played_as: Mapping[Name, int],
    ) -> None:
        """Settle the `wanted` names of a file, or give them their question.

        `played_as` says whose games a name's rows became when they were imported before.
        """
        for name in wanted:
            if name.is_guest:
                self._match_guest(name, played_as.get(name))
        everyone, wanted = ([n for n in some if not n.is_guest] for some in (everyone, wanted))
        exported_here = self._exported_here(everyone)
        hidden = self._pseudonyms(everyone)
        for name in wanted:
            self._match(name, exported_here.get(name), played_as.get(name))
            if name in hidden and not (name.player and name.who in self.members):
                self._unmask(name, *hidden[name])
        suggest_near_misses(wanted, [p for p in self.players.values() if not p.guest], self.members)

    def recognise_guests(self, wanted: Collection[Name]) -> None:
        """In a file of games, a bare name that is only a guest's does not make a newcomer."""
        for name in wanted:
            guests = self._guests_by_name.get(name.name_keys[0])
            is_members = name.player or name.question is NameQuestion.SEVERAL
            if guests and not (name.own_id or is_members):
                name.player, name.question = guests[0], NameQuestion.GUEST
                name.candidates = [*guests, *name.candidates]

    def take_answers(self, wanted: Collection[Name], answers: Mapping[str, str]) -> None:
        by_key = {answer_for(name): name for name in wanted}
        for name in wanted:
            self._take_answer(name, answers.get(name.key, ""), by_key)

    def has(self, text: str) -> bool:
        return bool(self._by_name.get(name_key(text)))

    def has_namesake(self, name: Name) -> bool:
        return bool(self._by_name[name.name_keys[0]] & self.members)

    def _pseudonyms(self, everyone: Collection[Name]) -> dict[Name, tuple[int, bool]]:
        """The number in each, and whether the file's other names show it to be this site's."""
        pseudonym = re.compile(rf"{re.escape(_('Private player'))} (\d{{1,18}})")
        found = {
            name: int(match[1]) for name in everyone if (match := pseudonym.fullmatch(name.text))
        }
        others = [name for name in everyone if name not in found] if found else []
        known = sum(bool(self._by_name[name.name_keys[0]]) for name in others)
        ours = known > len(others) / 2 if others else self.members >= set(found.values())
        return {name: (number, ours) for name, number in found.items()}

    def _unmask(self, name: Name, number: int, ours: bool) -> None:
        name.player, name.question, name.candidates = None, None, []
        if ours and number in self.players and self.players[number].is_private:
            name.player, name.is_erased = self.players[number], True
        else:
            name.text, name.is_unnamed = _("Unnamed player %d") % number, True

    def _exported_here(self, everyone: Collection[Name]) -> dict[Name, int]:
        """Ids are this site's only if they fit nearly every name: one can fit by chance."""
        with_id = [name for name in everyone if name.club_id]
        fitting = {
            name: pk
            for name in with_id
            for pk in self._by_name[name.name_keys[0]]
            if str(pk) == name.club_id
        }
        return fitting if len(fitting) > 0.8 * len(with_id) else {}

    def _match_guest(self, name: Name, played_as: int | None) -> None:
        number = (name.club_id or "").removeprefix(GUEST_ID)
        own = self._guests.get(int(number)) if re.fullmatch("[0-9]{1,18}", number) else None
        known = [*self._by_digest[name.id_digest], played_as or 0]
        if own and own.name_key in name.name_keys:
            name.player = own
        elif own and (name.text == Viewer().name(own) or self._is_erased_guest(name, own)):
            name.player, name.is_erased = own, True
        elif earlier := next(filter(None, map(self._guests.get, known)), None):
            name.player, name.is_erased = earlier, earlier.name_key not in name.name_keys
        elif not name.namesakes:
            name.player = next(iter(self._guests_by_name[name.name_keys[0]]), None)

    def _is_erased_guest(self, name: Name, guest: Player) -> bool:
        return guest.erased_names.filter(digest__in=ErasedName.digests(name.text)).exists()

    def _match(self, name: Name, exported: int | None, played_as: int | None) -> None:
        by_id = self._fitting(name, self._by_digest[name.id_digest]) & self.members
        by_export = {exported} if exported else set()
        registered = self._registered_as(name)
        for found in (by_id, by_export & self.members, registered & self.members):
            if len(found) == 1:
                name.player = self.players[min(found)]
                return

        by_name = self._fitting(name, *(self._by_name[key] for key in name.name_keys))
        by_spelling = self._fitting(name, *(self._by_spelling[key] for key in name.name_keys))
        renamed = self._fitting(name, *(self._by_digest[digest(key)] for key in name.name_keys))
        own = self._first(
            found & self.members for found in (registered, by_name, by_spelling, renamed)
        )
        own = [player for player in own if not self._is_a_namesakes(name, player)]
        others = self._first(
            found - self.members for found in (by_export, registered, by_name, by_spelling)
        )
        erased = self._first([self._erased_as(name)])
        if erased and (own or name.namesakes) and played_as not in [player.pk for player in own]:
            # A namesake must not be given the games and details of whoever was anonymized.
            name.question, name.candidates = NameQuestion.SEVERAL, [*own, *erased]
        elif len(own) == 1 and not name.namesakes:
            name.player = own[0]
        elif name.namesakes and not name.has_id:
            name.question, name.candidates = NameQuestion.SEVERAL, [*name.namesakes, *own]
        elif own:
            name.question, name.candidates = NameQuestion.SEVERAL, [*own]
        elif played_as and played_as in self.members:
            name.player, name.is_erased = self.players[played_as], True
        elif erased:
            name.question, name.candidates = NameQuestion.ERASED, [*erased, *others]
            name.player, name.is_erased = erased[0], True
        elif len(others) == 1 and others[0].pk in registered:
            name.player = others[0]
        elif len(others) == 1 and (exported or not name.namesakes):
            name.question, name.candidates = NameQuestion.ANOTHER_POOL, [*others]
            name.player = others[0]
        elif others:
            # Of two namesakes in a file, nothing says that either is this other pool's player.
            name.question = NameQuestion.NEAR_MISS if name.namesakes else NameQuestion.SEVERAL
            name.candidates = [*others]

    def _registered_as(self, name: Name) -> set[int]:
        """Another federation may give out the same id, so that takes a word of the name too."""
        holders = self._fitting(name, self._by_federation_id[names.id_key(name.federation_id)])
        return self._by_fide_id[name.fide_id] or {
            pk for pk in holders if names.share_a_word(name.text, self.players[pk].name)
        }

    def _erased_as(self, name: Name) -> set[int]:
        spellings = name.spellings if self._by_erased else ()
        ids = name.fide_id, name.federation_id
        digests = (one for text in spellings for one in ErasedName.digests(text, *ids))
        return {pk for digest in digests for pk in self._by_erased.get(digest, ())}

    def _fitting(self, name: Name, *found: set[int]) -> set[int]:
        """Different FIDE or federation ids keep two names apart."""
        return {
            pk
            for pk in set().union(*found) & self.players.keys()
            if not self.players[pk].guest and not name.has_another_id_than(self.players[pk])
        }

    def _is_a_namesakes(self, name: Name, player: Player) -> bool:
        """Whether an id shows this player to be another of the file's people."""
        return any(
            player.pk in self._by_digest[other.id_digest]
            or player.pk in self._registered_as(other) - self._registered_as(name)
            for other in name.namesakes
            if name.has_id
        )

    def _first(self, searches: Iterable[set[int]]) -> list[Player]:
        return [self.players[pk] for pk in sorted(next(filter(None, searches), ()))]

    def _take_answer(self, name: Name, answer: str, in_file: Mapping[str, Name]) -> None:
        """An answer that no longer fits, such as a player since merged away, is no answer."""
        other = in_file.get(answer)
        number = answer.removeprefix("player-")
        if answer == NEW:
            name.player = None
        elif answer == RENAME and name.question is NameQuestion.RESPELT:
            name.answer, name.player = answer, cast(Player, name.candidates[0])
            return
        elif other and other.meant is not name:
            name.player, name.same_as = None, other
        elif number.isdecimal() and int(number) in self.players:
            name.player = self.players[int(number)]
        else:
            return
        name.answer = answer
        name.is_erased = bool(name.player) and any(
            name.who in players for players in self._by_erased.values()
        )
        chosen = name.player or name.same_as
        if chosen and answer not in name.answers:
            name.candidates.append(chosen)
