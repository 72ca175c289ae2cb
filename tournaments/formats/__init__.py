"""One class for each format. A new one needs only its file and its place in this list."""

from tournaments.models import FORMATS

from .club_night import ClubNight
from .cup import Cup
from .keizer import Keizer
from .ladder import Ladder
from .league import League
from .round_robin import DoubleRoundRobin, RoundRobin
from .swiss import Swiss
from .team import Team

# In the order in which they are offered.
_ALL = [
    Keizer,
    League,
    Ladder,
    Cup,
    Swiss,
    RoundRobin,
    DoubleRoundRobin,
    Team,
    ClubNight,
]
FORMATS.update({each.key: each for each in _ALL})
