"""The one writer of ratings. See docs/architecture.md."""

from .moments import Stretch, lines_on, period_of, period_with, states_before, states_on
from .triggers import (
    Cause,
    Effects,
    Move,
    batch,
    compare,
    is_watched,
    preview,
    touch,
    touch_game,
    touch_player,
    watched,
)
from .writer import rebuild, verify
