"""Turns an imported TRF, whose games are already in the pool, into a tournament."""

from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import combinations
from typing import Any

from django.core.exceptions import ValidationError
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from games.importing.models import Import
from games.models import Event
from games.reading import trf
from players.models import Player
from pools.models import Pool

from . import lifecycle
from .arbiter.crosstable import Outcome
from .arbiter.tiebreaks import TieBreak
from .format import chart_of
from .formats.round_robin import DoubleRoundRobin, RoundRobin
from .formats.swiss import Swiss
from .import_undo import recorded
from .models import Board, Bye, Entry, KeptApart, Tournament

# Game ids by round and White's starting number.
GameIds = Mapping[tuple[int, int], int]

_TIE_BREAKS = {tie_break.value: tie_break.value for tie_break in TieBreak} | {"BH-C1": "BH/C1"}


def import_tournament(
    source: Import,
    file: trf.TournamentFile,
    players: Mapping[int, Player],
    games: GameIds,
    event: Event | None,
    **kwargs: Any,
) -> None:
    """A later file of the same tournament brings it up to date, and removes no result."""
    known = _known(source.pool, games, event)
    # One that was imported before its points were read has them yet to learn.
    has_more = bool(known and _settings(file) and not known.settings)
    if known and _is_the_last_file_again(source, known) and not has_more:
        return
    tournament = known or _new(source.pool, file, games, event)
    with recorded(tournament, source, new=not known):
        _bring_up_to_date(tournament, file, players, games)


def _is_the_last_file_again(source: Import, tournament: Tournament) -> bool:
    """Then it has nothing to say against what was changed here since."""
    earlier = source.pool.imports.exclude(pk=source.pk)
    last = earlier.filter(Q(tournament=tournament.pk) | Q(file_digest=source.file_digest)).first()
    return bool(last and last.file_digest == source.file_digest and not source.rows.exists())


def _bring_up_to_date(
    tournament: Tournament, file: trf.TournamentFile, players: Mapping[int, Player], games: GameIds
) -> None:
    tournament.planned_rounds = max(file.rounds, tournament.planned_rounds)
    tournament.settings |= _settings(file)
    tournament.save()
    # A round robin's later rounds are scheduled here, whether or not the file has them.
    is_behind = not tournament.format.any_order and tournament.rounds.count() > file.rounds_paired
    entries = _enter(tournament, file, players)
    _add_boards(tournament, file, entries, games)
    if not is_behind:
        _mark_leavers(file, entries)
        _mark_postponed(tournament, file, entries)
        _set_byes(tournament, file, entries)
    for group in file.forbidden:
        ids = sorted({entries[number].pk for number in group if number in entries})
        pairs = (KeptApart(first_id=a, second_id=b) for a, b in combinations(ids, 2))
        KeptApart.objects.bulk_create(pairs, ignore_conflicts=True)

    chart = chart_of(tournament)
    lifecycle.rely_on_results(chart)
    chart.file_imported(file.rounds)


def _settings(file: trf.TournamentFile) -> dict[str, Any]:
    settings: dict[str, Any] = {"bye": None, **file.points} if file.points else {}
    if file.boosts:
        settings["boosts"] = [list(boost) for boost in file.boosts]
    if file.boosts or "BAKU" in file.system.upper():
        settings["acceleration"] = "baku"
    return settings


def _known(pool: Pool, games: GameIds, event: Event | None) -> Tournament | None:
    ids = set(games.values())
    boards = Board.objects.filter(round__tournament__pool=pool).exclude(game=None)
    owners = boards.values_list("game", "round__tournament")
    if owner := next((tournament for game, tournament in owners if game in ids), None):
        return pool.tournaments.get(pk=owner)
    # One that was imported before it had any result has no game to be known by.
    unplayed = pool.tournaments.filter(imported=True).exclude(
        pk__in=owners.values("round__tournament")
    )
    return unplayed.filter(event=event).first() if event else None


def _new(pool: Pool, file: trf.TournamentFile, games: GameIds, event: Event | None) -> Tournament:
    first_game = pool.games.filter(pk=games[min(games)]).first() if games else None
    tournament = Tournament(
        pool=pool,
        event=event,
        name=(file.name or (event.name if event else "") or _("Imported tournament"))[:200],
        kind=_kind(file),
        starts_on=file.start or (first_game.played_on if first_game else timezone.localdate()),
        planned_rounds=max(file.rounds, 1),
        first_colour=file.first_colour or _first_colour(file),
        chosen_tie_breaks=[*dict.fromkeys(filter(None, map(_TIE_BREAKS.get, file.tie_breaks)))],
        imported=True,
    )
    tournament.own_event()
    return tournament


def _kind(file: trf.TournamentFile) -> str:
    says_so = any(word in file.system.lower() for word in ("robin", "berger"))
    if not says_so or len(file.players) > RoundRobin.most_players:
        return Swiss.key
    is_double = file.rounds > len(file.players) or _has_rematch(file)
    return DoubleRoundRobin.key if is_double else RoundRobin.key


def _has_rematch(file: trf.TournamentFile) -> bool:
    met = Counter(
        (p.number, cell.opponent) for p in file.players for cell in p.cells if cell.opponent
    )
    return any(times > 1 for times in met.values())


def _first_colour(file: trf.TournamentFile) -> str:
    """What the top seed had in round 1."""
    seeds = sorted(file.players, key=lambda player: player.number)
    return next((p.cells[0].colour for p in seeds if p.cells and p.cells[0].colour), "w")


