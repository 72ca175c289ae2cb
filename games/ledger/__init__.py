"""The one writer of ratings. See docs/architecture.md."""

from .moments import Stretch, lines_on, period_of, period_with, states_on
from .triggers import Cause, Effects, Move, batch, preview, touch, touch_game, touch_player, watched
from .writer import rebuild, verify

__all__ = [
    "Cause",
    "Effects",
    "Move",
    "Stretch",
    "batch",
    "lines_on",
    "period_of",
    "period_with",
    "preview",
    "rebuild",
    "states_on",
    "touch",
    "touch_game",
    "touch_player",
    "verify",
    "watched",
]
