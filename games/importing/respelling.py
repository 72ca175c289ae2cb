"""Names that a sheet has since filled out or spelt anew, told by the games that go with them."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache

from players import names
from players.models import Player

from .people import Name, Question
from .repeats import Known

# How many new rows may stand between a row and where its game was.
REACH = 10
# A name that is nothing like the old one needs all of that player's games, and at least these.
FEWEST_GAMES = 3


def ask_about_respellings(
    rows: Iterable[Known], games: Iterable[Known], absent: Mapping[int, Player], same_file: bool
) -> None:
    """Takes the rows and imported games that nothing matches, and the players not in the file."""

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
        if pk not in taken and name.question is not Question.RESPELT:
            taken.add(pk)
            name.question, name.candidates = Question.RESPELT, [absent[pk]]


def _respellings(
    row: Known, game: Known, absent: Mapping[int, Player], fits: Callable[[Name, int], bool]
) -> Iterator[tuple[Name, int]]:
    """The changes of name that would make the row this game."""
    pairs = []
    for new, old in ((row.white, game.white), (row.black, game.black)):
        if isinstance(new, Name) and isinstance(old, int) and old in absent and fits(new, old):
            pairs.append((new, old))
        elif new != old:
            return
    for name, pk in pairs:
        other_id = name.fide_id and absent[pk].fide_id not in (None, name.fide_id)
        if name.question in (None, Question.NEAR_MISS) and not other_id:
            yield name, pk
