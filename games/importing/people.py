"""Who is who within one file."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property

from games.reading.records import GUEST_ID, Person
from players import names
from players.models import Player

from .models import digest, hex_digest

NEW = "new"
RENAME = "rename"


class NameQuestion(Enum):
    SEVERAL = auto()
    ANOTHER_POOL = auto()
    NEAR_MISS = auto()
    ERASED = auto()
    GUEST = auto()
    RESPELT = auto()


@dataclass(eq=False)
class Name:
    """One person of a file, however it spells them, and whom they are taken to be."""

    key: str
    spellings: Counter[str] = field(default_factory=Counter)
    fide_id: int | None = None
    club_id: str | None = None
    # The club id or starting number, which means something only beside the name.
    own_id: str | None = None
    federation_id: str = ""
    # Others in the file who have this name.
    namesakes: list["Name"] = field(default_factory=list)

    # Somebody new has neither of these.
    player: Player | None = None
    same_as: "Name | None" = None
    # Its player was anonymized, or is known by earlier games alone: the name must not be kept.
    is_erased: bool = False
    # The file has only another site's pseudonym for them.
    is_unnamed: bool = False

    question: NameQuestion | None = None
    candidates: list["Player | Name"] = field(default_factory=list)
    answer: str = ""

    @cached_property
    def text(self) -> str:
        """The commonest spelling, but "John Smith" rather than "Smith, John"."""
        return max(self.spellings, key=lambda text: ("," not in text, self.spellings[text]))

    @cached_property
    def name_keys(self) -> list[str]:
        return list(dict.fromkeys(names.name_key(text) for text, _ in self.spellings.most_common()))

    @property
    def rows(self) -> int:
        return self.spellings.total()

    @property
    def has_id(self) -> bool:
        return bool(self.own_id or self.fide_id or self.federation_id)

    def has_another_id_than(self, other: "Player | Name") -> bool:
        fide_ids = {self.fide_id, other.fide_id} - {None}
        return len(fide_ids) > 1 or names.ids_differ(self.federation_id, other.federation_id)

    @property
    def id_digest(self) -> int | None:
        return digest(self.own_id, self.name_keys[0]) if self.own_id else None

    @property
    def meant(self) -> "Name":
        """The name of the file that this one is another spelling of, or itself."""
        return self.same_as.meant if self.same_as else self

    @property
    def who(self) -> "int | Name":
        """Equal for two names of one person, even before that person is saved."""
        meant = self.meant
        return meant.player.pk if meant.player else meant

    @property
    def is_guest(self) -> bool:
        """In this file's games, even if they have joined the club since."""
        return _is_guests(self.club_id) or bool(self.player and self.player.guest)

    @property
    def is_open(self) -> bool:
        return self.question is not None and not self.answer

    @property
    def will_be_saved(self) -> bool:
        """Whether this text becomes a player's name."""
        return self.answer == RENAME or not (self.player or self.same_as)

    @property
    def answers(self) -> dict[str, "Player | Name"]:
        return {answer_for(candidate): candidate for candidate in self.candidates}


def answer_for(candidate: Player | Name) -> str:
    return f"name-{candidate.key}" if isinstance(candidate, Name) else f"player-{candidate.pk}"


def group(people: Mapping[Person, int]) -> dict[Person, Name]:
    """Join the ways in which a file writes each person. `people` counts their rows."""
    found: dict[tuple[object, ...], Name] = {}
    holders: defaultdict[str, list[Name]] = defaultdict(list)
    grouped = {}
    # Those with an id first, so that the same name without one can join them.
    for person in sorted(
        people, key=lambda p: (not _own_id(p), not p.fide_id, not p.federation_id)
    ):
        # A full stop after a name makes nobody else of them.
        name_key = names.name_key(person.name).rstrip(".")
        if _is_guests(person.club_id):
            # No namesake of a member.
            name_key = GUEST_ID + name_key
        own_id, fide_id = _own_id(person), person.fide_id
        identity = (own_id, name_key) if own_id else (fide_id or name_key,)
        fitting = [name for name in holders[name_key] if fide_id in (None, name.fide_id)]
        if id_key := names.id_key(person.federation_id):
            identity = identity if own_id or fide_id else (name_key, f"federation {id_key}")
            fitting = [name for name in fitting if names.id_key(name.federation_id) == id_key]
        if identity in found:
            name = found[identity]
        elif not own_id and len(fitting) == 1:
            name = fitting[0]
        else:
            key = hex_digest(*identity)
            name = found[identity] = Name(key, Counter(), fide_id, person.club_id, own_id)
        name.federation_id = name.federation_id or person.federation_id
        name.spellings[names.tidy(person.name)[: names.LONGEST_NAME]] += people[person]
        if name not in holders[name_key]:
            holders[name_key].append(name)
        grouped[person] = name
    for sharing in holders.values():
        for name in sharing:
            name.namesakes += [other for other in sharing if other is not name]
    return {person: grouped[person] for person in people}


def _is_guests(club_id: str | None) -> bool:
    return (club_id or "").startswith(GUEST_ID)


def _own_id(person: Person) -> str | None:
    return f"number {person.number}" if person.number else person.club_id
