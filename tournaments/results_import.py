"""Takes a file's results so far, whose games are already in the pool, into a competition."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from datetime import date
from typing import Any, NoReturn

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from games import ledger
from games.importing.competitions import CompetitionRow
from games.importing.models import Import
from games.models import Game
from games.reading.absences import Away
from players import names
from players.models import Player
from players.viewer import Viewer
from pools.dates import short_date
from pools.facts import counted
from pools.models import Pool
from pools.systems.words import Words, say

from . import lifecycle
from .arbiter.crosstable import Outcome
from .entries import check_size, new_bye
from .format import Format, chart_of
from .import_undo import recorded
from .models import MOST_ROUNDS, SIDE_GAME, Board, Bye, Entry

# By round and player.
Seats = dict[tuple[int, int], Board]


class ResultsImport:
    """A `games.importing.competitions.Competition`."""

    def __init__(self, pool: Pool, pk: int, **kwargs: Any) -> None:
        tournament = pool.tournaments.competitions().filter(pk=pk).first()
        if tournament is None:
            raise ValidationError(_("This pool has no competition %d.") % pk)
        self.pool, self.tournament, self.event = pool, tournament, tournament.event
        self.name, self.url = str(tournament), tournament.get_absolute_url()
        self.format = chart = chart_of(tournament)
        self.reasons = tuple(chart.reasons)
        self.imports = pool.imports.filter(tournament=pk).order_by("pk")
        if not chart.imports_results:
            raise ValidationError(_("“%s” takes no results from a file.") % self.name)
        # One that a file has brought to its end can still be corrected by the next.
        if tournament.finished or (chart.is_finished and not self.imports.exists()):
            raise ValidationError(_("“%s” is finished, so it takes no more results.") % self.name)

    def table(self, viewer: Viewer) -> list[tuple[int | None, str, str]]:
        table = chart_of(self.tournament).table()
        shown = table.columns[0].shown
        return [(at.place, viewer.name(at.entry.player), shown(at.points)) for at in table.lines]

    def take(self, source: Import, rows: Sequence[CompetitionRow]) -> list[Words]:
        """What an earlier file had just so is left alone, as it may have been changed here."""
        if (
            self.imports.filter(file_digest=source.file_digest).exists()
            and not source.rows.exists()
        ):
            return []
        earlier = [change for each in self.imports for change in each.tournament_changes]
        had = {int(pk) for change in earlier for pk in change.get("games", ())}
        corrected = set(source.edits.values_list("game", flat=True))
        self.games: dict[Any, Game] = self.pool.games.not_void().in_bulk(
            [row.game for row in rows if row.game]
        )
        self.said = {k: why for change in earlier for k, why in change.get("absences", {}).items()}
        self.absences: dict[str, str] = {}
        self.absences_set = 0
        # A game that is in the pool already counts as it is now.
        rows = [
            row._replace(day=game.played_on, players=(game.white_id, game.black_id))
            if game
            else row
            for row in rows
            if (game := self.games.get(row.game)) or row.reason
        ]
        if not rows:
            return []
        fresh = [row for row in rows if row.game and (row.game not in had or row.game in corrected)]
        self._refuse_games_of_others(fresh)
        added = set(source.rows.filter(added=True).values_list("game", flat=True))
        homes = {
            pk: [None if pk in added else game.event_id, game.round]
            for pk, game in self.games.items()
            if pk not in had
        }
        tournament = self.tournament
        rounds, entries = len(self._played_rounds()), tournament.entries.count()
        with recorded(tournament, source, games=homes, absences=self.absences):
            first = min(row.day or date.max for row in rows)
            tournament.starts_on = min(tournament.starts_on, first)
            tournament.save()
            self._enter(rows)
            self._place(rows, fresh)
            self.format.games_changed(tournament, first)
        taken, absent = len(homes.keys() - added), self.absences_set
        rounds, entries = len(self._played_rounds()) - rounds, tournament.entries.count() - entries
        is_redrawn = list(tournament.entries.all()) != list(self.entries.values())
        return [
            *counted(taken, "{count} game of the pool", "{count} games of the pool"),
            *counted(entries, "{count} entry", "{count} entries"),
            *counted(max(rounds, 0), "{count} round", "{count} rounds"),
            *counted(absent, "{count} absence", "{count} absences"),
            *([say("a draw to fit them")] if is_redrawn and self.format.has_bracket else []),
        ]

    def _played_rounds(self) -> Collection[int]:
        """Not those of a schedule or a draw, nor those that only hold a day's absences."""
        if self.format.any_order or self.format.takes_any_game:
            return ()
        return self.tournament.rounds.values_list("number", flat=True)

    def _refuse_games_of_others(self, rows: Sequence[CompetitionRow]) -> None:
        others = self.pool.tournaments.exclude(pk=self.tournament.pk)
        on_boards = others.values_list("rounds__boards__game", "pk")
        owners = {game: pk for game, pk in on_boards if game}
        by_event = dict(others.exclude(event=None).values_list("event", "pk"))
        for row in rows:
            game = self.games[row.game]
            counts_for = None if game.round == SIDE_GAME else by_event.get(game.event_id or 0)
            if owner := owners.get(game.pk, counts_for):
                _refuse(row, _("That game counts in “%s” already.") % others.get(pk=owner))

    # Entries

    def _enter(self, rows: Sequence[CompetitionRow]) -> None:
        """From the start and by rating, but for an order that is settled or was set by hand."""
        chart, order = self.format, list(self.tournament.entries.select_related("player"))
        new = {pk for row in rows for pk in row.players} - {entry.player_id for entry in order}
        check_size(chart, len(order) + len(new))
        ratings = self._ratings_before(rows)
        players = Player.objects.filter(pk__in=new)
        if guest := next((player for player in players if player.guest), None):
            row = next(row for row in rows if guest.pk in row.players)
            _refuse(row, _("%s is a guest, and so in no competition.") % guest.name)
        waiting = [Entry(tournament=self.tournament, player=player) for player in players]
        others = self.pool.games.not_void().filter(event=self.tournament.event_id or 0)
        if not chart.rounds and not others.exclude(pk__in=self.games).exists():
            seeds = [entry.rating or 0 for entry in order]
            if not chart.seeds_on_entry:
                waiting, order = order + waiting, []
            elif seeds == sorted(seeds, reverse=True):
                for entry in order:
                    entry.rating = None
                waiting, order = order + waiting, []
        for entry in waiting:
            entry.rating = entry.rating or ratings.get(entry.player_id)

        def rank(entry: Entry) -> tuple[int, str]:
            return -(entry.rating or 0), names.sort_key(Viewer().name(entry.player))

        is_drawn = chart.any_order and chart.rounds
        for entry in sorted(waiting, key=rank):
            entry.number = chart.late_number(order, entry.rating)
            below = (at for at, other in enumerate(order) if rank(other) > rank(entry))
            order.insert(len(order) if is_drawn else next(below, len(order)), entry)
        for number, entry in enumerate(order, 1) if waiting else ():
            entry.number = entry.number if is_drawn else number
            entry.save()
        self.entries = {entry.player_id: entry for entry in order}
        if is_drawn and waiting:
            chart_of(self.tournament).entered_late()

    def _ratings_before(self, rows: Sequence[CompetitionRow]) -> dict[int, int | None]:
        first = min(self.games.values(), key=_in_order, default=None)
        day = (
            first.played_on if first else min(row.day or self.tournament.starts_on for row in rows)
        )
        states = ledger.states_before(self.pool, _in_order(first) if first else (day, 0, 0))
        return {pk: self.pool.system.shown_on(state, day) for pk, state in states.items()}

    # Games and absences

    def _place(self, rows: Sequence[CompetitionRow], fresh: Sequence[CompetitionRow]) -> None:
        chart = chart_of(self.tournament)
        # Each has to be one that the format knows, even where it leaves no mark.
        away = {row.row: self._bye_choice(row) for row in rows if row.reason}
        games = sorted((self.games[row.game] for row in fresh), key=_in_order)
        if chart.has_bracket:
            # Out of its event, so that the draw takes none of them unchecked.
            seated = {board.game_id for board in chart.boards}
            lifecycle.move_games((game for game in games if game.pk not in seated), None)
            chart.adopt_games(games)
            return
        lifecycle.move_games(games, self.tournament.own_event().pk)
        self.pool.games.filter(pk__in=[game.pk for game in games], round=SIDE_GAME).update(round="")
        if chart.all_play_all:
            self._fill_schedule(fresh)
        else:
            if chart.takes_any_game:
                numbers = self._rounds_for_absences([row for row in rows if row.reason])
            else:
                numbers = _round_numbers(chart, rows)
                self._add_rounds(rows, numbers)
                self._seat(fresh, numbers)
            self._set_absences([row for row in rows if row.reason], numbers, away)
            if chart.paired_by_points:
                lifecycle.rely_on_results(chart_of(self.tournament))

    def _bye_choice(self, row: CompetitionRow) -> str:
        chart = self.format
        if row.reason in chart.reasons:
            return row.reason
        if row.reason == Away.BYE:
            return chart.rest
        outcome = Outcome.HALF_BYE if row.reason == Away.HALF_BYE else Outcome.ZERO_BYE
        if "absence" not in chart.settings or chart.any_order:
            cause = _("“%(name)s” has no such absence as “%(reason)s”. Take that row out.")
            _refuse(row, cause % {"name": self.name, "reason": row.reason})
        return outcome

    def _fill_schedule(self, rows: Sequence[CompetitionRow]) -> None:
        """Rounds that the file numbers are kept, and the games still to play go after them."""
        tournament, boards = (
            self.tournament,
            Board.objects.filter(round__tournament=self.tournament),
        )
        if all(row.round for row in rows):
            numbers = {row.row: row.round or 0 for row in rows}
            scheduled = {(b.round.number, _pair(b)) for b in chart_of(tournament).boards}
            if any((row.round, frozenset(row.players)) not in scheduled for row in rows):
                boards.filter(game=None).delete()
                last = max(boards.values_list("round__number", flat=True), default=0)
                tournament.rounds.filter(number__gt=last).delete()
            self._add_rounds(rows, numbers)
            self._seat(rows, numbers)
            chart_of(tournament).schedule_missing_games()
        else:
            chart_of(tournament).schedule_missing_games()
            for row in rows:
                theirs = boards.of(row.players[0]).of(row.players[1])
                board = (theirs.filter(game=row.game) or theirs.open()).first()
                if board is None:
                    _refuse(row, _("These two have no game left to play."))
                self._seat([row], {row.row: board.round.number})
        met = Counter(map(_pair, chart_of(tournament).boards))
        for row in reversed(rows):
            if met[frozenset(row.players)] > 1 + self.format.has_return_games:
                _refuse(row, _("These two have no game left to play."))

    def _add_rounds(self, rows: Sequence[CompetitionRow], numbers: dict[int, int]) -> None:
        tournament = self.tournament
        have = set(tournament.rounds.values_list("number", flat=True))
        for number in sorted({numbers[row.row] for row in rows} - have):
            own = [row for row in rows if numbers[row.row] == number]
            days = Counter(row.day for row in own if row.day)
            if not days:
                _refuse(own[0], _("It has no date."))
            if number > 1 and number - 1 not in have:
                _refuse(own[0], _("Round %d has no results, and comes before it.") % (number - 1))
            if tournament.last_round and number > MOST_ROUNDS:
                _refuse(own[0], _("This format has at most %d rounds.") % MOST_ROUNDS)
            # A postponed game does not move its round.
            tournament.rounds.create(number=number, day=max(sorted(days), key=days.__getitem__))
            have.add(number)
            if tournament.last_round:
                tournament.planned_rounds = max(tournament.planned_rounds, number)
                tournament.save()

    def _seat(self, rows: Sequence[CompetitionRow], numbers: dict[int, int]) -> None:
        """Each game takes its players' board in its round, or a new one."""
        chart, by_game = chart_of(self.tournament), {row.game: row for row in rows}
        for old in chart.boards:
            row = by_game.get(old.game_id)
            if row and (old.round.number, _pair(old)) != (numbers[row.row], frozenset(row.players)):
                old.delete()
        seats = _seats(chart)
        for number, round_ in chart.rounds.items():
            own, new = [row for row in rows if numbers[row.row] == number], {}
            for row in own:
                white, black = (self.entries[pk] for pk in row.players)
                if board := self._make_room(seats, row, number):
                    Board.objects.filter(pk=board.pk).update(game=row.game, postponed=False)
                else:
                    board, new[white, black] = (
                        Board(round=round_, white=white, black=black),
                        row.game,
                    )
                board.game = self.games[row.game]
                seats.update({(number, pk): board for pk in row.players})
            if own:
                lifecycle.add_boards(round_, new, new.values())
                Game.objects.filter(pk__in=[row.game or 0 for row in own]).update(round=str(number))

    def _make_room(self, seats: Seats, row: CompetitionRow, number: int) -> Board | None:
        """Returns the row's own board. Any other that has no result gives way."""
        for player in row.players:
            if board := seats.get((number, player)):
                if board.counted_game and board.game_id != row.game:
                    self._refuse_twice(row, player, number)
                if _pair(board) == set(row.players):
                    return board
                board.delete()
                for side in _pair(board):
                    del seats[number, side]
        return None

    def _rounds_for_absences(self, rows: Sequence[CompetitionRow]) -> dict[int, int]:
        """Where the games need no round, a day has as many as anyone missed on it."""
        by_day = defaultdict(list)
        for round_ in self.tournament.rounds.all():
            by_day[round_.day].append(round_.number)
        last = max((number for day in by_day.values() for number in day), default=0)
        missed: defaultdict[object, list[int | None]] = defaultdict(list)
        numbers = {}
        for row in sorted(rows, key=lambda row: row.day or date.min):
            if row.day is None:
                _refuse(row, _("It has no date."))
            if row.round not in (theirs := missed[row.day, row.players]):
                theirs.append(row.round)
            if len(theirs) > len(by_day[row.day]):
                last += 1
                by_day[row.day].append(
                    self.tournament.rounds.create(number=last, day=row.day).number
                )
            numbers[row.row] = by_day[row.day][theirs.index(row.round)]
        return numbers

    def _set_absences(
        self, rows: Sequence[CompetitionRow], numbers: dict[int, int], choices: dict[int, str]
    ) -> None:
        chart = chart_of(self.tournament)
        seats = {} if chart.takes_any_game else _seats(chart)
        had = {(bye.entry_id, bye.round): (bye.outcome, bye.reason) for bye in chart.byes}
        changed = []
        for row in rows:
            entry, number, choice = self.entries[row.players[0]], numbers[row.row], choices[row.row]
            if (key := f"{entry.pk}:{number}") in self.absences:
                self._refuse_twice(row, entry.player_id, number)
            self.absences[key] = choice
            if self.said.get(key) == choice:
                continue
            self._make_room(seats, row, number)
            bye = new_bye(entry, number, choice)
            if had.get((entry.pk, number)) != (bye.outcome, bye.reason):
                changed.append(bye)
        Bye.objects.bulk_create(
            changed,
            update_conflicts=True,
            update_fields=["outcome", "reason"],
            unique_fields=["entry", "round"],
        )
        self.absences_set = len(changed)

    def _refuse_twice(self, row: CompetitionRow, player: int, number: int) -> NoReturn:
        facts = {"name": self.entries[player].player.name, "round": number}
        cause = _("%(name)s is in round %(round)d twice.") % facts
        advice = "" if row.round else _("If a day had two rounds, add a column headed Round.")
        _refuse(row, f"{cause} {advice}".strip())


