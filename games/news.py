"""Signals that carry news up to the apps above. Each is sent inside the change's transaction.

A receiver may raise ValidationError to refuse the change, with the reason.
"""

from typing import Any

from django.dispatch import Signal

# The one hook for work that must follow a real change, and never a preview. It is sent once for
# each `pool`, after its ratings are stored anew from the date `since`. `corrected` is its old games
# that were changed, added or deleted, as {id: (date, ledger.Cause)}, and `moved` is what they did,
# as {player id: (old, new shown rating)}. A receiver may return sentences for the organizer. The
# transaction may yet be rolled back, so work outside the database waits for `on_commit`.
changed = Signal()

# In its place, when the change is only previewed. `store()` puts the ratings where the receiver
# can read them.
previewing = Signal()

# After a TRF file is imported into `pool`: `file` as it was read, `players` as {starting
# number: Player}, `games` as {(round, White's starting number): game id}, and their `event`.
# `source` is its Import, which is saved afterwards.
# The ids include games that an earlier import of the same tournament added.
tournament_imported = Signal()

# Asks for `pool`'s competition `pk`, as an `importing.competitions.Competition`.
seeking_competition = Signal()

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
