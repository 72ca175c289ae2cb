"""Whom a new name may be another spelling of, judged by its letters or by its games."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from functools import cache

from rapidfuzz import fuzz, process

from players import names
from players.models import Player

from .people import Name, NameQuestion
from .repeats import ComparedGame

# Comparing every name with every other is the one step that does not grow in line with the file.
MOST_COMPARED = 5000
# How many new rows may stand between a row and where its game was.
REACH = 10
# A name that is nothing like the old one needs all of that player's games, and at least these.
FEWEST_GAMES = 3

Numbers = tuple[str, ...]


class _KnownNames:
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
    known_names = _KnownNames()
    for player in sorted(players, key=lambda player: player.pk not in members):
        known_names.add(player.name, player)
    # A file that lists two people under ids of their own has said that they are two.
    listed = {name.player.pk for name in wanted if name.player and name.own_id}
    for name in sorted(unknown, key=lambda name: -name.rows):
        name.candidates = [
            other
            for other in known_names.close_to(name.text)
            if not name.has_another_id_than(other)
            and not (isinstance(other, Player) and name.own_id and other.pk in listed)
        ]
        if name.candidates:
            name.question = NameQuestion.NEAR_MISS
        if not name.own_id:
            known_names.add(name.text, name)


def _sorted_words(text: str) -> str:
    return " ".join(sorted(re.findall(r"\w+", names.fold(text))))


def ask_about_respellings(
    rows: Iterable[ComparedGame],
    games: Iterable[ComparedGame],
    absent: Mapping[int, Player],
    same_file: bool,
) -> None:
    """Names that a sheet has since filled out or spelt anew, told by the games that go with them.

    Takes the rows and imported games that nothing matches, and the players not in the file.
    """

    @cache
    def is_alike(name: Name, pk: int) -> bool:
        old, new = absent[pk].name, name.text
        shortened = names.completions(old, [new]) or names.completions(new, [old])
        return bool(shortened or names.near_misses(new, [old]))

    alike_games = defaultdict(list)
    played: Counter[int | Name] = Counter()
    for game in games:
        alike_games[game.day, game.result].append(game)
        played.update((game.white, game.black))
    seen: Counter[object] = Counter()
    alike: Counter[tuple[Name, int]] = Counter()
    in_place: Counter[tuple[Name, int]] = Counter()
    for row in rows:
        if candidates := alike_games.get((row.day, row.result)):
            place = seen[row.day, row.result]
            seen[row.day, row.result] += 1
            for game in candidates[max(0, place - REACH) : place + REACH]:
                alike.update(_respellings(row, game, absent, is_alike))
            for game in candidates[place : place + 1]:
                in_place.update(_respellings(row, game, absent, lambda name, pk: True))
    sure = (
        (name, pk)
        for (name, pk), times in in_place.most_common()
        if same_file or times == played[pk] >= FEWEST_GAMES
    )
    taken = set()
    for name, pk in [*(pair for pair, _times in (alike + (in_place & alike)).most_common()), *sure]:
        if pk not in taken and name.question is not NameQuestion.RESPELT:
            taken.add(pk)
            name.question, name.candidates = NameQuestion.RESPELT, [absent[pk]]


def _respellings(
    row: ComparedGame,
    game: ComparedGame,
    absent: Mapping[int, Player],
    fits: Callable[[Name, int], bool],
) -> Iterator[tuple[Name, int]]:
    """The changes of name that would make the row this game."""
    pairs = []
    for new, old in ((row.white, game.white), (row.black, game.black)):
        if isinstance(new, Name) and isinstance(old, int) and old in absent and fits(new, old):
            pairs.append((new, old))
        elif new != old:
            return
    for name, pk in pairs:
        other_id = name.has_another_id_than(absent[pk])
        if name.question in (None, NameQuestion.NEAR_MISS) and not other_id:
            yield name, pk
