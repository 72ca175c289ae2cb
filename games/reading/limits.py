"""How much a file may hold."""

from django.utils.translation import gettext as _

from games.reading.errors import ReadError
from pools.numbers import grouped

MEGABYTE = 1_000_000
MAX_BYTES = 200 * MEGABYTE
MAX_UNPACKED_BYTES = 300 * MEGABYTE
MAX_ROWS = 2_000_000
MAX_COLUMNS = 1_000
MAX_CELLS = 10_000_000  # from A1 to the last used cell, over all of a workbook's sheets
MAX_NAME_LENGTH = 100
MAX_RATING = 10_000
MAX_ROUND_LENGTH = 20


def check_size(data: bytes) -> None:
    if len(data) > MAX_BYTES:
        raise ReadError(
            _("The file is larger than the limit of %(limit)d MB.")
            % {"limit": MAX_BYTES // MEGABYTE}
        )


def check_rows(count: int) -> None:
    if count > MAX_ROWS:
        raise ReadError(
            _("The file has more than the limit of %(limit)s rows.") % {"limit": grouped(MAX_ROWS)}
        )


def check_lines(text: str) -> None:
    """Before any is cut into cells, which take many times the memory."""
    check_rows(max(text.count("\n"), text.count("\r") - text.count("\r\r\n")))
    for start in range(0, len(text) - MEGABYTE, MEGABYTE):
        if all(text.find(end, start, start + MEGABYTE) < 0 for end in "\r\n"):
            raise ReadError(_("A row is longer than the limit of 1 MB."))


def check_columns(count: int) -> None:
    if count > MAX_COLUMNS:
        raise ReadError(
            _("The file has more than the limit of %(limit)s columns.")
            % {"limit": grouped(MAX_COLUMNS)}
        )
