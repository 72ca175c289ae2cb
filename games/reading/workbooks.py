"""The sheets of an xlsx, xls or ods file, as rows of text."""

import json
import re
import subprocess
import sys
import zipfile
import zlib
from importlib.util import find_spec
from io import BytesIO

from django.utils.translation import gettext as _

from games.reading import limits, sheet_dump
from games.reading.errors import ReadError
from pools.numbers import grouped

_ZIP, _OLE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_SECONDS_ALLOWED = 120
_SMALLEST_CELL = len("<c><v>1</v></c>")
_OUT_OF_ROOM = re.compile(rb"Cell limit exceeded|memory allocation|MemoryError")


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLE))


def read_sheets(data: bytes) -> dict[str, list[tuple[int, list[str]]]]:
    """The numbered rows of each sheet that has any, hidden sheets last."""
    if not find_spec("python_calamine"):
        raise ReadError(_("This computer cannot open workbooks. Save the sheet as CSV."))
    if data.startswith(_ZIP):
        _check_unpacked_size(data)
    command = [sys.executable, "-P", sheet_dump.__file__, str(limits.MAX_CELLS)]
    try:
        dump = subprocess.run(command, input=data, capture_output=True, timeout=_SECONDS_ALLOWED)
    except subprocess.TimeoutExpired:
        raise ReadError(_("The workbook takes too long to open. Save the sheet as CSV.")) from None
    if dump.returncode == sheet_dump.LOCKED:
        raise ReadError(_("The workbook has a password. Save a copy without one."))
    if dump.returncode == sheet_dump.TOO_MANY_CELLS or _OUT_OF_ROOM.search(dump.stderr):
        raise _too_many_cells()
    if dump.returncode:
        raise _damaged()
    return json.loads(dump.stdout)


def _check_unpacked_size(data: bytes) -> None:
    try:
        with zipfile.ZipFile(BytesIO(data)) as archive:
            size = sum(member.file_size for member in archive.infolist())
            may_be_over = _SMALLEST_CELL * limits.MAX_CELLS < size <= limits.MAX_UNPACKED_BYTES
            if may_be_over and _filled_cells(archive) > limits.MAX_CELLS:
                raise _too_many_cells()
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError):
        raise _damaged() from None
    if size > limits.MAX_UNPACKED_BYTES:
        raise ReadError(
            _("The workbook unpacks to more than the limit of %(limit)d MB. Save the sheet as CSV.")
            % {"limit": limits.MAX_UNPACKED_BYTES // limits.MEGABYTE}
        )


def _filled_cells(archive: zipfile.ZipFile) -> int:
    """A quick count, for an xlsx that is over the limit."""
    count = 0
    for name in archive.namelist():
        with archive.open(name) as member:
            end = b""
            while piece := member.read(limits.MEGABYTE):
                count += (end + piece).count(b"</c>")
                end = piece[-3:]
    return count


def _too_many_cells() -> ReadError:
    return ReadError(
        _(
            "The workbook spans more than the limit of %(limit)s cells. "
            "Delete any stray cells far from the table, or save the sheet as CSV."
        )
        % {"limit": grouped(limits.MAX_CELLS)}
    )


def _damaged() -> ReadError:
    return ReadError(_("The file is damaged, or is not an xlsx, xls or ods workbook."))
