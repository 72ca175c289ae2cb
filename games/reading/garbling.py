"""Telling a name that was read in the wrong code page."""

import re
import unicodedata

from games.reading.words import words

_LETTER = r"[^\W\d_]"
_ACCENTED = "[À-ÖØ-öø-ÿ]"
_SIGN = "[\x80-\x9f¡-©¬¯±³¶¸¹¼-¿×÷ƒˆ˜†‡‰‚€\u2500-\u259f]"
_GARBLED = re.compile(
    "|".join(
        (
            "[\ufffd\ue000-\uf8ff]",
            rf"\?{_LETTER}|{_LETTER}°{_LETTER}",  # ?ukasz
            rf"{_SIGN}{_LETTER}|{_LETTER}{_SIGN}",  # £ukasz, JosÃ©
            rf"\b{_ACCENTED}{{3}}\b|{_ACCENTED}{{4}}",  # Èâàí
            "[ÃÅ][ŒœŠšŸŽž«®°²´»‘’“”–—™…‹›•„]",  # UTF-8, taken a byte at a time
            r"[a-z]{2}[ŠŒŽŸ]",  # RenŽ
        )
    )
)
_ALL_ACCENTS = re.compile(r"\b[À-ÖØ-öø-ſ]{4,}\b")  # Čâŕí


def looks_garbled(name: str, *, from_code_page: bool) -> bool:
    if name.isascii() and "?" not in name:
        return False
    return bool(_GARBLED.search(name)) or (from_code_page and _is_in_no_script(name))


def _is_in_no_script(name: str) -> bool:
    return bool(_ALL_ACCENTS.search(name)) or any(map(_mixes_scripts, words(name)))


def _mixes_scripts(word: str) -> bool:
    """As Renй does."""
    scripts = {unicodedata.name(letter, "").partition(" ")[0] for letter in word}
    return "LATIN" in scripts and bool(scripts - {"LATIN", "MODIFIER"})
