"""A page that a whole hall keeps asking for is drawn only when the club has changed."""

import threading
from functools import wraps
from hashlib import sha256
from typing import Any
from uuid import uuid4

from django.contrib import messages
from django.core.cache import cache
from django.db import connection
from django.http import HttpResponse
from django.http.response import HttpResponseBase
from django.utils import timezone
from django.utils.cache import add_never_cache_headers, get_conditional_response
from django.utils.translation import get_language

from .access import Request, View

# Each differs after anyone's commit, a command's included. SQLite's is counted by connection.
MARK = {
    "sqlite": "SELECT data_version, total_changes() FROM pragma_data_version",
    "postgresql": "SELECT pg_current_snapshot()::text",
}

# Visitors who have none of these cookies share one drawing, for some seconds.
PERSONAL = {"messages", "room"}
SHARED_FOR = 30

_latest = uuid4()
_thread = threading.local()


def followed(view: View) -> View:
    """Answers 304 to static/js/live.js, which sends back the `edition` that its page had."""

    @wraps(view)
    def unless_unchanged(request: Request, *args: Any, **kwargs: Any) -> HttpResponseBase:
        # The static copy is drawn from an earlier moment, and shares no drawing with visitors.
        if request.method == "POST" or hasattr(request, "static_copy"):
            return view(request, *args, **kwargs)
        # Before anything is read, so that a page is never older than its edition says.
        request.club_edition = _edition(), get_language(), f"{timezone.localtime():%F %H}"
        own = request.COOKIES if request.viewer.user or request.COOKIES.keys() & PERSONAL else {}
        key = sha256(ascii([request.club_edition, request.build_absolute_uri(), own]).encode())
        request.edition = f'"{key.hexdigest()[:32]}"'
        response: HttpResponseBase | None = get_conditional_response(request, request.edition)
        if response is None and (drawn := cache.get(request.edition)):
            response = HttpResponse(drawn)
        elif response is None:
            response = view(request, *args, **kwargs)
            has_a_form = "CSRF_COOKIE_NEEDS_UPDATE" in request.META
            if response.status_code == 200 and not (own or has_a_form):
                cache.set(request.edition, response.getvalue(), SHARED_FOR)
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
    if connection.in_atomic_block:
        # What it reads may never be committed.
        return uuid4()
    with connection.cursor() as cursor:
        cursor.execute(MARK[connection.vendor])
        mark = cursor.fetchone(), connection.connection
    if getattr(_thread, "mark", None) != mark:
        _thread.mark, _latest = mark, uuid4()
    return _latest
