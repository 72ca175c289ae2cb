from .derived import RatingChange, Standing
from .entered import Adjustment, Event, Game, StaleGame, Submission
from .log import LogEntry, Reason
