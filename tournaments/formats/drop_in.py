"""What the formats share in which different people come each week."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from datetime import date
from functools import cached_property
from typing import NamedTuple

from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _

from games import bulk
from games.models import Game
from games.scores import margin
from players.models import Player
from pools.dates import short_date
from pools.languages import lowered
from tournaments import entries
from tournaments.arbiter.crosstable import Colour, Outcome, OwnResult, Pair
from tournaments.arbiter.matching import cheapest_pairs, claim_to_white
from tournaments.format import WHITE_AND_BLACK, Format
from tournaments.models import SIDE_GAME, Entry, Tournament
from tournaments.table import Text

# In a pairing, each is as bad as a gap of so many places, squared.
MET_LAST_TIME, ANOTHER_BYE, UNWANTED = 8**2, 10**6, 10**5


class Meeting(NamedTuple):
    """A game, or a board that waits for one, by starting numbers."""

    round: int
    white: int
    black: int
    result: str = ""
    game: int | None = None
    score: str = ""


class DropIn(Format):
    open_ended = seeds_on_entry = takes_all_comers = follows_its_games = True
    paired_by_points = False
    most_players = 300
    folder = "drop_in"
    tabs = {"standings": _("Standings"), "pairings": _("Pairings"), "entries": _("Players")}
    leaver_word = _("has left")
    who_help = _("People can join at any time. Someone who leaves keeps their results.")

    @classmethod
    def games_of(cls, tournament: Tournament) -> QuerySet[Game]:
        games = tournament.pool.games.not_void()
        if cls.takes_any_game:
            return games.filter(event=tournament.event_id or 0).exclude(round=SIDE_GAME)
        return games.filter(board__round__tournament=tournament)

    @classmethod
    def games_changed(cls, tournament: Tournament, since: date) -> None:
        """Whoever plays in it has joined it."""
        entered = tournament.entries.values("player")
        games = cls.games_of(tournament).filter(played_on__gte=since)
        sides = games.exclude(white__in=entered, black__in=entered).values_list("white", "black")
        for pair in sides:
            entries.enter(tournament, Player.objects.filter(pk__in=pair).exclude(pk__in=entered))

    # The table

    @cached_property
    def stages(self) -> dict[int, date]:
        """Where any game counts, each day of play is a round."""
        if not self.takes_any_game:
            return super().stages
        days = {row[0] for row in self._games} | {each.day for each in self.rounds.values()}
        return dict(enumerate(sorted(days), 1))

    @cached_property
    def meetings(self) -> list[Meeting]:
        """In the order of play."""
        numbers = {entry.player_id: entry.number for entry in self.entries}
        played = [
            Meeting(self._stage(number, day), numbers[white], numbers[black], *rest)
            for day, number, white, black, *rest in self._games
            if white in numbers and black in numbers
        ]
        return sorted(played, key=lambda meeting: meeting.round)

    def results_until(self, after: int | None) -> dict[int, list[OwnResult]]:
        """By starting number, in order."""
        own: dict[int, list[OwnResult]] = {entry.number: [] for entry in self.entries}
        for stage, white, black, result, game, score in self.meetings:
            lead = margin(score, result) if self.pool.scores else 0
            whites, blacks = WHITE_AND_BLACK[result]
            own[white].append(OwnResult(stage, whites, black, "", game, lead))
            own[black].append(OwnResult(stage, blacks, white, "", game, 0 - lead))
        for bye in self.byes:
            if round_ := self.rounds.get(bye.round):
                stage, results = self._stage(bye.round, round_.day), own[bye.entry.number]
                # A correction may have given them a game in that round.
                if self.takes_any_game or all(each.round != stage for each in results):
                    results.append(OwnResult(stage, Outcome(bye.outcome), None, bye.reason))
        last = after or len(self.stages)
        return {
            number: sorted((each for each in results if each.round <= last), key=lambda r: r.round)
            for number, results in own.items()
        }

    def entered_by(self, after: int | None, results: dict[int, list[OwnResult]]) -> list[Entry]:
        return [e for e in self.entries if not after or e.first_round <= after or results[e.number]]

    @property
    def has_a_table(self) -> bool:
        return bool(self.entries)

    @property
    def has_results(self) -> bool:
        return bool(self.meetings)

    # Pairing

    def late_number(self, entries: Sequence[Entry], rating: int | None) -> int:
        """By rating until play begins."""
        last = super().late_number(entries, rating)
        below = (entry.number for entry in entries if (entry.rating or 0) < (rating or 0))
        return last if self.stages else next(below, last)

    @cached_property
    def past_pairs(self) -> dict[frozenset[int], list[Meeting]]:
        """Each pair's games, and boards still to play, the latest last."""
        pairs = defaultdict(list)
        for meeting in self._sat_down:
            pairs[frozenset((meeting.white, meeting.black))].append(meeting)
        return pairs

    @property
    def byes_had(self) -> Counter[int]:
        return Counter(bye.entry.number for bye in self.byes if bye.outcome == self.rest)

    def rounds_ago(self, one: int, other: int) -> float:
        met = self.past_pairs.get(frozenset((one, other)))
        return len(self.stages) + 1 - met[-1].round if met else float("inf")

    def pair_neighbours(
        self, order: Sequence[int], unwanted: Callable[[int, int], bool]
    ) -> list[Pair]:
        """The closest in this order who have not just met. The bye goes round, from the bottom."""
        place, byes = {number: at for at, number in enumerate(order)}, self.byes_had

        def cost(a: int, b: int) -> int:
            stale = int(MET_LAST_TIME / self.rounds_ago(a, b))
            return (place[a] - place[b]) ** 2 + stale + UNWANTED * unwanted(a, b)

        to_rest = {
            number: ANOTHER_BYE * byes[number] + len(order) - place[number] for number in order
        }
        pairs, resting = cheapest_pairs(order, cost, to_rest)
        by_place = sorted(sorted(place[number] for number in pair) for pair in pairs)
        boards: list[Pair] = [(order[higher], order[lower]) for higher, lower in by_place]
        return self.with_colours(boards + ([] if resting is None else [(resting, None)]))

    def with_colours(self, pairs: Iterable[Pair]) -> list[Pair]:
        """Given the higher player first. A rematch is turned round; else White goes by turns."""
        colours = defaultdict(list)
        for meeting in self._sat_down:
            colours[meeting.white].append(Colour.WHITE)
            colours[meeting.black].append(Colour.BLACK)

        def seated(higher: int, lower: int | None) -> Pair:
            if lower is None:
                return higher, None
            if met := self.past_pairs.get(frozenset((higher, lower))):
                return met[-1].black, met[-1].white
            is_due = claim_to_white(colours[higher])[:2] > claim_to_white(colours[lower])[:2]
            return (higher, lower) if is_due else (lower, higher)

        return [seated(*pair) for pair in pairs]

    # Pages

    @property
    def front_page(self) -> str:
        if not self.entries:
            return "entries"
        is_on = any(board.round == self.current_round for board in self.open_boards)
        return "pairings" if is_on and not self.is_finished else "standings"

    @property
    def table_title(self) -> Text:
        return (
            _("Standings") if self.takes_any_game and not self.is_finished else super().table_title
        )

    def title_after(self, stage: int | None) -> Text:
        if stage and self.takes_any_game:
            return _("Standings after %s") % short_date(self.stages[stage])
        return super().title_after(stage)

    def resting_in(self, number: int) -> dict[Entry, str]:
        return {bye.entry: bye.reason or bye.outcome for bye in self.byes_in(number)}

    def rest_in_words(self, outcome: str) -> Text:
        return lowered(self.reasons.get(outcome, "")) or super().rest_in_words(outcome)

    @cached_property
    def _games(self) -> list[bulk.Row]:
        columns = "played_on", "board__round__number", "white", "black", "result", "pk", "score"
        return list(bulk.select(self.games_of(self.tournament), *columns))

    @cached_property
    def _sat_down(self) -> list[Meeting]:
        to_play = (
            Meeting(self._stage(b.round.number, b.round.day), b.white.number, b.black.number)
            for b in self.open_boards
        )
        played = (each for each in self.meetings if WHITE_AND_BLACK[each.result][0].is_played)
        return sorted([*played, *to_play], key=lambda meeting: meeting.round)

    @cached_property
    def _stage_of_day(self) -> dict[date, int]:
        return {day: stage for stage, day in self.stages.items()}

    def _stage(self, round_number: int, day: date) -> int:
        return self._stage_of_day[day] if self.takes_any_game else round_number
