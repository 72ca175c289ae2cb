from .competition import (
    BYES,
    FORMATS,
    MOST_ROUNDS,
    SIDE_GAME,
    Board,
    BoardQuerySet,
    Bye,
    Entry,
    KeptApart,
    Round,
    TieDecision,
    Tournament,
    TournamentQuerySet,
    format_choices,
    formats_with,
)
from .room import Arrival, RoomPass, Tap
from .team import Match, MatchBoard
