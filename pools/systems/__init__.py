"""The rating arithmetic: plain Python, with no Django."""

from .base import System
from .casual import Casual
from .club import ClubElo
from .fide import Fide
from .fixed_k import FixedK
from .glicko import Glicko
from .glicko2 import Glicko2
from .lichess import Lichess
from .uschess import USChess

PRESETS: dict[str, type[System]] = {
    system.key: system
    for system in (ClubElo, FixedK, Casual, Fide, USChess, Glicko, Glicko2, Lichess)
}
