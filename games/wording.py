"""A change to a game, in words, for its preview."""

from django.utils.translation import gettext as _

from players.viewer import Viewer
from pools.dates import short_date

from .models import Game
from .repeats import games_like
from .scoring import describe


def what_changes(old: Game, new: Game, viewer: Viewer) -> list[str]:
    said = []
    before, after = _told(old, viewer), _told(new, viewer)
    if before != after:
        said += [_("Now: %s") % before, _("After: %s") % after]
    if old.event != new.event:
        said.append(
            _("Its event becomes “%s”.") % new.event if new.event else _("It leaves its event.")
        )
    if old.played_on == new.played_on and old.position != new.position:
        said.append(_("It takes another place among that day's games."))
    if not new.voided:
        known = [] if old.voided else games_like(old, old.pool.games.all())
        twins = [game for game in games_like(new, new.pool.games.all()) if game not in known]
        again = _("Check that this is not the same game, which is in the pool too: %s")
        said += [again % _told(twin, viewer) for twin in twins]
    return said


def _told(game: Game, viewer: Viewer) -> str:
    facts = [
        f"{viewer.label(game.white)} {game.notation} {viewer.label(game.black)}",
        describe(game.result, game.pool),
        short_date(game.played_on),
        "" if game.rated else _("unrated"),
        _("void") if game.voided else "",
    ]
    return " · ".join(filter(None, facts))
