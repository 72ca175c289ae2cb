"""Each kind of request queues for threads of its own, so that no crowd can take them all.

Python runs one thread at a time, so readers also pause while an organizer is being answered.
Nothing here bears on what is stored or who may see it: only on who goes first.
"""

import gc
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from contextvars import ContextVar
from enum import Enum, auto
from typing import Any

from django.conf import settings
from django.db import connection
from django.http import parse_cookie
from django.urls import Resolver404, resolve
from waitress.task import ThreadedTaskDispatcher

from pools import turns
from tournaments.room import passes


class Lane(Enum):
    ORGANIZERS = auto()
    ORGANIZERS_COSTLY_PAGES = auto()
    # They may wait for the write lock, which must not hold up those who only read.
    FORMS = auto()
    PAGES = auto()
    COSTLY_PAGES = auto()


THREADS = {
    Lane.ORGANIZERS: 4,
    Lane.ORGANIZERS_COSTLY_PAGES: 1,
    Lane.FORMS: 2,
    Lane.PAGES: 2,
    Lane.COSTLY_PAGES: 1,
}
COSTLY_PAGES = ("download", "real_names_download", "compare_rules")
SECONDS_IN_QUEUE = 10
# A request that lasts longer is no entry: nobody pauses for the rest of it.
QUICK_SECONDS = 0.5
LARGE_BODY = 1_000_000

# Sessions and passes that the site has checked. Anyone can send a cookie.
organizers_sessions: set[str] = set()
_organizers_turns: set["Turn"] = set()
current_turn: ContextVar["Turn | None"] = ContextVar("current_turn", default=None)


class Lanes:
    """Stands in for waitress's one queue."""

    def __init__(self) -> None:
        self.queues = {lane: ThreadedTaskDispatcher() for lane in Lane}
        for lane, queue in self.queues.items():
            queue.set_thread_count(THREADS[lane])

    def add_task(self, channel: Any) -> None:
        turn = Turn(channel)
        self.queues[turn.lane].add_task(turn)

    def shutdown(self) -> None:
        for queue in self.queues.values():
            queue.shutdown()


class Turn:
    """One request, from when it has arrived until it has been answered."""

    def __init__(self, channel: Any) -> None:
        self.channel = channel
        self.cancel = channel.cancel
        self.lane = _lane_of(channel.requests[0])
        self.arrived = self.began = time.monotonic()
        self.paused = 0.0

    @property
    def waited_too_long(self) -> bool:
        return self.lane is Lane.COSTLY_PAGES and self.began - self.arrived > SECONDS_IN_QUEUE

    def service(self) -> None:
        self.began = time.monotonic()
        large = self.channel.requests[0].body_bytes_received > LARGE_BODY
        current_turn.set(self)
        turns.pause.set(self.give_way)
        if self.lane is Lane.ORGANIZERS:
            _organizers_turns.add(self)
        try:
            self.give_way()
            with connection.execute_wrapper(self._before_query):
                self.channel.service()
        finally:
            _organizers_turns.discard(self)
        if large or self._age() - self.paused > QUICK_SECONDS:
            # A form's errors hold it, and the file that it read, in a cycle. On a quiet site,
            # Python's own next look for cycles may be days away.
            gc.collect()

    def give_way(self) -> None:
        """For about half of its time at most, however busy the organizers are."""
        if self.lane in (Lane.ORGANIZERS, Lane.FORMS):
            return
        while _organizer_is_waiting() and self.paused < QUICK_SECONDS + self._age() / 2:
            asleep = time.monotonic()
            time.sleep(0.01)
            self.paused += time.monotonic() - asleep

    def giving_way(self, pieces: Iterable[bytes]) -> Iterator[bytes]:
        for piece in pieces:
            self.give_way()
            yield piece

    def _before_query(self, execute: Callable[..., Any], *query: Any) -> Any:
        self.give_way()
        return execute(*query)

    def _age(self) -> float:
        return time.monotonic() - self.began


def _organizer_is_waiting() -> bool:
    return any(turn._age() < QUICK_SECONDS for turn in _organizers_turns.copy())


def credential(cookies: Mapping[str, str]) -> str:
    return cookies.get(settings.SESSION_COOKIE_NAME, "") + cookies.get(passes.COOKIE, "")


def _lane_of(request: Any) -> Lane:
    if request.error:
        return Lane.PAGES
    cookies = parse_cookie(request.headers.get("COOKIE", ""))
    organizer = credential(cookies) in organizers_sessions
    if request.command == "POST":
        return Lane.ORGANIZERS if organizer else Lane.FORMS
    if _is_costly(request.path):
        return Lane.ORGANIZERS_COSTLY_PAGES if organizer else Lane.COSTLY_PAGES
    return Lane.ORGANIZERS if organizer else Lane.PAGES


def _is_costly(path: str) -> bool:
    with suppress(Resolver404):
        # As waitress will give it to Django.
        return resolve("/" + path.lstrip("/")).url_name in COSTLY_PAGES
    return False
