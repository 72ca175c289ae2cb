"""Ratings, games and the roster as rows. Headings are not translated: programs read them."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from typing import NamedTuple

from games.leaderboard import Place
from games.results import Result
from pools.models import Membership

from .contents import Contents, ExportedAdjustment, ExportedItem, ExportedPlayer

CellValue = str | float | date | None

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


class DataTable(NamedTuple):
    headings: Sequence[str]
    rows: Iterable[Sequence[CellValue]]


def yes_no(answer: bool) -> str:
    return "yes" if answer else "no"


def ratings_table(contents: Contents, as_of: date | None = None) -> DataTable:
    def row(place: Place) -> Sequence[CellValue]:
        person, state = contents.person(place.player), place.state
        peak = None if state.peak is None else contents.pool.rulebook.first.shown(state.peak)
        return (
            *(person.name, place.rating, state.games, place.rank, yes_no(place.provisional)),
            *(state.wins, state.draws, state.losses, peak, place.deviation, state.last_played),
            *(person.id, person.fide_id, person.federation_id),
        )

    headings = (
        *("name", "rating", "games", "rank", "provisional"),
        *("wins", "draws", "losses", "peak", "deviation", "last_played", "id", "fide_id"),
        "federation_id",
    )
    return DataTable(headings, map(row, contents.places(as_of)))


def roster_table(contents: Contents) -> DataTable:
    """What each member brought to the pool, in the columns that `import_players` reads."""

    def row(member: Membership) -> Sequence[CellValue]:
        player = member.player
        person = contents.person(player)
        return (
            *(person.name, member.rating, member.games, member.peak, member.floor),
            *(member.deviation, member.volatility, person.id, person.fide_id),
            *((player.birth_year, yes_no(player.private)) if contents.confidential else ()),
            person.federation_id,
        )

    headings = (
        *("name", "rating", "games", "peak", "floor", "deviation", "volatility", "id", "fide_id"),
        *(("birth_year", "private") if contents.confidential else ()),
        "federation_id",
    )
    return DataTable(headings, map(row, contents.members))


def games_table(contents: Contents, results: Mapping[Result, str]) -> DataTable:
    headings = game_headings(contents)
    return DataTable(headings, (game_row(item, results, headings) for item in contents.items()))


def game_headings(contents: Contents) -> Sequence[str]:
    ratings = ("white_rating", "black_rating") if contents.has_guests else ()
    return GAME_HEADINGS + ratings + (("score",) if contents.has_scores else ())


def game_row(
    item: ExportedItem, results: Mapping[Result, str], headings: Sequence[str]
) -> Sequence[CellValue]:
    cells: dict[str, CellValue]
    if isinstance(item, ExportedAdjustment):
        cells = {"adjustment": item.points, "reason": item.reason, **_side("white", item.player)}
    else:
        cells = {
            "result": results[item.result],
            "score": item.score if results is PLAIN_RESULTS else item.score.replace("-", "–"),
            "rated": yes_no(item.rated and item.result.played),
            "event": item.event,
            "round": item.round,
            **_side("white", item.white),
            **_side("black", item.black),
        }
    cells["date"] = item.day
    return [*map(cells.get, headings)]


def _side(side: str, player: ExportedPlayer) -> dict[str, CellValue]:
    return {
        side: player.name,
        f"{side}_id": player.club_id,
        f"{side}_fide_id": player.fide_id,
        f"{side}_rating": player.rating,
    }
