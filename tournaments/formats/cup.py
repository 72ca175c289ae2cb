"""A knockout. Its bracket is replayed from the draw, and its boards are kept in step with that."""

import random
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from datetime import date
from functools import cached_property

from django import forms
from django.core.exceptions import ValidationError
from django.db.models import Max, QuerySet
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext, pgettext_lazy

from games import ledger
from games.models import Game
from players.models import Player
from players.viewer import Viewer
from pools.systems.words import say
from tournaments import lifecycle
from tournaments.arbiter.crosstable import Outcome
from tournaments.arbiter.cup import Bracket, Ending, Slot, Tie, TieGame, rounds_for, stage_of
from tournaments.arbiter.cup_draw import draw_to_fit
from tournaments.bracket_sheet import BracketSheet, round_title
from tournaments.entries import check_size
from tournaments.format import GLIMPSED, WHITE_AND_BLACK, Format, changing, chart_of
from tournaments.forms.pairing import PairingForm
from tournaments.forms.settings import RESULT_SETTINGS, choice
from tournaments.models import Board, Entry, Round, TieDecision, Tournament
from tournaments.table import StandingsTable, Text

# How many of a tie's replays are rated, by the setting.
RATED_REPLAYS = {"rated": float("inf"), "first": 1, "unrated": 0}


class DrawForm(PairingForm):
    intro = _("You can take the draw back until it has a result.")
    draw = forms.ChoiceField(
        label=_("The draw"),
        widget=forms.RadioSelect,
        initial="seeded",
        choices=[
            ("seeded", _("Seeded: the highest rated get any byes, and meet last")),
            ("lots", _("By lot: anyone can meet anyone")),
        ],
    )

    def save(self, proposal: object) -> None:
        make_draw(self.chart.tournament, by_lot=self.cleaned_data["draw"] == "lots")


