"""The one writer of ratings. See docs/architecture.md."""

from .reading import period_of, states_on
from .triggers import Cause, Effects, Move, batch, preview, touch, touch_game, touch_player, watched
from .writer import rebuild, verify

__all__ = [
    "Cause",
    "Effects",
    "Move",
    "batch",
    "period_of",
    "preview",
    "rebuild",
    "states_on",
    "touch",
    "touch_game",
    "touch_player",
    "verify",
    "watched",
]
