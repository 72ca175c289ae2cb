"""Suggesting whom a new name may be a misspelling of."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable

from rapidfuzz import fuzz, process

from players import names
from players.models import Player

from .people import Name, Question

# Comparing every name with every other is the one step that does not grow in line with the file.
MOST_COMPARED = 5000

Numbers = tuple[str, ...]


class Shelf:
    """Known names, prepared once so that thousands can be looked up."""

    def __init__(self) -> None:
        self._words: defaultdict[Numbers, list[str]] = defaultdict(list)
        self._owners: defaultdict[Numbers, list[tuple[str, Player | Name]]] = defaultdict(list)

    def add(self, text: str, owner: Player | Name) -> None:
        numbers = names.numbers_in(text)
        if len(self._words[numbers]) < MOST_COMPARED:
            self._words[numbers].append(_sorted_words(text))
            self._owners[numbers].append((text, owner))

    def close_to(self, text: str) -> list[Player | Name]:
        numbers = names.numbers_in(text)
        found = process.extract(
            _sorted_words(text), self._words[numbers], scorer=fuzz.ratio, score_cutoff=80, limit=10
        )
        shortlist = [self._owners[numbers][index] for _, _, index in found]
        close = names.near_misses(text, [known for known, _ in shortlist]) if shortlist else []
        return [owner for known, owner in shortlist if known in close]


def suggest_near_misses(
    wanted: Collection[Name], players: Iterable[Player], members: Collection[int]
) -> None:
    """Of two new names that are alike, the rarer is asked about."""
    unknown = [name for name in wanted if not name.player and not name.question]
    if not unknown:
        return
    shelf = Shelf()
    for player in sorted(players, key=lambda player: player.pk not in members):
        shelf.add(player.name, player)
    # A file that lists two people under ids of their own has said that they are two.
    listed = {name.player.pk for name in wanted if name.player and name.own_id}
    for name in sorted(unknown, key=lambda name: -name.rows):
        name.candidates = [
            other
            for other in shelf.close_to(name.text)
            if not (name.fide_id and other.fide_id)
            and not (isinstance(other, Player) and name.own_id and other.pk in listed)
        ]
        if name.candidates:
            name.question = Question.NEAR_MISS
        if not name.own_id:
            shelf.add(name.text, name)


def _sorted_words(text: str) -> str:
    return " ".join(sorted(re.findall(r"\w+", names.fold(text))))
