"""Showing what a change would do, and whose rating it would move, before it is saved."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from players.lock import writing
from players.viewer import Viewer
from pools import sending
from pools.access import Request
from pools.dates import short_date
from pools.editing import SHOWN
from pools.models import Pool

from . import ledger
from .models import Game
from .repeats import games_like
from .scoring import describe

AT_A_GLANCE = 10
MOST_SHOWN = 500


@dataclass(frozen=True)
class Preview:
    """For templates/parts/preview.html."""

    moves: list[ledger.Move]
    # What else would change, in sentences.
    remarks: list[str]
    tables: list[object]
    # The Save button sends this back. If the form or its effects differ, it is previewed again.
    digest: str
    # Whether Save was pressed on effects that are no longer these.
    is_overtaken: bool = False

    @property
    def largest(self) -> list[ledger.Move]:
        return self.moves[:AT_A_GLANCE]

    @property
    def smaller(self) -> list[ledger.Move]:
        return self.moves[AT_A_GLANCE:MOST_SHOWN]

    @property
    def not_shown(self) -> int:
        return max(0, len(self.moves) - MOST_SHOWN)

    @property
    def spans_pools(self) -> bool:
        return len({move.pool.pk for move in self.moves}) > 1


def preview_or_save(request: Request, pool: Pool, change: Callable[[], object]) -> Preview | None:
    """Make the change if it does just what was previewed; otherwise return its preview.

    `change` may return a list of sentences that say what it did.
    """
    typed, confirmed = sending.digest(request, SHOWN), request.POST.get("confirm", "")
    is_confirmed = confirmed.startswith(typed)
    with writing():
        with (ledger.watched if is_confirmed else ledger.preview)(pool) as effects:
            said = change()
        # A change to a person can reach pools that are none of this organizer's business.
        moves = [move for move in effects.moves if request.viewer.organizes(move.pool.pk)]
        tables = [table for table in effects.tables if request.viewer.organizes(table.pool_id)]
        remarks = (said if isinstance(said, list) else []) + effects.remarks
        # By name, since a newcomer's id differs each time.
        seen = sorted(repr((m.pool.pk, m.player.name, m.old, m.new)) for m in moves), remarks
        digest = typed + hashlib.sha256(ascii((seen, tables)).encode()).hexdigest()
        if digest == confirmed:
            return None
        transaction.set_rollback(True)
    return Preview(moves, remarks, tables, digest, is_overtaken=is_confirmed)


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
        _("guest rated %d") % game.guest_rating if game.guest_rating else "",
        "" if game.rated else pgettext("a game", "unrated"),
        _("void") if game.voided else "",
    ]
    return " · ".join(filter(None, facts))