class Cup(Format):
    """An entry's number is its place in the draw. A tie's boards share their round and number."""

    key = "cup"
    title = _("Cup")
    suits = _("A knockout, played when it suits: the winner of each tie goes on.")
    settings = {
        "plate": choice(_("A plate for first losers"), no=_("No"), yes=_("Yes")),
        "replays": choice(
            _("Replays are"),
            rated=_("Rated"),
            first=_("Rated the first time"),
            unrated=pgettext_lazy("a game", "Unrated"),
        ),
        "replay_games": choice(_("A replay is"), **{"1": _("One game"), "2": _("Two games")}),
        **RESULT_SETTINGS,
    }
    most_players = 128
    pairing_form = DrawForm
    any_order = follows_its_games = has_bracket = True
    paired_by_points = False
    folder = "cup"
    tabs = {"pairings": _("Bracket"), "standings": _("Standings"), "entries": _("Players")}
    help_section = "competitions#cup"
    pairing_title: Text = _("Make the draw")
    who_help = _(
        "A late entry takes the place of a bye. Unticking someone withdraws them, and gives "
        "their next opponent a walkover."
    )
    leaving_help = _("Their next opponent gets a walkover, and they leave the plate too.")

    # The bracket

    @property
    def depth(self) -> int:
        return _depth(self.rounds_paired)

    @cached_property
    def decisions(self) -> dict[Slot, TieDecision]:
        found = TieDecision.objects.filter(winner__in=self.by_id, loser__in=self.by_id)
        return {(each.round.number, each.number): each for each in found.select_related("round")}

    @cached_property
    def bracket(self) -> Bracket:
        games = defaultdict(list)
        played = [(game, board) for board in self.boards if (game := _own_game(board))]
        # As entered, not as dated: a tap dates a game today, whenever it was played.
        for game, board in sorted(played, key=lambda pair: pair[0].pk):
            white, black = (entry.number for entry in board.sides)
            outcomes = WHITE_AND_BLACK[game.result]
            games[_slot(board)].append(TieGame(white, black, outcomes, game.pk))
        decisions = {
            slot: (self.by_id[each.winner_id].number, self.by_id[each.loser_id].number)
            for slot, each in self.decisions.items()
        }
        return Bracket(
            self.depth,
            self.by_number.keys(),
            dict(games),
            decisions,
            withdrawn={entry.number for entry in self.entries if entry.withdrawn},
            has_plate=self.setting("plate") == "yes",
            games_in_a_replay=int(self.setting("replay_games")),
        )

    def boards_at(self, slot: Slot) -> list[Board]:
        """A tie's, with the open one last."""
        boards = (board for board in self.boards if _slot(board) == slot)
        return sorted(boards, key=lambda board: (board.is_open, board.game_id or 0))

    @property
    def has_rounds_to_pair(self) -> bool:
        return not self.rounds and not self.tournament.finished

    @property
    def current_round(self) -> Round | None:
        """The earliest with a game to play, or else the final."""
        return self.open_boards[0].round if self.open_boards else self.rounds.get(self.depth)

    def rates(self, board: Board) -> bool:
        earlier = sum(not other.is_open for other in self.boards_at(_slot(board)))
        return earlier <= RATED_REPLAYS[self.setting("replays")] * self.bracket.games_in_a_replay

    # Keeping the boards in step

    @classmethod
    def games_changed(cls, tournament: Tournament, since: date) -> None:
        boards = Board.objects.filter(round__tournament=tournament)
        loose = _loose_games(tournament).filter(played_on__gte=since)
        if boards.open_or_played(since).exists() or loose.exists():
            cls(tournament).follow_changes()

    def follow_changes(self) -> None:
        """Leaves one open board in each tie that can be played, and no other."""
        if not self.rounds:
            return
        if max(self.by_number, default=0) > 2**self.depth:
            raise ValidationError(_("The draw of “%s” has no bye left to fill.") % self.tournament)
        for board in self.boards:
            if board.counted_game and not _own_game(board):
                board.game = None
                board.save()
        loose = list(_loose_games(self.tournament))
        while found := next(filter(None, map(self._claim, loose)), None):
            self._seat(*found)
            loose.remove(found[0])
        self._refuse_unseating()
        for slot, decision in self.decisions.items():
            # A corrected game has decided the tie instead.
            if self.bracket.ties[slot].ending is not Ending.DECISION:
                decision.delete()
        self._open_the_right_boards()

    def adopt_games(self, games: Iterable[Game]) -> None:
        """Puts each of these saved games, in order, on the open tie of its two players."""
        games = list(games)
        with ledger.batch(self.pool):
            if not self.tournament.rounds.exists():
                make_draw(self.tournament, to_fit=games)
            with changing(self.tournament) as chart:
                assert isinstance(chart, Cup)
                seated = {board.game_id for board in chart.boards}
                for game in games:
                    if not game.voided and game.pk not in seated:
                        chart._adopt(game)
                chart.follow_changes()

    def entries_merging(self, entry: Entry, spare: Entry) -> None:
        """One person has one place in the draw: the one that they have played from."""

        def claim(each: Entry) -> tuple[bool, bool]:
            ties = self.bracket.ties_of(self.by_id[each.pk].number)
            return any(t.games or t.slot in self.decisions for t in ties), not each.withdrawn

        if claim(spare) > claim(entry):
            entry.number = spare.number
        TieDecision.objects.filter(winner=spare).update(winner=entry)
        TieDecision.objects.filter(loser=spare).update(loser=entry)

    def _tie_of(self, game: Game) -> Tie | None:
        sides = self.by_player.get(game.white_id), self.by_player.get(game.black_id)
        return self.bracket.tie_between([entry.number if entry else None for entry in sides])

    def _claim(self, game: Game) -> tuple[Game, Tie] | None:
        """One that names its round was there before, until it was voided or given to another."""
        tie = self._tie_of(game)
        belongs = tie and (game.round == str(tie.round) if game.round else tie.is_open)
        return (game, tie) if tie and belongs else None

    def _adopt(self, game: Game) -> None:
        tie = self._tie_of(game)
        if not {game.white_id, game.black_id} <= self.by_player.keys():
            why = _("%(game)s does not fit “%(cup)s”: one of them is not entered.")
        elif Board.objects.filter(game=game).exists():
            why = _("%(game)s does not fit “%(cup)s”: it counts in another competition.")
        elif tie is None:
            why = _("%(game)s does not fit “%(cup)s”: the draw has not brought them together.")
        elif not tie.is_open:
            why = _("%(game)s does not fit “%(cup)s”: their tie was decided already.")
        else:
            return self._seat(game, tie)
        raise ValidationError(why % {"game": game, "cup": self.tournament})

    def _seat(self, game: Game, tie: Tie) -> None:
        pair = [self.by_player[game.white_id], self.by_player[game.black_id]]
        waiting = (b for b in self.boards_at(tie.slot) if b.is_open and set(b.sides) == set(pair))
        if (board := next(waiting, None)) is None:
            self.boards.append(board := self._new_board(tie, *pair))
        lifecycle.move_games([game], self.tournament.own_event().pk)
        game.round = str(tie.round)
        Game.objects.filter(pk=game.pk).update(round=game.round)
        board.game = game
        board.save()
        del self.bracket

    def _refuse_unseating(self) -> None:
        for (round_number, number), unseated in self.bracket.stranded():
            raise ValidationError(
                _(
                    "That would unseat %(name)s, who has a result in “%(cup)s” (%(round)s, tie "
                    "%(number)d). Clear that result first."
                ),
                params={
                    # Anyone's change can be the one that is refused.
                    "name": Viewer().label(self.by_number[unseated[0]].player),
                    "cup": self.tournament,
                    "round": round_title(round_number, self.depth),
                    "number": number,
                },
            )

    def _open_the_right_boards(self) -> None:
        wanted = {slot: tie for slot, tie in self.bracket.ties.items() if tie.is_open}
        for board in sorted((each for each in self.boards if each.is_open), key=lambda b: b.pk):
            tie = wanted.get(_slot(board))
            if tie and {entry.number for entry in board.sides} == set(tie.seats):
                del wanted[tie.slot]
            else:
                board.delete()
        firsts = [tie.games[0] for tie in self.bracket.ties.values() if tie.was_played]
        whites = Counter(game.white for game in firsts)
        whites.subtract(game.black for game in firsts)

        def board_for(tie: Tie) -> Board:
            """A replay is turned round. Else White has had it less, or is the lower seed."""
            pair = sorted(tie.players, key=lambda number: (whites[number], -number))
            pair = [tie.games[-1].black, tie.games[-1].white] if tie.games else pair
            return self._new_board(tie, *(self.by_number[number] for number in pair))

        Board.objects.bulk_create(map(board_for, wanted.values()))

    def _new_board(self, tie: Tie, white: Entry, black: Entry) -> Board:
        return Board(round=self.rounds[tie.round], number=tie.number, white=white, black=black)

    # The table

    @cached_property
    def stages(self) -> dict[int, date]:
        """The rounds that have begun. The plate's go with them."""
        days = defaultdict(list)
        for board in self.boards:
            if game := board.counted_game:
                days[stage_of(board.round.number, self.depth)].append(game.played_on)
        drawn = {1: self.rounds[1].day} if self.rounds else {}
        return drawn | {stage: max(days[stage]) for stage in sorted(days)}

    def table(self, after: int | None = None) -> StandingsTable:
        table = replace(self.sheet, bracket=replace(self.bracket, until=after)).table()
        return table.ties_by_name() if self.pool.hide_ratings else table

    # Pages

    @cached_property
    def sheet(self) -> BracketSheet:
        by_lot = {slot for slot, decision in self.decisions.items() if decision.by_lot}
        return BracketSheet(self.bracket, self.by_number, self.points, by_lot)

    @classmethod
    def name_of(cls, round_: Round) -> Text:
        last = round_.tournament.rounds.aggregate(last=Max("number", default=0))["last"]
        return round_title(round_.number, _depth(last))

    def board_title(self, board: Board) -> Text:
        title = round_title(board.round.number, self.depth)
        is_replay = self.boards_at(_slot(board))[:1] != [board]
        if is_replay and board.is_open and not self.rates(board):
            return _("%s, unrated replay") % title
        return _("%s, replay") % title if is_replay else title

    def title_after(self, stage: int | None) -> Text:
        if stage:
            return _("Standings after: %s") % round_title(stage, self.depth)
        return self.table_title

    @property
    def headline(self) -> Text:
        if not self.open_boards:
            return self.table_title if self.rounds else _("Not drawn yet")
        rounds = Counter(board.round.number for board in self.open_boards)
        first = min(rounds)
        text = ngettext(
            "%(round)s: %(count)d tie to play", "%(round)s: %(count)d ties to play", rounds[first]
        )
        return text % {"round": round_title(first, self.depth), "count": rounds[first]}

    def glimpse(self, name: Callable[[Player], str]) -> list[tuple[object, str, Text]]:
        ties = ((board.white.player, board.black.player) for board in self.open_boards[:GLIMPSED])
        return [("", " – ".join(map(name, players)), "") for players in ties]

    @property
    def front_page(self) -> str:
        return "pairings" if self.rounds else "entries"

    def resting_in(self, number: int) -> dict[Entry, str]:
        ties = (tie for tie in self.bracket.ties.values() if tie.round == number)
        lucky = (tie.winner for tie in ties if tie.ending is Ending.BYE)
        return {self.by_number[player]: self.rest for player in lucky if player}

    def in_brief(self, name: Callable[[Player], str]) -> list[list[str]]:
        winners = [
            f"{part.winner_title}: {name(part.winner.player)}"
            for part in self.sheet.parts
            if part.winner
        ]
        to_play = [
            f"{self.board_title(board)}: {name(board.white.player)} – {name(board.black.player)}"
            for board in self.open_boards
        ]
        return [each for each in (winners, to_play and [str(_("To play")), *to_play]) if each]