def _round_numbers(chart: Format, rows: Sequence[CompetitionRow]) -> dict[int, int]:
    """By row. One that gives none goes by its board, or else by its date."""
    seated = {board.game_id: board.round.number for board in chart.boards if board.game_id}
    numbers = {
        row.row: number for row in rows if (number := row.round or seated.get(row.game or 0))
    }
    on_day = defaultdict(set)
    for row in rows:
        if row.round:
            on_day[row.day].add(row.round)
    for round_ in chart.rounds.values():
        on_day[round_.day].add(round_.number)
    is_numbered = any(row.round for row in rows)
    latest = max((round_.day for round_ in chart.rounds.values()), default=date.min)
    last = chart.rounds_paired
    for row in sorted(rows, key=lambda row: row.day or date.min):
        if row.row in numbers:
            continue
        if row.day is None:
            _refuse(row, _("It has no date."))
        if not on_day[row.day] and not is_numbered and row.day > latest:
            on_day[row.day] = {last := last + 1}
        if len(on_day[row.day]) != 1:
            cause = _("Its date, %s, does not tell its round. Give that in a column headed Round.")
            _refuse(row, cause % short_date(row.day))
        [numbers[row.row]] = on_day[row.day]
    return numbers


def _seats(chart: Format) -> Seats:
    return {(b.round.number, player): b for b in chart.boards if b.pk for player in _pair(b)}


def _in_order(game: Game) -> tuple[date, int, int]:
    return game.played_on, game.position, game.pk


def _pair(board: Board) -> frozenset[int]:
    return frozenset((board.white.player_id, board.black.player_id))


def _refuse(row: CompetitionRow, cause: str) -> NoReturn:
    raise ValidationError(_("Row %(row)d: %(cause)s") % {"row": row.row, "cause": cause})
