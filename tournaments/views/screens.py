"""An organizer opens and closes the room's screens, and settles the taps that did not count."""

from django.contrib import messages
from django.core.exceptions import PermissionDenied, ValidationError
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from games import ledger
from games.repeats import Answers, Undecided
from games.views.entering import ask_about_repeats
from pools.access import Request, organizer_page
from pools.models import Pool
from pools.refusals import refusal_as_message
from pools.sharing import public_address, qr_code
from tournaments.models import RoomPass
from tournaments.room import passes, taps


@never_cache
@organizer_page
def screens(request: Request, pool: Pool) -> HttpResponse:
    if request.method == "POST" and request.POST.get("job") in RoomPass.Job.values:
        if request.viewer.is_lent and request.POST["job"] == RoomPass.Job.ORGANIZER:
            # Or closing its own pass would not shut it out.
            raise PermissionDenied(_("A phone cannot let in another. Use the laptop."))
        assert request.viewer.user
        made = passes.issue(pool, request.POST["job"], request.viewer.user)
        if passes.code_of(made):
            return redirect("screen_code", pool.slug, made.pk)
        messages.success(request, _("Members can now check in from their own page."))
        return redirect("screens", pool.slug)
    open_now = [each for each in pool.room_passes.unexpired() if each.is_live]
    context = {
        "pool": pool,
        "title": _("Kiosk and TV"),
        "passes": [(each, passes.code_of(each)) for each in open_now],
    }
    return render(request, "tournaments/room/screens.html", context)


@never_cache
@organizer_page
def screen_code(request: Request, pool: Pool, pass_id: int) -> HttpResponse:
    pass_ = get_object_or_404(pool.room_passes, pk=pass_id)
    if request.method == "POST":
        if pass_.is_live:
            passes.end(pass_)
        messages.success(request, _("Closed."))
    if not (code := passes.code_of(pass_)):
        return redirect("screens", pool.slug)
    address = public_address(request, reverse("room"))
    context = {"pool": pool, "title": pass_, "pass": pass_, "code": code, "address": address}
    context["qr"] = qr_code(f"{address}?code={code}", _("The code for another device"))
    return render(request, "tournaments/room/screen_code.html", context)


@never_cache
@organizer_page
@require_safe
def held_taps(request: Request, pool: Pool) -> HttpResponse:
    held = pool.taps.held().select_related("white", "black")
    rows = [(tap, board := taps.board_of(tap), taps.counted_now(tap, board)) for tap in held]
    context = {"pool": pool, "title": _("Results to settle"), "rows": rows}
    return render(request, "tournaments/room/held_taps.html", context)


@organizer_page
@require_POST
def settle_tap(request: Request, pool: Pool, tap_id: int) -> HttpResponse:
    tap, answers = get_object_or_404(pool.taps, pk=tap_id), Answers(request.POST)
    back = reverse("held_taps", args=[pool.slug])
    board = taps.board_of(tap)
    try:
        with refusal_as_message(request), ledger.batch(pool):
            if not tap.doubt:
                raise ValidationError(_("Someone has settled that one already."))
            if "use" not in request.POST:
                taps.dismiss(tap)
                messages.success(request, _("Dismissed. Nothing was changed."))
            elif request.POST.get("version", "") != (board.version if board else ""):
                raise ValidationError(_("That board has changed again. Look once more."))
            else:
                taps.use(tap, answers)
                messages.success(request, _("Saved as it was tapped."))
    except Undecided:
        return ask_about_repeats(request, pool, answers, _("Results to settle"), back)
    return redirect(back)
