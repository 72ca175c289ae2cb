"""One class for each format. A new one needs only its file and its place in this list."""

from tournaments.models import FORMATS

from .club_night import ClubNight
from .round_robin import DoubleRoundRobin, RoundRobin
from .swiss import Swiss

FORMATS.update({each.key: each for each in (Swiss, RoundRobin, DoubleRoundRobin, ClubNight)})