def make_draw(tournament: Tournament, by_lot: bool = False, to_fit: Sequence[Game] = ()) -> None:
    with changing(tournament) as chart:
        lifecycle.expect_next_round(chart, 1)
        # Those who withdrew from a draw that was then taken back.
        tournament.entries.filter(withdrawn=True).delete()
        chart = chart_of(chart.tournament)
        check_size(chart, len(chart.entries))
        if len(chart.entries) < 2:
            raise ValidationError(_("It takes at least two players to pair a round."))
        seeds = draw_to_fit(len(chart.entries), _winners_and_losers(chart, to_fit))
        chart.entries = [chart.by_number[seed] for seed in seeds]
        if by_lot:
            random.shuffle(chart.entries)
        for number, entry in enumerate(chart.entries, 1):
            entry.number = number
        # The plate's too, so that one can be added later.
        for number in range(1, 2 * rounds_for(len(chart.entries))):
            lifecycle.add_round(chart, number, chart.tournament.starts_on)
        chart_of(chart.tournament).follow_changes()
        how = say("drawn by seeding") if seeds == sorted(seeds) else say("drawn to fit its games")
        chart.log(say("drawn by lot") if by_lot else how)


def _winners_and_losers(chart: Format, games: Iterable[Game]) -> list[tuple[int, int]]:
    """By starting numbers. A tie that is still level comes either way round."""
    leads: defaultdict[tuple[int, int], int] = defaultdict(int)
    for game in games:
        if {game.white_id, game.black_id} <= chart.by_player.keys():
            white, black = (chart.by_player[pk].number for pk in (game.white_id, game.black_id))
            won = [
                each in (Outcome.WIN, Outcome.FORFEIT_WIN) for each in WHITE_AND_BLACK[game.result]
            ]
            lead = won[0] - won[1]
            leads[min(white, black), max(white, black)] += lead if white < black else -lead
    return [(a, b) if lead >= 0 else (b, a) for (a, b), lead in leads.items()]


