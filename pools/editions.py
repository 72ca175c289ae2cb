"""A page that a whole hall keeps asking for is drawn only when the club has changed."""

import threading
from functools import wraps
from hashlib import sha256
from typing import Any
from uuid import uuid4

from django.contrib import messages
from django.db import connection
from django.http.response import HttpResponseBase
from django.utils import timezone
from django.utils.cache import add_never_cache_headers, get_conditional_response

from .access import Request, View

# Each differs after anyone's commit, a command's included. SQLite's is counted by connection.
MARK = {
    "sqlite": "SELECT data_version, total_changes() FROM pragma_data_version",
    "postgresql": "SELECT pg_current_snapshot()::text",
}

_latest = uuid4()
_thread = threading.local()


def followed(view: View) -> View:
    """Answers 304 to static/js/live.js, which sends back the `edition` that its page had."""

    @wraps(view)
    def unless_unchanged(request: Request, *args: Any, **kwargs: Any) -> HttpResponseBase:
        # Before anything is read, so that a page is never older than its edition says.
        seen = _edition(), request.get_full_path(), request.COOKIES, f"{timezone.localtime():%F %H}"
        request.edition = f'"{sha256(ascii(seen).encode()).hexdigest()[:32]}"'
        response = get_conditional_response(request, request.edition) or view(
            request, *args, **kwargs
        )
        if "If-None-Match" in request.headers:
            # They are meant for the next page that someone opens.
            vars(messages.get_messages(request))["used"] = False
        if response.status_code in (200, 304):
            response["ETag"] = request.edition
        # Taps change these pages without reloading them, so a stored copy would be behind.
        add_never_cache_headers(response)
        return response

    return unless_unchanged


def _edition() -> object:
    global _latest
    with connection.cursor() as cursor:
        cursor.execute(MARK[connection.vendor])
        mark = cursor.fetchone(), connection.connection
    if getattr(_thread, "mark", None) != mark:
        _thread.mark, _latest = mark, uuid4()
    return _latest
