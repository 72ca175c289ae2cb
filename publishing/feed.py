"""A pool's latest results as an Atom feed."""

import re
from datetime import UTC, date, datetime, time

from django.db.models import Max
from django.http import HttpResponse, HttpResponseBadRequest
from django.utils import timezone
from django.utils.feedgenerator import Atom1Feed
from django.utils.html import escape
from django.utils.translation import get_language, pgettext
from django.utils.translation import gettext as _
from django.views.decorators.http import conditional_page

from games.changes import GameLine, with_changes
from games.link_previews import new_rating
from games.models import LogEntry
from games.scoring import describe
from players.viewer import Viewer
from pools.access import Request, pool_page
from pools.dates import short_date
from pools.models import Pool
from pools.sharing import public_address

from .dated import AsOfForm, latest_games

MOST_GAMES = 100
_NOT_XML = re.compile("[\x00-\x1f\ufffe\uffff]")


@conditional_page
@pool_page
def feed(request: Request, pool: Pool) -> HttpResponse:
    form = AsOfForm(request.GET)
    if not form.is_valid():
        return HttpResponseBadRequest(f"as_of: {form.errors['as_of'][0]}", "text/plain")
    as_of = form.cleaned_data["as_of"]
    query = f"?as_of={as_of}" if as_of else ""
    lines = with_changes(latest_games(pool, as_of)[:MOST_GAMES], as_of)
    logged = LogEntry.objects.filter(game__in=[line.game.pk for line in lines]).order_by()
    changed_at = dict(logged.values_list("game").annotate(Max("at")))
    atom = Atom1Feed(
        title=_xml(f"{pool.name} · {request.club.name}"),
        link=public_address(request, pool.get_absolute_url() + query),
        description=None,
        subtitle=_xml(pool.description) or _("The latest results"),
        author_name=_xml(request.club.name),
        feed_url=public_address(request, request.path + query),
        language=get_language(),
    )
    name = Viewer().name
    for line in lines:
        game = line.game
        address = public_address(request, game.get_absolute_url())
        played_at = _start_of(game.played_on)
        atom.add_item(
            title=_xml(f"{name(game.white)} {game.notation} {name(game.black)}"),
            link=address,
            unique_id=address,
            # Readers take a summary for HTML.
            description=escape(_xml(_summary(line, pool))),
            pubdate=played_at,
            updateddate=changed_at.get(game.pk, played_at),
        )
    response = HttpResponse(atom.writeString("utf-8"), content_type=atom.content_type)
    if request.viewer.user is None:
        response["Access-Control-Allow-Origin"] = "*"
    return response


def _summary(line: GameLine, pool: Pool) -> str:
    game = line.game
    moves = [new_rating(game.white, line.white), new_rating(game.black, line.black)]
    facts = [
        describe(game.result, pool),
        short_date(game.played_on),
        game.event.name if game.event else "",
        "" if game.rated else pgettext("a game", "unrated"),
    ]
    return " · ".join(filter(None, [*facts, *moves]))


def _start_of(day: date) -> datetime:
    # In UTC, because a zone's offset before 1900 has seconds, which Atom's dates cannot hold.
    return datetime.combine(day, time.min, timezone.get_current_timezone()).astimezone(UTC)


def _xml(text: str) -> str:
    return _NOT_XML.sub(" ", text)
