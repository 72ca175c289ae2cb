"""One of the club's teams for a season: its matches against other clubs, and its players."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.scoring import NOTATION
from players.models import Player
from pools.dates import short_date
from pools.systems.base import round_half_away
from pools.templatetags.figures import score
from tournaments import matches
from tournaments.arbiter.crosstable import Outcome, Points, total
from tournaments.format import GLIMPSED, WHITE_AND_BLACK, Format
from tournaments.forms.settings import RESULT_SETTINGS, PointsField, choice, count
from tournaments.models import Entry, Match, MatchBoard, Tournament
from tournaments.table import StandingsTable, TableLine, Term, Text, placed
from tournaments.words import DEFAULTS, GAMES, OUTCOMES, PERCENT, POINTS

MOST_BOARDS = 30
EARNED = POINTS._replace(meaning=_("Every board that they had for the team, defaults included."))
WHOLE_PERCENT = PERCENT._replace(decimals=0)
VERDICTS = {"win": _("Won"), "draw": _("Drawn"), "loss": _("Lost")}


@dataclass(frozen=True)
class Card:
    """A match with its boards, added up."""

    match: Match
    boards: list[MatchBoard]
    points: Points

    @property
    def has_results(self) -> bool:
        return any(board.result for board in self.boards)

    @property
    def scores(self) -> tuple[float, float]:
        """Ours, then theirs."""
        outcomes = [WHITE_AND_BLACK[board.result] for board in self.boards]
        ours, theirs = (total(self.points.of(pair[side]) for pair in outcomes) for side in (0, 1))
        return ours, theirs

    @property
    def score(self) -> str:
        return "–".join(map(score, self.scores))

    @property
    def verdict(self) -> str:
        """One of VERDICTS, once every board has a result."""
        if not (self.boards and all(board.result for board in self.boards)):
            return ""
        ours, theirs = self.scores
        return "win" if ours > theirs else "loss" if ours < theirs else "draw"

    @property
    def verdict_in_words(self) -> Text:
        return VERDICTS.get(self.verdict) or (_("So far") if self.has_results else _("To play"))

    def rows(self) -> Iterator[dict[str, Any]]:
        today, day = timezone.localdate(), self.match.day
        for board in self.boards:
            # On the night, a second tap mends a slip. Later it takes a correction.
            is_fresh = not board.result or (day == today and board.result not in DEFAULTS)
            yield {
                "board": board,
                "notation": NOTATION.get(board.result, ""),
                "outcome": OUTCOMES[WHITE_AND_BLACK[board.result][0]]
                if board.result not in DEFAULTS
                else NOTATION[board.result],
                "default": DEFAULTS.get(board.result),
                "takes_a_tap": bool(board.player and board.guest) and is_fresh and day <= today,
            }


class Team(Format):
    key = "team"
    help_section = "competitions#team-matches"
    title = _("Team")
    suits = _("One of your teams plays other clubs, over numbered boards.")
    settings = {
        "boards": count(_("Boards"), MOST_BOARDS, 6),
        "rated": choice(_("New matches are"), no=_("Not rated"), yes=_("Rated")),
        **RESULT_SETTINGS,
        "match_win": PointsField(_("For a match won"), 2),
        "match_draw": PointsField(_("For a match drawn"), 1),
        "match_loss": PointsField(_("For a match lost"), 0),
    }
    open_ended = seeds_on_entry = follows_its_games = True
    on_club_night = has_groups = is_played_in_the_room = False
    imports_results = False
    folder = "team"
    tabs = {"pairings": _("Matches"), "standings": _("Records")}
    organizers_tabs = {"choose_players": _("Squad")}
    front_page = "pairings"
    table_title = _("Each player's record")
    leaver_word = ""
    who_question = _("Who is in the squad?")
    who_count = _("in the squad")
    who_help = _("Anyone who is given a board joins it. Someone who leaves keeps their record.")

    @classmethod
    def games_changed(cls, tournament: Tournament, since: date) -> None:
        matches.follow_games(tournament, since)

    @cached_property
    def cards(self) -> list[Card]:
        """In order of date."""
        boards = defaultdict(list)
        for board in matches.boards_of(self.tournament):
            if not board.is_blank:
                boards[board.match_id].append(board)
        return [Card(each, boards[each.pk], self.points) for each in self.tournament.matches.all()]

    @cached_property
    def record(self) -> dict[str, float]:
        """How many matches have each verdict, and the match points for them."""
        had = Counter(card.verdict for card in self.cards)
        points = total(had[verdict] * self.setting(f"match_{verdict}") for verdict in VERDICTS)
        return {verdict: had[verdict] for verdict in VERDICTS} | {"points": points}

    @property
    def season(self) -> list[tuple[Card, float | None]]:
        """With the match points of each that is over."""
        return [(c, self.setting(f"match_{c.verdict}") if c.verdict else None) for c in self.cards]

    @property
    def stages(self) -> dict[int, date]:
        return {number: card.match.day for number, card in enumerate(self._played, 1)}

    @property
    def has_a_table(self) -> bool:
        return self.has_results

    @property
    def has_results(self) -> bool:
        return bool(self._played)

    @property
    def headline(self) -> Text:
        if any(card.verdict for card in self.cards):
            return _("Won %(win)d, drawn %(draw)d, lost %(loss)d") % self.record
        return (
            _("First match on %s") % short_date(self.cards[0].match.day)
            if self.cards
            else _("No matches yet")
        )

    def glimpse(self, name: Callable[[Player], str]) -> list[tuple[object, str, Text]]:
        """The next match, and the latest."""
        cards = self.cards[: len(self._played) + 1][-GLIMPSED:]
        return [
            ("", str(card.match), card.score if card.has_results else _("To play"))
            for card in reversed(cards)
        ]

    def game_headings(self) -> dict[int, str]:
        return {
            board.game_id: f"{card.match} · {card.verdict_in_words} {card.score}"
            for card in self.cards
            for board in card.boards
            if board.game_id
        }

    def winners_on(self, day: date) -> list[TableLine]:
        """Its players are not rivals."""
        return []

    def title_after(self, stage: int | None) -> Text:
        if not stage:
            return self.table_title
        match = self._played[stage - 1].match
        return _("After %(club)s, %(day)s") % {"club": match.opponent, "day": short_date(match.day)}

    def table(self, after: int | None = None) -> StandingsTable:
        points, had = self.points, defaultdict(list)
        for card in self._played[:after]:
            for board in card.boards:
                if board.result:
                    had[board.player_id].append(board)

        def outcome(board: MatchBoard) -> Outcome:
            return WHITE_AND_BLACK[board.result][0]

        def played(entry: Entry) -> list[float]:
            return [points.of(o) for o in map(outcome, had[entry.player_id]) if o.is_played]

        def line(entry: Entry) -> TableLine:
            own, games = had[entry.player_id], played(entry)
            values = {
                "points": total(points.of(outcome(board)) for board in own),
                "games": len(games),
                "percent": round_half_away(100 * total(games) / (len(games) * points.win))
                if games
                else None,
            }
            return TableLine(entry, values, note="" if own else _("No games yet"))

        def terms(entry: Entry, key: str) -> Iterator[Term]:
            if key == "points":
                for board in had[entry.player_id]:
                    yield _term(board, outcome(board), points)
            elif games := played(entry):
                sum_ = f"100 × {total(games):g} ÷ ({len(games)} × {points.win:g})"
                yield Term("", sum_, WHOLE_PERCENT.shown(line(entry).values["percent"]))

        listed = (e for e in self.entries if had[e.player_id] or not (after or e.withdrawn))
        lines = placed(map(line, listed), lambda line: None if line.note else line.points)
        return StandingsTable([EARNED, GAMES, WHOLE_PERCENT], lines, terms, _("Ranked by points."))

    @cached_property
    def _played(self) -> list[Card]:
        return [card for card in self.cards if card.has_results]


def _term(board: MatchBoard, outcome: Outcome, points: Points) -> Term:
    return Term(
        when=short_date(board.match.day),
        what=DEFAULTS.get(board.result) or OUTCOMES[outcome],
        value=f"{points.of(outcome):g}",
        opponent=Entry(player=board.guest) if board.guest else None,
        why=_("%(club)s, board %(board)d") % {"club": board.match.opponent, "board": board.number},
        game=board.game_id if board.counted_game else None,
    )
