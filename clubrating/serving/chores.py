"""What the server does unasked, while it runs and when it stops."""

import logging
import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from django.contrib.sessions.models import Session
from django.db import connection
from django.utils import timezone

from clubrating.backups import automatic
from clubrating.backups.folder import Occasion
from publishing.chat.posting import post_due
from seasons.closing import check_unchecked

logger = logging.getLogger(__name__)

# Looking often, rather than sleeping until something is due, suits a laptop that itself sleeps.
SECONDS_BETWEEN_ROUNDS = 60
SECONDS_BETWEEN_POSTS = 5
# Ctrl+C, a service manager, a closed terminal, and Ctrl+Break on Windows.
STOP_SIGNALS = [s for s in signal.Signals if s.name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")]


@contextmanager
def chores() -> Iterator[None]:
    stopped, watch = threading.Event(), automatic.Watch()

    def keep_going() -> None:
        while not stopped.is_set():
            _attempt("An automatic backup", watch.back_up_if_due)
            _attempt("Checking closed seasons", check_unchecked)
            _attempt("Clearing expired sessions", _clear_expired_sessions)
            stopped.wait(SECONDS_BETWEEN_ROUNDS)
        connection.close()

    def keep_posting() -> None:
        while not stopped.wait(SECONDS_BETWEEN_POSTS):
            _attempt("Posting to the chat", post_due)
        connection.close()

    _on_stop_signal(_stop)
    # Apart, and never waited for, so that a dead service holds up neither a backup nor the exit.
    threading.Thread(target=keep_posting, name="chat", daemon=True).start()
    (thread := threading.Thread(target=keep_going, name="chores", daemon=True)).start()
    try:
        with suppress(KeyboardInterrupt):
            yield
    finally:
        stopped.set()
        _attempt("The closing backup", lambda: automatic.back_up(Occasion.STOP))
        thread.join()


def _attempt(what: str, chore: Callable[[], None]) -> None:
    try:
        if connection.connection and not connection.is_usable():
            connection.close()
        chore()
    except Exception:
        logger.exception("%s failed", what)


def _clear_expired_sessions() -> None:
    # Looking first, since even deleting nothing waits for the write lock.
    if (expired := Session.objects.filter(expire_date__lt=timezone.now())).exists():
        expired.delete()


def _stop(*_: object) -> None:
    # A closing terminal signals twice, and the second must not cut the backup short.
    _on_stop_signal(signal.SIG_IGN)
    raise KeyboardInterrupt


def _on_stop_signal(handler: Callable[..., None] | signal.Handlers) -> None:
    for number in STOP_SIGNALS:
        # As under nohup.
        if signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, handler)
