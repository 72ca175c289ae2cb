"""Sending what is due, in order. No lock is held while the service answers."""

from datetime import timedelta
from itertools import takewhile

from django.utils import timezone

from players.lock import writing
from pools.chat_text import chat_text
from pools.models import Club
from pools.snapshot import snapshot

from . import service
from .models import Chat, ChatMessage
from .wording import word

RESULTS_IN_A_MESSAGE = 20
FIRST_WAIT, LONGEST_WAIT = timedelta(seconds=30), timedelta(minutes=30)
# How long a server may take over a message before another, or the next to start, takes it up.
CLAIM = timedelta(minutes=5)
# After a long pause or a week with the laptop shut, the backlog would be a flood of old news.
STALE = timedelta(days=3)
# So long, a correction to an announced result is announced too.
REMEMBERED = timedelta(days=30)


def post_due() -> None:
    if service.stored_address():
        with timezone.override(Club.current().time_zone):
            while _post_next():
                pass


def _post_next() -> bool:
    # Looking first, since even doing nothing waits for the write lock.
    if not (_may_try() and _next_run()):
        return False
    with writing():
        now = timezone.now()
        ChatMessage.objects.waiting().filter(due_at__lt=now - STALE).delete()
        ChatMessage.objects.filter(sent_at__lt=now - REMEMBERED).delete()
        if not (_may_try() and (run := _next_run())):
            return False
        Chat.change(next_try=now + CLAIM)
    with snapshot(), Club.current().speaking():
        text, told = word(run)
    try:
        if text:
            service.deliver(service.stored_address(), text, chat_text([[Club.current().name]]))
    except service.NotDelivered as failure:
        _try_later(failure.status)
        return False
    with writing():
        rows = ChatMessage.objects.filter(pk__in=[message.pk for message in run])
        rows.filter(pk__in=[message.pk for message in told]).update(sent_at=timezone.now())
        rows.waiting().delete()
        Chat.change(next_try=None, failures=0, status=None)
    return True


def _may_try() -> bool:
    chat = Chat.current()
    return not chat.paused and (chat.next_try is None or chat.next_try <= timezone.now())


def _next_run() -> list[ChatMessage]:
    """The first that is due, and with a result, those of its pool that follow it."""
    due = ChatMessage.objects.waiting().filter(due_at__lte=timezone.now()).select_related("pool")
    run = list(due[:RESULTS_IN_A_MESSAGE])
    return list(takewhile(lambda each: each.game_id and each.pool == run[0].pool, run)) or run[:1]


def _try_later(status: int | None) -> None:
    with writing():
        failures = Chat.current().failures
        wait = min(FIRST_WAIT * 2 ** min(failures, 10), LONGEST_WAIT)
        Chat.change(failures=failures + 1, status=status, next_try=timezone.now() + wait)
