"""From bytes to text."""

import codecs

import chardet
from django.utils.translation import gettext as _

from games.reading.errors import EncodingUnclear, ReadError
from games.reading.records import Format, Layout, Options

_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")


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
        raise EncodingUnclear(message, Layout(Format.TEXT, encoding)) from None


def is_code_page(encoding: str | None) -> bool:
    """Whether the same bytes could as well be other letters."""
    return bool(encoding and not codecs.lookup(encoding).name.startswith(("ascii", "utf")))
