"""Showing whose rating a change would move, before it is saved."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass

from pools.access import Request
from pools.models import Pool

from . import ledger

AT_A_GLANCE = 10
MOST_SHOWN = 500


@dataclass(frozen=True)
class Preview:
    """For templates/parts/preview.html."""

    moves: list[ledger.Move]
    # The Save button sends this back. If the form was edited since, it is previewed again.
    digest: str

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


def form_digest(request: Request) -> str:
    typed = sorted(
        (key, values)
        for key, values in request.POST.lists()
        if key not in ("csrfmiddlewaretoken", "confirm")
    )
    return hashlib.sha256(repr(typed).encode()).hexdigest()


def preview_or_save(request: Request, pool: Pool, change: Callable[[], object]) -> Preview | None:
    """Make the change if this very form has been previewed; otherwise return its preview."""
    digest = form_digest(request)
    if request.POST.get("confirm") == digest:
        with ledger.batch(pool):
            change()
        return None
    with ledger.preview(pool) as moves:
        change()
    # A change to a person can reach pools that are none of this organizer's business.
    return Preview([move for move in moves if request.viewer.organizes(move.pool.pk)], digest)