def decide(tournament: Tournament, slot: Slot, winner: Entry | None, by_lot: bool = True) -> None:
    """Names the winner of a tie that its games have not decided. None takes that back."""
    with changing(tournament) as chart:
        assert isinstance(chart, Cup)
        tie = chart.bracket.ties.get(slot)
        pair = [chart.by_number[number] for number in tie.players] if tie else []
        if not tie or not tie.takes_a_decision or winner not in (None, *pair):
            raise ValidationError(_("That tie has changed since you opened it. Nothing was saved."))
        place = {"round": chart.rounds[tie.round], "number": tie.number}
        TieDecision.objects.filter(**place).delete()
        if winner:
            pair.remove(winner)
            TieDecision.objects.create(**place, winner=winner, loser=pair[0], by_lot=by_lot)
        chart_of(chart.tournament).follow_changes()
        which = {"round": tie.round, "tie": tie.number}
        decided = say("round {round}, tie {tie} decided", **which)
        chart.log(decided if winner else say("round {round}, tie {tie} reopened", **which))


def _depth(rounds: int) -> int:
    """The plate has one round fewer than the cup."""
    return (rounds + 1) // 2


def _slot(board: Board) -> Slot:
    return board.round.number, board.number


def _own_game(board: Board) -> Game | None:
    """A game that is corrected to other players is no longer that tie's."""
    game, paired = board.counted_game, {board.white.player_id, board.black.player_id}
    return game if game and {game.white_id, game.black_id} == paired else None


def _loose_games(tournament: Tournament) -> QuerySet[Game]:
    games = tournament.pool.games.not_void()
    return games.filter(event=tournament.event_id or 0, board=None)
