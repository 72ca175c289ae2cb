"""The one writer of ratings. See docs/architecture.md."""

from .reading import period_of, states_on
from .triggers import Move, batch, note_correction, preview, touch, touch_player
from .writer import rebuild, verify

__all__ = [
    "Move",
    "batch",
    "note_correction",
    "period_of",
    "preview",
    "rebuild",
    "states_on",
    "touch",
    "touch_player",
    "verify",
]
