"""Putting messages in the queue, in the transaction of the change that they tell of."""

from datetime import date, datetime, time, timedelta
from typing import Any

from django.utils import timezone

from games.models import Game, LogEntry
from players.lock import writing
from pools import secret_files
from pools.models import Pool

from . import service
from .models import Chat, ChatMessage, Posts, posts_of

Kind = ChatMessage.Kind
# An older game is no news.
FRESH = timedelta(days=7)
# Time to mend a slip of the finger.
GRACE = timedelta(minutes=1)
# Nobody says when a night is over, and a lull may be a lunch break. By the morning it is.
RECAP_TIME = time(7)
# For a night that is typed in later.
QUIET = timedelta(minutes=30)
TOLD_FIELDS = {"white", "black", "result"}


def note_logged_game(instance: LogEntry, created: bool, raw: bool, **kwargs: Any) -> None:
    """An import, a merge, an undo, a rebuild and a restore log no single game, so post none."""
    if raw or not (created and instance.game_id and service.stored_address()):
        return
    game = Game.objects.select_related("pool").get(pk=instance.game_id)
    posts, now = posts_of(game.pool), timezone.now()
    is_new = instance.action in (LogEntry.Action.ADDED, LogEntry.Action.RESTORED)
    is_news = is_new and game.played_on > timezone.localdate() - FRESH
    if posts == Posts.EVERYTHING:
        differs = instance.action != LogEntry.Action.CHANGED or TOLD_FIELDS & set(instance.changes)
        if is_news or (differs and ChatMessage.objects.filter(game_id=game.pk).exists()):
            ChatMessage.objects.create(
                kind=Kind.RESULT, pool=game.pool, game_id=game.pk, due_at=now + GRACE
            )
    if is_news and posts != Posts.NOTHING:
        _plan_recap(game.pool, game.played_on, now)


def post_recap(pool: Pool, day: date) -> None:
    """Now, in place of the one that would go by itself."""
    with writing():
        recaps_of(pool, day).waiting().delete()
        ChatMessage.objects.create(kind=Kind.ASKED_RECAP, pool=pool, day=day, due_at=timezone.now())


def post_test() -> None:
    with writing():
        ChatMessage.objects.get_or_create({"due_at": timezone.now()}, kind=Kind.TEST, sent_at=None)
        Chat.change(next_try=None)


def recaps_of(pool: Pool, day: date) -> Any:
    return ChatMessage.objects.filter(pool=pool, day=day)


def connect(address: str) -> None:
    with writing():
        Chat.change(failures=0, status=None, next_try=None)
        secret_files.keep(service.SECRET, address)


def disconnect() -> None:
    with writing():
        discard_waiting()
        Chat.objects.all().delete()
        secret_files.forget(service.SECRET)


def pause() -> None:
    """Until an admin resumes it. Messages still join the queue."""
    with writing():
        Chat.change(paused=True)


def resume() -> None:
    with writing():
        Chat.change(paused=False, next_try=None)


def discard_waiting() -> None:
    ChatMessage.objects.waiting().delete()


def _plan_recap(pool: Pool, day: date, now: datetime) -> None:
    morning = datetime.combine(day + timedelta(days=1), RECAP_TIME, timezone.get_current_timezone())
    due_at, recaps = max(morning, now + QUIET), recaps_of(pool, day)
    if recaps.exists():
        recaps.waiting().filter(kind=Kind.RECAP).update(due_at=due_at)
    else:
        ChatMessage.objects.create(kind=Kind.RECAP, pool=pool, day=day, due_at=due_at)
