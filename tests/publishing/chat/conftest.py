from datetime import UTC, datetime, timedelta

import pytest

from publishing.chat.models import PostingChoice, Posts
from publishing.chat.posting import post_due
from tests.publishing.chat.mock_service import mock_chat


@pytest.fixture
def wait(monkeypatch):
    """It is 20:00 on build.DAY. This lets time pass, and the server post what is then due."""
    now = [datetime(2025, 3, 4, 20, tzinfo=UTC)]
    monkeypatch.setattr("django.utils.timezone.now", lambda: now[0])

    def wait(**time):
        now[0] += timedelta(**time)
        post_due()

    return wait


@pytest.fixture
def chat(pool, wait):
    PostingChoice.objects.create(pool=pool, posts=Posts.EVERYTHING, for_members_only=False)
    with mock_chat() as chat:
        yield chat
