"""All that a device with a pass can do: be the kiosk or the TV, and send its taps."""

from collections.abc import Callable
from functools import wraps

from django import forms
from django.contrib import auth
from django.core.exceptions import PermissionDenied, ValidationError
from django.http import HttpResponse, JsonResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games import changelog, ledger
from games.models import Reason
from games.reading.outcomes import parse_score
from games.scores import fitted
from pools.access import Request, View, from_one_moment
from pools.editions import followed
from tournaments import results
from tournaments.arrivals import is_tonight, tonight
from tournaments.models import RoomPass
from tournaments.room import door, passes, taps
from tournaments.room.kiosk import Kiosk

from .tv import rooms_tv

Job = RoomPass.Job
KEY = forms.SlugField(max_length=40)


def room(request: Request) -> HttpResponseBase:
    if request.method != "POST":
        return _screen(request)
    if (pass_ := passes.claim(request, request.POST.get("code", ""))) is None:
        refusal = _("That code is mistyped, used or too old. An organizer can make another.")
        return _ask_for_code(request, request.POST.get("code", ""), refusal)
    if pass_.job != Job.TV:
        auth.logout(request)
    response = redirect("room")
    passes.hand_over(pass_, request, response)
    return response


@followed
@from_one_moment
def _screen(request: Request) -> HttpResponse:
    pass_ = passes.held_by(request)
    if "code" in request.GET or not (pass_ and pass_.is_live):
        return _ask_for_code(request, request.GET.get("code", ""), has_ended=bool(pass_))
    if pass_.job == Job.ORGANIZER:
        return redirect("club_night", pass_.pool.slug)
    if pass_.job == Job.TV:
        return rooms_tv(request, pass_.pool)
    context = {"pool": pass_.pool, "title": pass_, "kiosk": Kiosk(pass_.pool), "day": tonight()}
    return render(request, "tournaments/room/kiosk.html", context)


def _ask_for_code(
    request: Request, code: str, refusal: str = "", has_ended: bool = False
) -> HttpResponse:
    context = {"title": _("A code for tonight"), "code": code[:20], "refusal": refusal}
    return render(request, "tournaments/room/code.html", context | {"has_ended": has_ended})


def _takes_a_tap(act: Callable[[Request, RoomPass | None], str]) -> View:
    """On a 200, static/js/waiting.js forgets the tap and shows any `notice`."""

    @require_POST
    @wraps(act)
    def view(request: Request) -> HttpResponse:
        pass_ = passes.held_by(request)
        try:
            with ledger.batch():
                notice = act(request, pass_ if pass_ and pass_.job == Job.KIOSK else None)
        except ValidationError as refusal:
            notice = " ".join(refusal.messages)
        return JsonResponse({"notice": notice})

    return view


@_takes_a_tap
def tap_door(request: Request, kiosk: RoomPass | None) -> str:
    if kiosk is None:
        raise PermissionDenied(_("This page is for a kiosk."))
    # One for an earlier night is of no use to anyone.
    if request.POST.get("day") != tonight().isoformat():
        return ""
    places = kiosk.pool.members().filter(archived=False).select_related("player")
    place = next((each for each in places if str(each.pk) == request.POST.get("place")), None)
    if place is None or not kiosk.is_live:
        return _("Somebody could not be checked in. Tell an organizer.")
    with changelog.acting_as(kiosk.made_by):
        act = door.check_out if request.POST.get("answer") == "left" else door.check_in
        act(kiosk.pool, place.player, Reason.KIOSK)
    return ""


@_takes_a_tap
def tap_board(request: Request, kiosk: RoomPass | None) -> str:
    """An organizer's tap comes here too, if its board has left their page meanwhile."""
    told, viewer = request.POST, request.viewer
    if kiosk is None and not (viewer.is_admin or viewer.organized_pools):
        raise PermissionDenied(_("This page is for a kiosk."))
    tap = taps.unseal(told.get("seal", ""))
    tap.key, undoes = KEY.clean(told.get("key")), KEY.clean(told.get("undoes", "-"))
    if "undoes" not in told:
        tap.result, tap.score = results.read_tap(tap.pool, told.get("result"))
        tap.score = tap.score or fitted(parse_score(told.get("score", "")), tap.result)
    if kiosk and kiosk.pool == tap.pool:
        with changelog.acting_as(kiosk.made_by):
            tap = taps.receive(tap, kiosk.is_live and is_tonight(tap.day), Reason.KIOSK, undoes)
    elif viewer.organizes(tap.pool_id):
        tap = taps.receive(tap, not tap.pool.archived, "", undoes)
    else:
        raise PermissionDenied(_("This page is for a kiosk."))
    if tap.doubt:
        return _("A result could not be counted, and has gone to the organizer.")
    if told.get("score") and not tap.score:
        return _("The result counts, but not its score, which does not fit it.")
    return ""
