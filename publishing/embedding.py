"""The leaderboard or table that another site may frame, and the page that gives its snippet."""

from csp.decorators import csp_replace, csp_update
from django import forms
from django.conf import settings
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils.html import escape
from django.utils.http import urlencode
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.clickjacking import xframe_options_exempt
from django.views.decorators.http import require_safe

from games.leaderboard import Leaderboard
from games.tables.leaderboard import rating_html
from players.viewer import Viewer
from pools.access import Request, pool_page
from pools.models import Pool
from pools.sharing import public_address
from pools.snapshot import snapshot
from tournaments.format import chart_of

from .dated import AsOfForm, latest_games

DEFAULTS = {"top": 10, "theme": "light"}
MOST_OFFERED = 50
# In pixels, as embed.css lays them out.
ROW_HEIGHT, HEIGHT_WITHOUT_ROWS = 36, 118


class EmbedForm(AsOfForm):
    top = forms.IntegerField(
        label=_("Players"),
        min_value=1,
        max_value=200,
        required=False,
        widget=forms.NumberInput({"class": "form-control"}),
    )
    theme = forms.ChoiceField(
        label=_("Colours"),
        required=False,
        widget=forms.Select({"class": "form-select"}),
        choices=[("light", _("Light")), ("dark", _("Dark")), ("auto", _("Automatic"))],
    )

    @classmethod
    def read(cls, request: Request) -> "EmbedForm":
        return cls(DEFAULTS | request.GET.dict())

    @property
    def chosen(self) -> dict:
        """A mistyped choice gives way to the default: the club's page should still show a list."""
        self.is_valid()
        return DEFAULTS | {key: value for key, value in self.cleaned_data.items() if value}


@require_safe
@xframe_options_exempt
@csp_replace({"frame-ancestors": None})  # type: ignore[arg-type]
def embed(request: Request, slug: str, tournament_id: int | None = None) -> HttpResponse:
    visitor = Viewer()
    pool = get_object_or_404(Pool.objects.visible_to(visitor), slug=slug)
    chosen = EmbedForm.read(request).chosen
    as_of, top = chosen.get("as_of"), chosen["top"]
    context = {"pool": pool, "viewer": visitor, "theme": chosen["theme"], "as_of": as_of}
    with snapshot():
        if tournament_id is not None:
            chart = chart_of(get_object_or_404(pool.tournaments, pk=tournament_id))
            table = chart.table(after := chart.stage_on(as_of))
            context |= {
                "chart": chart,
                "columns": sorted(table.columns, key=lambda each: each != table.decider)[:2],
                "after": after,
            }
            context |= {
                "lines": [] if after == 0 else table.lines[:top],
                "heading": chart.title_after(after),
            }
            return render(request, "publishing/embed_standings.html", context)
        if not pool.shows_ratings_to(visitor):
            latest = latest_games(pool, as_of)[:top]
            return render(request, "publishing/embed_results.html", context | {"games": latest})
        board = Leaderboard(pool, visitor, as_of)
        places = board.places(board.rows()[:top])
        changes = board.changes(places)
    rows = [(place, rating_html(place), changes[place.player.pk]) for place in places]
    return render(request, "publishing/embed.html", context | {"board": board, "rows": rows})


@csp_update({"frame-src": ["'self'"]})
@pool_page
def share(request: Request, pool: Pool) -> HttpResponse:
    form = EmbedForm.read(request)
    competitions = list(pool.tournaments.competitions()[:MOST_OFFERED])
    shown = next((each for each in competitions if str(each.pk) == request.GET.get("of")), None)
    path = (
        reverse("embed_standings", args=[pool.slug, shown.pk])
        if shown
        else reverse("embed", args=[pool.slug])
    )
    path += f"?{urlencode(form.chosen)}"
    board = Leaderboard(pool, Viewer())
    height = HEIGHT_WITHOUT_ROWS + ROW_HEIGHT * form.chosen["top"]
    usual = gettext("%(pool)s: results") if pool.hide_ratings else gettext("%(pool)s: leaderboard")
    frame_title = str(shown or "") or usual % {"pool": pool.name}
    context = {
        "pool": pool,
        "title": _("On your website"),
        "form": form,
        "competitions": competitions,
        "shown": shown,
        "path": path,
        "height": height,
        "frame_title": frame_title,
        "snippet": _snippet(public_address(request, path), frame_title, height),
        "leader": None if pool.hide_ratings else next(iter(board.rows()[:1]), None),
        "is_local": not settings.PUBLIC_URL,
    }
    return render(request, "publishing/share.html", context)


def _snippet(address: str, title: str, height: int) -> str:
    """HTML as plain text, which the page escapes once more to show it."""
    return (
        f'<iframe src="{escape(address)}" title="{escape(title)}" width="100%" height="{height}" '
        'style="border:0;max-width:480px" loading="lazy"></iframe>'
    )
