"""A device swaps a short code, once, for a cookie that holds its pass."""

import re
from base64 import b32encode
from datetime import timedelta

from django.contrib.auth.models import User
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.utils import timezone
from django.utils.crypto import constant_time_compare, salted_hmac

from games import changelog
from pools.languages import documented_form
from pools.models import Pool
from pools.systems.words import Words, say
from tournaments.arrivals import closing_time
from tournaments.models import RoomPass

COOKIE = "room"
CODE_LASTS = timedelta(minutes=15)
# A pass that has ended is still known for this long, so that its taps can reach an organizer.
REMEMBERED = timedelta(days=30)
# Digits that a code never has, and the letters that they are mistaken for.
MISREAD = str.maketrans("018", "OIB")


def issue(pool: Pool, job: str, made_by: User) -> RoomPass:
    RoomPass.objects.filter(expires__lt=timezone.now() - REMEMBERED).delete()
    made = pool.room_passes.create(job=job, made_by=made_by, expires=closing_time())
    changelog.record(pool, say("Opened for tonight: {job}", job=_job(made)))
    return made


def end(pass_: RoomPass) -> None:
    pass_.expires = timezone.now()
    pass_.save()
    changelog.record(pass_.pool, say("Closed: {job}", job=_job(pass_)))


def code_of(pass_: RoomPass) -> str:
    """Nothing, once it has been used or is too old."""
    return "" if pass_.holder or not _takes_a_code(pass_) else _code(pass_)


def claim(request: HttpRequest, typed: str) -> RoomPass | None:
    """The same browser can send it again, since a double click drops the first answer."""
    code = re.sub(r"\W", "", typed).upper().translate(MISREAD)
    holder = salted_hmac("holder", request.META.get("CSRF_COOKIE", "")).hexdigest()
    for pass_ in RoomPass.objects.unexpired().filter(holder__in=("", holder)):
        if constant_time_compare(code, _code(pass_)) and _takes_a_code(pass_):
            pass_.holder = holder
            pass_.save()
            return pass_
    return None


def hand_over(pass_: RoomPass, request: HttpRequest, response: HttpResponseBase) -> None:
    response.set_signed_cookie(
        COOKIE,
        pass_.key.hex,
        max_age=REMEMBERED,
        secure=request.is_secure(),
        httponly=True,
        samesite="Lax",
    )


def held_by(request: HttpRequest) -> RoomPass | None:
    """Live or not."""
    key = request.get_signed_cookie(COOKIE, None)
    passes = RoomPass.objects.select_related("pool", "made_by")
    return passes.filter(key=key).first() if key else None


def _takes_a_code(pass_: RoomPass) -> bool:
    is_fresh = timezone.now() - pass_.made < CODE_LASTS
    return is_fresh and pass_.job != RoomPass.Job.PHONES and pass_.is_live


def _code(pass_: RoomPass) -> str:
    """Forty bits, in eight letters that a TV's remote control can type."""
    return b32encode(salted_hmac("room code", pass_.key.hex).digest()[:5]).decode()


def _job(pass_: RoomPass) -> Words:
    with documented_form():
        return Words(str(pass_))
