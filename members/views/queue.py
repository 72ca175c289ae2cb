"""The organizers' queue of reported results."""

from django.contrib import messages
from django.core.exceptions import BadRequest, ValidationError
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games.repeats import Answers, Undecided
from games.views.entering import ask_about_repeats
from members import boards, settling
from members.models import Report
from pools.access import Request, organizer_page
from pools.models import Pool

LATELY_SETTLED = 15
PLAYERS = ("reporter", "opponent")


@organizer_page
def queue(request: Request, pool: Pool) -> HttpResponse:
    cases = pool.reports.cases().select_related(
        *PLAYERS, "rival__reporter", "rival__opponent", "clash__white", "clash__black"
    )
    titles = boards.titles([report.board for report in cases if report.board])
    titled = [(report, titles.get(report.board or 0)) for report in cases]
    urgent = set(pool.reports.needing_an_organizer().values_list("pk", flat=True))
    settled = pool.reports.exclude(status=Report.Status.OPEN).order_by("-settled_at")
    context = {
        "pool": pool,
        "title": _("Reported results"),
        "urgent": [(report, title) for report, title in titled if report.pk in urgent],
        "waiting": [(report, title) for report, title in titled if report.pk not in urgent],
        "settled": settled.select_related(*PLAYERS)[:LATELY_SETTLED],
    }
    return render(request, "members/queue.html", context)


@organizer_page
@require_POST
def settle(request: Request, pool: Pool, report_id: int) -> HttpResponse:
    report = get_object_or_404(pool.reports, pk=report_id)
    decision, seen = request.POST.get("decision"), request.POST.get("seen", "")
    if decision not in ("accept", "both", "reject"):
        raise BadRequest
    answers = Answers(request.POST)
    try:
        if decision == "reject":
            settling.reject(report, seen)
            messages.success(request, _("Discarded. No rating has moved."))
        elif settling.accept(report, seen, answers, rival_too=decision == "both"):
            both = decision == "both"
            messages.success(request, _("Both games count.") if both else _("The game counts."))
        else:
            messages.warning(request, _("Its board no longer waits for a result. Look again."))
    except Undecided:
        back = reverse("reports", args=[pool.slug])
        return ask_about_repeats(request, pool, answers, _("Reported results"), back)
    except ValidationError as error:
        messages.error(request, error.messages[0])
    return redirect("reports", pool.slug)
