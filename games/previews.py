"""Showing whose rating a change would move, before it is saved."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass

from django.db import transaction

from players.lock import writing
from pools import sending
from pools.access import Request
from pools.editing import SHOWN
from pools.models import Pool

from . import ledger

AT_A_GLANCE = 10
MOST_SHOWN = 500


@dataclass(frozen=True)
class Preview:
    """For templates/parts/preview.html."""

    moves: list[ledger.Move]
    # What else would change, in sentences.
    remarks: list[str]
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
        remarks = (said if isinstance(said, list) else []) + effects.remarks
        # By name, since a newcomer's id differs each time.
        seen = sorted(repr((m.pool.pk, m.player.name, m.old, m.new)) for m in moves), remarks
        digest = typed + hashlib.sha256(ascii(seen).encode()).hexdigest()
        if digest == confirmed:
            return None
        transaction.set_rollback(True)
    return Preview(moves, remarks, digest, is_overtaken=is_confirmed)
