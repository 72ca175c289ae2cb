"""When two spellings are one name, and when they are only close."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from itertools import permutations

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from rapidfuzz import fuzz, process

LONGEST_NAME = 100
LONGEST_ID = 20


# Unicode counts these as letters or marks, though nothing is drawn for them.
BLANKS = re.compile("[\u034f\u115f\u1160\u2800\u3164\uffa0\ufe00-\ufe0f]")
# Persian and the Indian scripts spell with a joiner or a non-joiner between two letters.
JOINERS = "\u200c\u200d"
STRAY_JOINERS = re.compile(f"(?<![\u0600-\u0dff])[{JOINERS}]+|[{JOINERS}]+(?![\u0600-\u0dff])")
TWO_PEOPLE = re.compile(r"\w\W*(?:[&/+]|\s(?:and|vs?\.?)\s)\W*\w", re.IGNORECASE)
# Letters that Unicode does not take apart, as dictionaries file them.
PLAIN_LETTERS = str.maketrans(
    {"æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "ı": "i"}
)
PARTICLES = re.compile(r"[a-z'’. -]*['’. -]")


def tidy(name: str) -> str:
    """Without what cannot be seen, which would make two names look like one."""
    if not (name.isascii() and name.isprintable()):
        seen = "".join(filter(_is_kept, BLANKS.sub("", name)))
        name = unicodedata.normalize("NFC", STRAY_JOINERS.sub("", seen))
    return " ".join(name.split())


def _is_kept(letter: str) -> bool:
    is_unseen = unicodedata.category(letter) in ("Cc", "Cf", "Cs")
    return not is_unseen or letter.isspace() or letter in JOINERS


def checked(name: str) -> str:
    """Tidied, which can make it longer, and fit to store."""
    name = tidy(name)
    if not name_key(name):
        raise ValidationError(_("Type a name."))
    if len(name) > LONGEST_NAME:
        raise ValidationError(_("A name has at most %d characters.") % LONGEST_NAME)
    return name


def name_key(name: str) -> str:
    """Equal for names that differ only in case, spacing, Unicode form or "Last, First" order."""
    last, _comma, first = unicodedata.normalize("NFKC", name).casefold().partition(",")
    # Phones and word processors curl an apostrophe unasked.
    return "".join(f"{first}{last}".replace("’", "'").split())


def loose_keys(name: str) -> set[str]:
    """Two names share one if they differ also in accents, punctuation or the order of words."""
    return {"".join(words_in(name_key(name))), "".join(sorted(words_in(name)))} - {""}


def fold(text: str) -> str:
    """Without case or accents, for searching and sorting: "reti" finds Réti."""
    return text.lower() if text.isascii() else _unaccented(text).translate(PLAIN_LETTERS)


def sort_key(name: str) -> str:
    """Folded, with "de Vries, Jan" under V. The whole surname follows, for a search to find."""
    surname, comma, _first = name.partition(",")
    particles = PARTICLES.match(surname) if comma else None
    if particles and (rest := name[particles.end() :])[0].isupper():
        return fold(f"{rest} {surname},")
    return fold(name)


def id_key(federation_id: str) -> str:
    """Equal for one id in either case, and after a spreadsheet has dropped its zeros."""
    return "".join(federation_id.casefold().split()).lstrip("0")


def ids_differ(one: str, other: str) -> bool:
    return bool(one and other) and id_key(one) != id_key(other)


def is_telling_id(federation_id: str) -> bool:
    """A short one is a number within a club, which someone in every other club has too."""
    key = id_key(federation_id)
    return len(key) > 4 and not key.isalpha()


def _unaccented(text: str) -> str:
    if text.isascii():
        return text.lower()
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def bare(name: str) -> str:
    """Without what a sheet adds to it, as in "Zoe Quist (U12)"."""
    return re.sub(r"\(.*?\)|\[.*?\]", " ", name)


def shortened(full: dict[int, str]) -> dict[int, str]:
    """First names and initials. A second letter, and then a number, tells two of them apart."""

    def short(name: str, letters: int) -> str:
        last, comma, first = bare(name).partition(",")
        words = [w for w in (f"{first} {last}" if comma else last).split() if not w.isdigit()]
        if len(words) < 2:
            return "".join(words) or name[0]
        return f"{words[0]} {words[-1][: max(1, min(letters, len(words[-1]) - 1))].rstrip('.')}."

    sharing = Counter(fold(short(name, 1)) for name in full.values())
    chosen = {pk: short(name, min(sharing[fold(short(name, 1))], 2)) for pk, name in full.items()}
    alike, seen = Counter(chosen.values()), Counter[str]()
    for pk, name in chosen.items():
        seen[name] += 1
        chosen[pk] = f"{name} ({seen[name]})" if alike[name] > 1 else name
    return chosen


def words_in(name: str) -> list[str]:
    return _words(name).split()


def share_a_word(one: str, other: str) -> bool:
    return not set(words_in(one)).isdisjoint(words_in(other))


def is_within(short: list[str], long: list[str]) -> bool:
    """Whether each word of one name is a word of the other, or a short or long form of it."""

    def fits(word: str, other: str) -> bool:
        both_letters = word.isalpha() and other.isalpha()
        return word == other or (
            both_letters and (word.startswith(other) or other.startswith(word))
        )

    return len(short) > 1 and any(
        all(map(fits, short, some)) for some in permutations(long[:6], len(short))
    )


def matches(search: str, name: str) -> bool:
    folded = fold(name)
    return all(word in folded for word in fold(search).split())


def near_misses(name: str, known: Iterable[str]) -> list[str]:
    """Known names of which this may be a misspelling, closest first."""
    close = process.extract(
        name, list(known), scorer=fuzz.token_sort_ratio, processor=_words, score_cutoff=85, limit=20
    )
    # Player 01 is no misspelling of Player 02.
    return [other for other, _score, _at in close if numbers_in(other) == numbers_in(name)][:3]


def completions(start: str, known: Iterable[str]) -> list[str]:
    """Known names of which this may be a short form: "Fat" for Fatima Khan, or "Dan Kim"."""
    typed = words_in(start)

    def is_shortened(other: str) -> bool:
        whole = words_in(other)
        begins = all(any(word.startswith(part) for word in whole) for part in typed)
        return begins and numbers_in(other) == numbers_in(start)

    return list(filter(is_shortened, known))[:3]


def _words(name: str) -> str:
    # Not `fold`: the digests of erased names rest on this, and cannot be made again.
    return re.sub(r"\W", " ", _unaccented(name))


def numbers_in(name: str) -> tuple[str, ...]:
    return tuple(number.lstrip("0") for number in re.findall(r"\d+", name))
