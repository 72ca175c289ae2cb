"""Signals that carry news up to the apps above. Each is sent inside the change's transaction.

A receiver may raise ValidationError to refuse the change, with the reason.
"""

from django.dispatch import Signal

# After the ratings of `pool` are stored anew from the date `since`, whatever the cause.
replayed = Signal()

# After corrections to `games` (ids) of `pool`; `moved` is {player id: (old, new shown rating)}.
corrected = Signal()

# After a TRF file is imported into `pool`: `tournament` as it was read, `players` as {starting
# number: Player}, `games` as {(round, White's starting number): game id}, and their `event`.
# The ids include games that an earlier import of the same tournament added.
tournament_imported = Signal()

# Before an import into `pool` is undone, which deletes `games` (a queryset) and `events` (ids).
undoing_import = Signal()

# Before every row that refers to the player `merged` is pointed at `kept`.
merging = Signal()

# Before `games` (ids) of `pool` are moved from the player `source` to `target`.
moving_games = Signal()

# Before `player` loses their name, for whatever else holds it or could give it away.
anonymizing = Signal()
