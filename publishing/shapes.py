"""How pools, players, games and histories look in JSON."""

from typing import Any

from django.urls import reverse

from games.changes import Change, GameLine
from games.history import HistoryLine
from games.leaderboard import Leaderboard, Place
from games.results import Result
from games.scoring import WHITE_SCORE
from players.models import Player
from players.viewer import Viewer
from pools.access import Request
from pools.models import Pool
from pools.sharing import public_address
from pools.systems.replay import LineKind
from publishing.downloads.tables import PLAIN_RESULTS
from tournaments.models import Tournament
from tournaments.table import StandingsTable, TableLine

Json = dict[str, Any]

_KINDS: dict[int, str] = {LineKind.ADJUSTMENT: "adjustment", LineKind.DECAY: "decay"}


class Shapes:
    def __init__(self, request: Request, pool: Pool) -> None:
        self._request = request
        self._pool = pool
        self._visitor = Viewer()

    def pool(self) -> Json:
        pool = self._pool
        return {
            "slug": pool.slug,
            "name": pool.name,
            "system": pool.system.key,
            "sides": {"white": pool.first_side, "black": pool.second_side},
            "url": self._address("leaderboard"),
        }

    def places(self, board: Leaderboard, places: list[Place]) -> list[Json]:
        changes = board.changes(places)
        return [self._place(place, changes[place.player.pk]) for place in places]

    def _place(self, place: Place, change: int | None) -> Json:
        state = place.state
        return {
            "player": self._player(place.player),
            "rank": place.rank,
            "rating": place.rating,
            "provisional": place.provisional,
            "deviation": place.deviation,
            "recent_change": change,
            "games": state.games,
            "wins": state.wins,
            "draws": state.draws,
            "losses": state.losses,
            "last_played": state.last_played,
        }

    def game(self, line: GameLine) -> Json:
        game = line.game
        changes = filter(None, (line.white, line.black))
        rated = any(change.kind != LineKind.UNRATED for change in changes)
        return {
            "id": game.pk,
            "url": self._address("game", game.pk),
            "date": game.played_on,
            "white": self._player(game.white) | _change(line.white),
            "black": self._player(game.black) | _change(line.black),
            "result": PLAIN_RESULTS[Result(game.result)],
            **({"score": game.score} if game.score else {}),
            "white_score": WHITE_SCORE.get(game.result),
            "rated": game.rated and game.was_played if self._pool.hide_ratings else rated,
            "event": game.event and game.event.name,
            "round": game.round or None,
        }

    def history_line(self, entry: HistoryLine) -> Json:
        game = None
        if entry.game_id and entry.opponent and entry.result:
            game = {
                "id": entry.game_id,
                "url": self._address("game", entry.game_id),
                "side": "white" if entry.is_white else "black",
                "opponent": self._player(entry.opponent) | {"before": entry.opponent_rating},
                "result": PLAIN_RESULTS[Result(entry.result)],
                "score": entry.score,
                "rated": entry.counted,
            }
        kind = _KINDS.get(entry.change.kind, "game")
        return {"date": entry.day, "kind": kind, **_change(entry.change), "game": game}

    def competition(self, tournament: Tournament, finished: bool) -> Json:
        return {
            "id": tournament.pk,
            "name": tournament.name,
            "group": tournament.group or None,
            "format": tournament.format.public_key(),
            "starts_on": tournament.starts_on,
            "finished": finished,
            "url": self._address("tournament", tournament.pk),
        }

    def table_line(self, table: StandingsTable, line: TableLine) -> Json:
        figures = {column.key: line.values[column.key] for column in table.columns}
        return {"place": line.place, "player": self._player(line.entry.player), **figures}

    def _player(self, player: Player) -> Json:
        name = self._visitor.name(player)
        return {"id": player.pk, "name": name, "url": self._address("player", player.pk)}

    def _address(self, name: str, *ids: int) -> str:
        return public_address(self._request, reverse(name, args=[self._pool.slug, *ids]))


def _change(change: Change | None) -> Json:
    if change is None:
        return dict.fromkeys(("before", "change", "after"))
    return {"before": change.before, "change": change.points, "after": change.after}
