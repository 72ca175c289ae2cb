import logging
from collections.abc import Callable
from functools import partial
from typing import cast

from django.core.exceptions import BadRequest
from django.db import OperationalError
from django.http import FileResponse, HttpResponse, StreamingHttpResponse
from django.http.response import HttpResponseBase
from django.utils import timezone, translation
from django.utils.cache import patch_cache_control, patch_vary_headers
from django.utils.functional import SimpleLazyObject

from games import changelog
from members import this_is_me
from pools.access import Request, View
from pools.models import Club
from pools.sending import new_messages

from . import hall
from .languages import fixed_language, language_of
from .receiving import keep_through_sign_in, receive
from .serving import lanes
from .storage import is_storage_fault
from .views.errors import storage_trouble, too_busy
from .views.sign_in import on_the_laptop_alone

logger = logging.getLogger(__name__)


class ClubMiddleware:
    """Tells each request whose club this is, what day it is there, and who is looking."""

    def __init__(self, get_response: Callable[[Request], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: Request) -> HttpResponse:
        try:
            request.club = Club.current()
        except OperationalError as error:
            return self._cannot_store(request, error)
        # Asked only when it matters, as it lists the machine's network cards.
        request.is_overheard = cast(bool, SimpleLazyObject(partial(hall.is_overheard, request)))
        request.identify = partial(hall.identify, request)
        request.identify()
        with (
            timezone.override(request.club.time_zone),
            translation.override(language_of(request)),
            changelog.acting_as(request.viewer.user),
        ):
            if "%00" in request.get_full_path():
                # PostgreSQL raises an error on a NUL wherever it is sent.
                raise BadRequest("The address holds a NUL")
            response = keep_through_sign_in(request, self.get_response(request))
            for message in new_messages(request):
                # They are stored later, when this language is no longer in force.
                message.message = str(message.message)
        patch_vary_headers(response, ["Accept-Language"])
        if request.viewer.user or this_is_me.COOKIE in request.COOKIES:
            # Their pages can hold what a shared cache must not hand to other visitors.
            patch_cache_control(response, private=True)
        return response

    def process_view(
        self, request: Request, view: View, args: tuple, kwargs: dict
    ) -> HttpResponseBase | None:
        if language := fixed_language(request):
            translation.activate(language)
        if hall.wants_a_password(request) and request.is_overheard:
            return on_the_laptop_alone(request)
        if request.method != "POST":
            return None
        try:
            return receive(request, view, args, kwargs)
        except Exception as error:
            # Django passes on only what a view raises when it has called the view itself.
            if response := self.process_exception(request, error):
                return response
            raise

    def process_exception(self, request: Request, error: Exception) -> HttpResponse | None:
        if is_storage_fault(error):
            return self._cannot_store(request, error)
        return None

    def _cannot_store(self, request: Request, error: Exception) -> HttpResponse:
        logger.error("Cannot read or write the club's data", exc_info=error)
        return storage_trouble(request, error)


def take_turns(get_response: View) -> View:
    """The part of `serving.lanes` that needs to know who is asking, and what the answer is."""

    def answer(request: Request) -> HttpResponseBase:
        if (turn := lanes.current_turn.get()) is None:
            return get_response(request)
        if turn.waited_too_long:
            return too_busy(request)
        session = lanes.credential(request.COOKIES)
        if request.viewer.is_admin or request.viewer.organized_pools:
            lanes.organizers_sessions.add(session)
        else:
            lanes.organizers_sessions.discard(session)
        response = get_response(request)
        if isinstance(response, StreamingHttpResponse) and not isinstance(response, FileResponse):
            response.streaming_content = turn.giving_way(iter(response))
        return response

    return answer
