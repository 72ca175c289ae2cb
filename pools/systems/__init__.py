"""The rating arithmetic: plain Python, with no Django."""

from .base import System
from .casual import Casual
from .club import Club
from .fixed_k import FixedK

PRESETS: dict[str, type[System]] = {system.key: system for system in (Club, FixedK, Casual)}
