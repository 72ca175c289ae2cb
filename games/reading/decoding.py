"""From bytes to text."""

import chardet
from django.utils.translation import gettext as _

from games.reading.errors import ReadError
from games.reading.records import Format, Layout

# A short list of Western names with one or two accents often passes for Big5.
_NEVER_GUESSED = ["big5"]


def decode(data: bytes, encoding: str | None) -> tuple[str, str]:
    """The text, and the encoding that it was read in."""
    if not data.strip():
        raise ReadError(_("The file is empty."))
    encoding = (
        encoding
        or chardet.detect(
            data, exclude_encodings=_NEVER_GUESSED, max_bytes=len(data), prefer_superset=True
        )["encoding"]
    )
    if not encoding:
        raise ReadError(_("This is not text, a spreadsheet, a PGN file or a TRF file."))
    try:
        return data.decode(encoding).removeprefix("\ufeff"), encoding
    except (UnicodeError, LookupError):
        raise ReadError(
            _("The file cannot be read as %(encoding)s text. Choose another encoding.")
            % {"encoding": encoding},
            Layout(Format.TEXT, encoding),
        ) from None
