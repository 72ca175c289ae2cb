"""From bytes to text, and telling when that was done in the wrong code page."""

import codecs
import re
import unicodedata

import chardet
from django.utils.translation import gettext as _

from games.reading.errors import EncodingUnclear, ReadError
from games.reading.records import FileFormat, Layout, Options
from games.reading.text import words

_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")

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


def decode(data: bytes, options: Options) -> tuple[str, str]:
    """The text, and the encoding that it was read in."""
    if not data or data.isspace():
        raise ReadError(_("The file is empty."))
    # A few names are too little to tell one code page from another, so only one is a candidate.
    code_page = options.code_page or "cp1252"
    encoding = (
        options.encoding
        or chardet.detect(
            data,
            include_encodings=[*_UNICODE, code_page],
            no_match_encoding=code_page,
            max_bytes=len(data),
            compat_names=False,
        )["encoding"]
    )
    if not encoding:
        raise ReadError(_("This is not text, a spreadsheet, a PGN file or a TRF file."))
    try:
        return data.decode(encoding).removeprefix("\ufeff"), encoding
    except (UnicodeError, LookupError):
        message = _("The file cannot be read as %(encoding)s text.") % {"encoding": encoding}
        raise EncodingUnclear(message, Layout(FileFormat.TEXT, encoding)) from None


def is_code_page(encoding: str | None) -> bool:
    """Whether the same bytes could as well be other letters."""
    return bool(encoding and not codecs.lookup(encoding).name.startswith(("ascii", "utf")))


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
