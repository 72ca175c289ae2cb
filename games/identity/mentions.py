"""Finding a name inside other text, however it is written there."""

import re
import unicodedata
from collections.abc import Iterable

from players.names import fold

LETTER_OR_DIGIT = r"[^\W_]"
BETWEEN_WORDS = r"[\W_]*"


def words_of(name: str) -> list[str]:
    return re.findall(f"{LETTER_OR_DIGIT}+", fold(name))


class Mentions:
    """Case, accents and punctuation do not matter, nor whether the surname comes first."""

    def __init__(self, names: Iterable[str], spellings: Iterable[str] = ()) -> None:
        """`spellings` are name keys, which have lost their spaces."""
        forms: set[tuple[str, ...]] = set()
        # "Lindquist, Greta Maria" has its first name after the comma.
        for words in (words_of(" ".join(reversed(name.split(",", 1)))) for name in names):
            forms |= {(*words[at:], *words[:at]) for at in range(len(words))}
            # Without its middle names.
            forms |= {(words[0], words[-1]), (words[-1], words[0])} if len(words) > 2 else set()
        forms |= {tuple("".join(words_of(key))) for key in spellings}
        longest_first = sorted(forms, key=lambda form: (-len("".join(form)), form))
        patterns = [_pattern(form) for form in longest_first if _is_telling("".join(form))]
        self._pattern = re.compile("|".join(patterns) or "(?!)")

    def found_in(self, text: str) -> bool:
        return self._pattern.search(text.lower() if text.isascii() else fold(text)) is not None

    def replace(self, text: str, replacement: str) -> str:
        if not self.found_in(text):
            return text
        # Folding changes lengths, so each folded letter remembers where it came from.
        origins = [at for at, letter in enumerate(text) for _ in fold(letter)] + [len(text)]
        for found in reversed(list(self._pattern.finditer("".join(map(fold, text))))):
            text = text[: origins[found.start()]] + replacement + text[origins[found.end()] :]
        return text


def _is_telling(letters: str) -> bool:
    """An initial is not, nor a number that could be a year, a rating or part of a date."""
    return len(letters) > (4 if letters.isdigit() else 1)


def _pattern(words: tuple[str, ...]) -> str:
    pattern = BETWEEN_WORDS.join(map(re.escape, words))
    if unicodedata.east_asian_width(words[0][0]) == "W":
        # Chinese, Japanese and Korean put no space between a name and what follows it.
        return pattern
    return f"(?<!{LETTER_OR_DIGIT}){pattern}(?!{LETTER_OR_DIGIT})"