def _enter(
    tournament: Tournament, file: trf.TournamentFile, players: Mapping[int, Player]
) -> dict[int, Entry]:
    """Entries by the file's starting numbers. Anyone entered here alone comes after those."""
    others = {entry.player_id: entry for entry in tournament.entries.all()}
    entries: dict[int, Entry] = {}
    seen: set[int] = set()
    for entrant in file.players:
        if (player := players.get(entrant.number)) is None:
            continue
        if player.pk in seen:
            raise ValidationError(
                _("Number %d in the file is the same player as an earlier one.") % entrant.number
            )
        seen.add(player.pk)
        entry = others.pop(player.pk, None) or Entry(tournament=tournament, player=player)
        entry.number, entry.rating = entrant.number, entrant.rating
        entry.save()
        entries[entrant.number] = entry
    for number, entry in enumerate(others.values(), max(entries, default=0) + 1):
        entry.number = number
        entry.save()
    return entries


def _add_boards(
    tournament: Tournament, file: trf.TournamentFile, entries: dict[int, Entry], games: GameIds
) -> None:
    chart, day = chart_of(tournament), tournament.starts_on
    on_boards = Board.objects.filter(round__tournament__pool=chart.pool)
    taken = set(on_boards.values_list("game", flat=True))
    games = {seat: game for seat, game in games.items() if game not in taken}
    for number in range(1, file.rounds_paired + 1):
        day = file.round_dates[number - 1] or day
        round_ = chart.rounds.get(number) or tournament.rounds.create(number=number, day=day)
        seated = {entry: board for board in chart.boards_in(number) for entry in board.sides}
        new: dict[tuple[Entry, Entry], int | None] = {}
        for white, black in _pairs(file, number):
            if white not in entries or black not in entries:
                continue
            pair = entries[white], entries[black]
            game = games.get((number, white)) or games.get((number, black))
            here = {seated[entry] for entry in pair if entry in seated}
            if any(board.counted_game for board in here):
                continue
            same = [board.pk for board in here if set(board.sides) == set(pair)]
            if same and game:
                Board.objects.filter(pk__in=same).update(game=game, postponed=False)
            elif not same:
                Board.objects.filter(pk__in=[board.pk for board in here]).delete()
                new[pair] = game
        lifecycle.add_boards(round_, new, new.values())


def _pairs(file: trf.TournamentFile, round_number: int) -> list[tuple[int, int]]:
    """White and Black, in the order of boards: a TRF has none, so the leaders come first."""
    index = round_number - 1
    points = {p.number: sum(cell.points for cell in p.cells[:index]) for p in file.players}
    cells = {player.number: player.cells[index] for player in file.players}
    pairs = [
        (cell.opponent, number)
        if cell.colour == "b" or (not cell.colour and cells[cell.opponent].colour == "w")
        else (number, cell.opponent)
        for number, cell in cells.items()
        if cell.opponent in cells and cell.opponent and number < cell.opponent
        if cells[cell.opponent].opponent == number
    ]

    def precedence(pair: tuple[int, int]) -> tuple[float, float, int]:
        scores = [points[number] for number in pair]
        return -max(scores), -sum(scores), min(pair)

    return sorted(pairs, key=precedence)


def _mark_leavers(file: trf.TournamentFile, entries: dict[int, Entry]) -> None:
    if file.withdrawn is not None:
        for number, entry in entries.items():
            entry.withdrawn = number in file.withdrawn
        Entry.objects.bulk_update(entries.values(), ["withdrawn"])


def _mark_postponed(
    tournament: Tournament, file: trf.TournamentFile, entries: dict[int, Entry]
) -> None:
    boards = Board.objects.filter(round__tournament=tournament).open()
    for entrant in file.players:
        for number, cell in enumerate(entrant.cells, 1):
            if cell.postponed and entrant.number in entries:
                theirs = boards.of(entries[entrant.number].player_id).filter(round__number=number)
                theirs.update(postponed=True)


def _set_byes(tournament: Tournament, file: trf.TournamentFile, entries: dict[int, Entry]) -> None:
    """Its entrants have the file's byes, and no others."""
    boards = Board.objects.filter(round__tournament=tournament)
    seats = boards.values_list("round__number", "white", "black")
    seated = {(number, entry) for number, *pair in seats for entry in pair}
    paired = file.rounds_paired
    stored = Bye.objects.filter(entry__in=entries.values())
    had = {(bye.round, bye.entry_id): bye for bye in stored}

    def is_mere_absence(entry: Entry, number: int, outcome: str) -> bool:
        """A file has a zero-point bye for each round that a leaver or a late entry misses."""
        if outcome != Outcome.ZERO_BYE or (number <= paired and (number, entry.pk) in had):
            return False
        return entry.withdrawn or (number <= paired and not tournament.imported)

    outcomes = {
        (number, entry.pk): outcome
        for entrant in file.players
        if (entry := entries.get(entrant.number))
        for number, outcome in _byes(entrant, paired)
        if (number, entry.pk) not in seated and not is_mere_absence(entry, number, outcome)
    }
    stored.filter(pk__in=[bye.pk for key, bye in had.items() if key not in outcomes]).delete()
    Bye.objects.bulk_create(
        (
            Bye(entry_id=entry, round=number, outcome=outcome)
            for (number, entry), outcome in outcomes.items()
        ),
        update_conflicts=True,
        update_fields=["outcome"],
        unique_fields=["entry", "round"],
    )


def _byes(entrant: trf.Entrant, rounds_paired: int) -> Iterator[tuple[int, str]]:
    for number, cell in enumerate(entrant.cells, 1):
        if cell.opponent or (number > rounds_paired and number not in entrant.stated_rounds):
            continue
        if cell.code == Outcome.PAIRING_BYE and number <= rounds_paired:
            yield number, Outcome.PAIRING_BYE
        else:
            by_points = {1: Outcome.FULL_BYE, 0.5: Outcome.HALF_BYE, 0: Outcome.ZERO_BYE}
            yield number, by_points[cell.points]
