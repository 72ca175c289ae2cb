"""Where a reader's request may pause for an organizer's: see clubrating/serving/lanes.py."""

from collections.abc import Callable
from contextvars import ContextVar

pause: ContextVar[Callable[[], None]] = ContextVar("pause", default=lambda: None)


def give_way() -> None:
    """For a long loop that makes no query. Python runs one thread at a time."""
    pause.get()()
