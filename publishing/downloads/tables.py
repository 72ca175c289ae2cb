"""Ratings, games and the roster as rows. Headings are not translated: programs read them."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from typing import NamedTuple

from games.leaderboard import Place
from games.results import Result
from pools.models import Membership

from .contents import AdjustmentEntry, Contents, Entry

Cell = str | float | date | None

PLAIN_RESULTS = {
    Result.WHITE: "1-0",
    Result.DRAW: "1/2-1/2",
    Result.BLACK: "0-1",
    Result.WHITE_FORFEIT_WIN: "1-0 forfeit",
    Result.BLACK_FORFEIT_WIN: "0-1 forfeit",
    Result.DOUBLE_FORFEIT: "0-0 forfeit",
}
# With a hyphen, Excel takes 1-0 for January 2000.
SPREADSHEET_RESULTS = {
    result: text.replace("1/2", "½").replace("-", "–") for result, text in PLAIN_RESULTS.items()
}

GAME_HEADINGS = (
    *("date", "white", "black", "result", "rated", "event", "round", "adjustment", "reason"),
    *("white_id", "black_id", "white_fide_id", "black_fide_id"),
)


class Table(NamedTuple):
    headings: Sequence[str]
    rows: Iterable[Sequence[Cell]]


def yes_no(answer: bool) -> str:
    return "yes" if answer else "no"


def ratings_table(contents: Contents, as_of: date | None = None) -> Table:
    def row(place: Place) -> Sequence[Cell]:
        person, state = contents.person(place.player), place.state
        peak = None if state.peak is None else contents.pool.rulebook.first.shown(state.peak)
        return (
            *(person.name, place.rating, state.games, place.rank, yes_no(place.provisional)),
            *(state.wins, state.draws, state.losses, peak, place.deviation, state.last_played),
            *(person.id, person.fide_id),
        )

    headings = (
        *("name", "rating", "games", "rank", "provisional"),
        *("wins", "draws", "losses", "peak", "deviation", "last_played", "id", "fide_id"),
    )
    return Table(headings, map(row, contents.places(as_of)))


def roster_table(contents: Contents) -> Table:
    """What each member brought to the pool, in the columns that `import_players` reads."""

    def row(member: Membership) -> Sequence[Cell]:
        player = member.player
        person = contents.person(player)
        return (
            *(person.name, member.rating, member.games, member.peak, member.floor),
            *(member.deviation, member.volatility, person.id, person.fide_id),
            *((player.birth_year, yes_no(player.private)) if contents.confidential else ()),
        )

    headings = (
        *("name", "rating", "games", "peak", "floor", "deviation", "volatility", "id", "fide_id"),
        *(("birth_year", "private") if contents.confidential else ()),
    )
    return Table(headings, map(row, contents.members))


def games_table(contents: Contents, results: Mapping[Result, str]) -> Table:
    return Table(GAME_HEADINGS, (game_row(entry, results) for entry in contents.entries()))


def game_row(entry: Entry, results: Mapping[Result, str]) -> Sequence[Cell]:
    if isinstance(entry, AdjustmentEntry):
        player = entry.player
        return (
            *(entry.day, player.name, None, None, None, None, None, entry.points, entry.reason),
            *(player.id, None, player.fide_id, None),
        )
    white, black = entry.white, entry.black
    rated = yes_no(entry.rated and entry.result.played)
    return (
        *(entry.day, white.name, black.name, results[entry.result], rated, entry.event),
        *(entry.round, None, None, white.id, black.id, white.fide_id, black.fide_id),
    )
