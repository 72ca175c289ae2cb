from datetime import date

from django.db.models import Max, Q
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import get_language

from pools.access import Request, pool_page
from pools.models import Pool
from pools.sharing import address_for_home
from tournaments import summary
from tournaments.format import Format
from tournaments.recap import MOST_LISTED, Recap

from .pages import chart_page


@pool_page
def recap(request: Request, pool: Pool, day: date) -> HttpResponse:
    night, on_screen = Recap(pool, day), get_language()
    context: dict[str, object] = {"pool": pool, "recap": night}
    if night.games:
        with request.club.speaking():
            # One of its own, since a recap keeps the words that it has worked out.
            told = night if get_language() == on_screen else Recap(pool, day)
            context["text"] = summary.chat_summary(told, address_for_home(request, pool))
        context |= {
            "turnout": summary.turnout(night),
            "scores": [(each, summary.tally(each)) for each in night.scores[:MOST_LISTED]],
            "briefs": [(part, part.in_brief(request.viewer.label)) for part in night.parts],
            **summary.link_preview(night),
        }
    return render(request, "tournaments/recap.html", context)


@chart_page
def latest_recap(request: Request, chart: Format) -> HttpResponse:
    """That of the tournament's latest day of play."""
    tournament = chart.tournament
    own = Q(board__round__tournament=tournament) | Q(event__tournaments=tournament)
    games = chart.pool.games.not_void().filter(own)
    day = games.aggregate(day=Max("played_on"))["day"] or tournament.starts_on
    return redirect("recap", chart.pool.slug, day)
