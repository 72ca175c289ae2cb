"""The events that a file's games could be grouped into."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cache

from django.db.models import Max, Min
from django.utils.translation import gettext as _

from games.entry import event_key
from games.models import Event
from games.reading.records import GameRow
from games.reading.trf import TournamentFile
from pools.models import Pool

from .models import hex_digest

# After a longer pause, the same name is the next edition, which is told by its year.
PAUSE = timedelta(days=90)
LONGEST_NAME = 200


@dataclass
class ProposedEvent:
    name: str
    # Indexes of the file's games.
    games: list[int]
    first: date = date.min
    last: date = date.min
    # The pool's event that these games carry on.
    event: Event | None = None
    kept: bool = False

    @property
    def key(self) -> str:
        return hex_digest(self.name, self.first)


def propose(pool: Pool, rows: Sequence[GameRow], indexes: Iterable[int]) -> list[ProposedEvent]:
    """One for each run of games under a name. Games that carry on an event are kept in it."""
    runs: list[ProposedEvent] = []
    for name, games in _by_name(rows, indexes).items():
        for index in games:
            day = rows[index].date or date.min
            if index == games[0] or day - runs[-1].last > PAUSE:
                runs.append(ProposedEvent(name, [], day))
            runs[-1].games.append(index)
            runs[-1].last = day
    known = defaultdict(list)
    spans = pool.events.annotate(first=Min("games__played_on"), last=Max("games__played_on"))
    for event in spans.exclude(first=None) if runs else ():
        known[event_key(event.name)].append(event)
    editions = Counter(event_key(run.name) for run in runs)
    for run in runs:
        dated = f"{run.name[: LONGEST_NAME - 5]} {run.first.year}"
        namesakes = known[event_key(run.name)] + known[event_key(dated)]
        if editions[event_key(run.name)] > 1:
            run.name = dated
        for event in namesakes:
            if run.first - event.last <= PAUSE and event.first - run.last <= PAUSE:
                run.event, run.kept = event, True
    proposals = [run for run in runs if run.kept or len(run.games) > 1]
    return sorted(proposals, key=lambda run: run.first)


def as_exported(pool: Pool, rows: Sequence[GameRow], indexes: Iterable[int]) -> list[ProposedEvent]:
    """A pool's own export names each of its events differently."""
    known = {event_key(event.name): event for event in pool.events.order_by("pk")}
    return [
        ProposedEvent(name, games, event=known.get(event_key(name)), kept=True)
        for name, games in _by_name(rows, indexes).items()
    ]


def of_tournament(
    pool: Pool, tournament: TournamentFile, indexes: Iterable[int], known_games: Collection[int]
) -> ProposedEvent:
    """The event that an earlier state of this tournament made, or else a new one."""
    name = tournament.name[:LONGEST_NAME] or _("Imported tournament")
    earlier = pool.events.filter(games__in=list(known_games)[:1000])
    unplayed = pool.events.filter(games=None, imports__isnull=False).order_by("pk")
    namesake = next((event for event in unplayed if event_key(event.name) == event_key(name)), None)
    return ProposedEvent(name, list(indexes), event=earlier.first() or namesake, kept=True)


def _by_name(rows: Sequence[GameRow], indexes: Iterable[int]) -> dict[str, list[int]]:
    """Under the first spelling of each."""
    games = defaultdict(list)
    spellings: dict[str, str] = {}
    key = cache(event_key)
    for index in indexes:
        if name := rows[index].event[:LONGEST_NAME]:
            games[spellings.setdefault(key(name), name)].append(index)
    return games
