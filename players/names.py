"""When two spellings are one name, and when they are only close."""

import re
import unicodedata
from collections.abc import Iterable

from rapidfuzz import fuzz, process

LONGEST_NAME = 100


def tidy(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", name).split())


def name_key(name: str) -> str:
    """Equal for names that differ only in case, spacing, Unicode form or "Last, First" order."""
    last, _, first = unicodedata.normalize("NFKC", name).casefold().partition(",")
    # Phones and word processors curl an apostrophe unasked.
    return "".join(f"{first}{last}".replace("’", "'").split())


def fold(text: str) -> str:
    """Without case or accents, for searching and sorting: "reti" finds Réti."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def matches(search: str, name: str) -> bool:
    folded = fold(name)
    return all(word in folded for word in fold(search).split())


def near_misses(name: str, known: Iterable[str]) -> list[str]:
    """Known names of which this may be a misspelling, closest first."""
    close = process.extract(
        name, list(known), scorer=fuzz.token_sort_ratio, processor=_words, score_cutoff=85, limit=20
    )
    # Player 01 is no misspelling of Player 02.
    return [other for other, _, _ in close if numbers_in(other) == numbers_in(name)][:3]


def completions(start: str, known: Iterable[str]) -> list[str]:
    """Known names of which this may be a short form: "Fat" for Fatima Khan, or "Dan Kim"."""
    typed = _words(start).split()

    def is_shortened(other: str) -> bool:
        whole = _words(other).split()
        begins = all(any(word.startswith(part) for word in whole) for part in typed)
        return begins and numbers_in(other) == numbers_in(start)

    return list(filter(is_shortened, known))[:3]


def _words(name: str) -> str:
    return re.sub(r"\W", " ", fold(name))


def numbers_in(name: str) -> tuple[str, ...]:
    return tuple(number.lstrip("0") for number in re.findall(r"\d+", name))
