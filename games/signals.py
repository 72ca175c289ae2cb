"""Signals that carry news up to the apps above. Each is sent inside the change's transaction.

A receiver may raise ValidationError to refuse the change, with the reason.
"""

from typing import Any

from django.dispatch import Signal

# After the ratings of `pool` are stored anew from the date `since`, whatever the cause.
# A receiver may return sentences for the organizer.
replayed = Signal()

# In its place, when the change is only previewed. `store()` puts the ratings where the receiver
# can read them.
previewing = Signal()

# After old games of `pool` were corrected, added or deleted. `games` is {id: (date, ledger.Cause)}
# and `moved` is {player id: (old, new shown rating)}.
corrected = Signal()

# After a TRF file is imported into `pool`: `tournament` as it was read, `players` as {starting
# number: Player}, `games` as {(round, White's starting number): game id}, and their `event`.
# `source` is its Import, which is saved afterwards.
# The ids include games that an earlier import of the same tournament added.
tournament_imported = Signal()

# Before `pool`'s import `source` is undone, deleting `games` (a queryset) and `events` (ids).
undoing_import = Signal()

# Before every row that refers to the player `merged` is pointed at `kept`.
merging = Signal()

# Before `games` (ids) of `pool` are moved from the player `source` to `target`.
moving_games = Signal()

# Before `player` loses their name, for whatever else holds it or could give it away.
anonymizing = Signal()

# Asks which copies of the club's data hold any of `names`. A receiver returns a line for each.
seeking_copies = Signal()


def sentences(signal: Signal, **details: Any) -> list[str]:
    """Send it, and gather what its receivers return."""
    return [line for _receiver, lines in signal.send(None, **details) for line in lines or ()]
