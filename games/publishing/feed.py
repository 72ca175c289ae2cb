"""A pool's latest results as an Atom feed."""

import re
from datetime import UTC, date, datetime, time

from django.db.models import Max
from django.http import HttpResponse
from django.utils import timezone
from django.utils.feedgenerator import Atom1Feed
from django.utils.html import escape
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.http import conditional_page, require_safe

from games.changes import GameLine, with_changes
from games.models import LogEntry
from games.scoring import describe
from players.viewer import Viewer
from pools.access import Request, pool_page
from pools.dates import short_date
from pools.models import Pool
from pools.sharing import public_address
from pools.templatetags.figures import signed

MOST_GAMES = 100
_NOT_XML = re.compile("[\x00-\x1f\ufffe\uffff]")


@require_safe
@conditional_page
@pool_page
def feed(request: Request, pool: Pool) -> HttpResponse:
    latest = pool.games.standing().reverse().prefetch_related("white", "black", "event")
    lines = with_changes(latest[:MOST_GAMES])
    logged = LogEntry.objects.filter(game__in=[line.game.pk for line in lines]).order_by()
    changed_at = dict(logged.values_list("game").annotate(Max("at")))
    atom = Atom1Feed(
        title=_xml(f"{pool.name} · {request.club.name}"),
        link=public_address(request, pool.get_absolute_url()),
        description=None,
        subtitle=_xml(pool.description) or _("The latest results"),
        author_name=_xml(request.club.name),
        feed_url=public_address(request, request.path),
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
    game, name = line.game, Viewer().name
    moves = [
        f"{name(player)} {change.after} ({signed(change.points)})"
        for player, change in ((game.white, line.white), (game.black, line.black))
        if change and change.points is not None and not change.of_period
    ]
    facts = [
        describe(game.result, pool),
        short_date(game.played_on),
        game.event.name if game.event else "",
        "" if game.rated else _("unrated"),
    ]
    return " · ".join(filter(None, [*facts, *moves]))


def _start_of(day: date) -> datetime:
    # In UTC, because a zone's offset before 1900 has seconds, which Atom's dates cannot hold.
    return datetime.combine(day, time.min, timezone.get_current_timezone()).astimezone(UTC)


def _xml(text: str) -> str:
    return _NOT_XML.sub(" ", text)
