"""Which of a game's two players a Winner cell names."""

import re

from rapidfuzz import fuzz

from games.reading.outcomes import WIN_WORDS
from games.reading.words import tidy, words

_CLOSE = 75
_CLEARLY_CLOSER = 5


def name_key(name: str) -> str:
    """The same for spellings that differ in case, accents, punctuation or order of words."""
    return " ".join(sorted(words(name))) or name


def named_player(winner: str, white: str, black: str) -> str | None:
    """The one player who is named, perhaps as “Anna wins”."""
    winner = tidy(winner)
    name, _space, verb = winner.rpartition(" ")
    for spelling in (winner, name) if verb.casefold() in WIN_WORDS else (winner,):
        for key in (str, str.casefold, name_key):
            matches = [player for player in (white, black) if key(player) == key(spelling)]
            if len(matches) == 1:
                return matches[0]
    return None


def near_miss(winner: str, white: str, black: str) -> str | None:
    """The one player who is clearly meant by a misspelling, a first name or a surname."""
    (worse, _other), (better, player) = sorted(
        (_likeness(winner, player), player) for player in (white, black)
    )
    return player if better >= _CLOSE and better - worse >= _CLEARLY_CLOSER else None


def _likeness(winner: str, player: str) -> float:
    if re.findall(r"\d+", winner) != re.findall(r"\d+", player):
        return 0  # Player 15 is no misspelling of Player 13
    said, name = words(winner), words(player)
    # Part of a name will do, but a name among other words, as in “ask Erin”, is a remark.
    return 0 if set(said) > set(name) else fuzz.token_set_ratio(" ".join(said), " ".join(name))
