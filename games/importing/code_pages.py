"""The code pages that a club may save its files in."""

import codecs
from collections.abc import Iterator, Sequence
from contextlib import suppress

from django.utils.translation import gettext_lazy as _

from games.reading.decoding import looks_garbled
from games.reading.errors import EncodingUnclear
from games.reading.records import Layout

CODE_PAGES = {
    "cp1252": _("Western European (Windows)"),
    "cp1250": _("Central European"),
    "cp1254": _("Turkish"),
    "cp1257": _("Baltic"),
    "cp1251": _("Cyrillic"),
    "cp1253": _("Greek"),
    "mac-roman": _("Western European (Mac)"),
    "cp850": _("Western European (DOS)"),
    "cp1255": _("Hebrew"),
    "cp1256": _("Arabic"),
    "gb18030": _("Simplified Chinese"),
    "big5hkscs": _("Traditional Chinese"),
    "cp932": _("Japanese"),
    "cp949": _("Korean"),
}
ENCODINGS = {"utf-8": _("Unicode (UTF-8)"), "utf-16": _("Unicode (UTF-16)")} | CODE_PAGES
NAMES_SHOWN = 5


class Garbled(EncodingUnclear):
    def __init__(self, names: Sequence[str], layout: Layout) -> None:
        self.names = names
        message = _("“%(name)s” looks garbled, as if the file were in another encoding.")
        super().__init__(message % {"name": names[0]}, layout)


def label(encoding: str) -> str:
    return str(ENCODINGS.get(codecs.lookup(encoding).name, encoding))


def spellings_by_page(names: Sequence[str], encoding: str) -> Iterator[tuple[str, str]]:
    """Each way in which these names could be read, with its code page. This one is first."""
    seen = set()
    for page in (codecs.lookup(encoding).name, *CODE_PAGES):
        with suppress(UnicodeError):
            spelt = tuple(name.encode(encoding).decode(page) for name in names)
            if spelt not in seen and not any(looks_garbled(n, from_code_page=True) for n in spelt):
                seen.add(spelt)
                yield page, " · ".join(spelt[:NAMES_SHOWN])
