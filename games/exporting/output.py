"""Where a command's file goes."""

from collections.abc import Iterable
from pathlib import Path

from django.core.management.base import OutputWrapper


def write_text(pieces: Iterable[str], path: Path | None, stdout: OutputWrapper) -> None:
    """In UTF-8, whatever the console's encoding."""
    if path:
        with path.open("w", encoding="utf-8", newline="") as file:
            file.writelines(pieces)
        return
    if hasattr(stdout, "reconfigure"):
        stdout.reconfigure(encoding="utf-8", newline="")
    for piece in pieces:
        stdout.write(piece, ending="")
    stdout.flush()
