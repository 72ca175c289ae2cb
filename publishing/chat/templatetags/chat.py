from datetime import date
from typing import Any

from django import template

from pools.models import Pool
from publishing.chat import outbox, service
from publishing.chat.models import Chat, Posts, posts_of

register = template.Library()


@register.simple_tag
def recap_posting(pool: Pool, day: date) -> dict[str, Any] | None:
    """None unless the pool posts to a chat."""
    if not service.stored_address() or posts_of(pool) == Posts.NOTHING:
        return None
    return {"latest": outbox.recaps_of(pool, day).last(), "chat": Chat.current()}
