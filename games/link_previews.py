"""What a chat shows for a link. It is made for others to see, so names are the visitor's."""

from collections.abc import Iterable

from django.utils.translation import gettext as _

from players.models import Player
from players.viewer import Viewer
from pools.dates import short_date
from pools.models import Pool
from pools.templatetags.figures import signed

from .changes import Change
from .leaderboard import Leaderboard, Place
from .models import Game
from .receipts import Receipt


def of_leaderboard(board: Leaderboard, places: Iterable[Place]) -> str:
    name = Viewer().name
    leaders = [place for place in places if place.rank and place.rank <= 3][:3]
    leaders = leaders if board.pool.shows_ratings_to(Viewer()) else []
    lines = (f"{place.rank}. {name(place.player)} {place.rating}" for place in leaders)
    return " · ".join(lines) or board.pool.description or _("The leaderboard")


def of_player(pool: Pool, place: Place) -> dict[str, str]:
    record = _("won %(wins)d, lost %(losses)d")
    if pool.draws or place.state.draws:
        record = _("won %(wins)d, drew %(draws)d, lost %(losses)d")
    facts = [
        _("Unrated") if place.rating is None else _("Rated %d") % place.rating,
        _("ranked %d") % place.rank if place.rank else "",
        record % place.state._asdict(),
    ]
    if not pool.shows_ratings_to(Viewer()):
        facts = facts[-1:]
    heading = f"{Viewer().name(place.player)} · {pool.name}"
    return {"heading": heading, "summary": " · ".join(filter(None, facts))}


def of_game(game: Game, receipt: Receipt | None) -> dict[str, str]:
    name = Viewer().name
    sides = receipt.sides if receipt and game.pool.shows_ratings_to(Viewer()) else ()
    changes = filter(None, (new_rating(side.player, side.change) for side in sides))
    return {
        "heading": f"{name(game.white)} {game.notation} {name(game.black)}",
        "summary": " · ".join([game.pool.name, short_date(game.played_on), *changes]),
    }


def new_rating(player: Player, change: Change | None) -> str:
    """Beside one game, a whole period's change must say so, or a winner may seem to lose points."""
    if change is None or not change.moved or change.after is None:
        return ""
    if change.points is None:
        note = _("first rating")
    else:
        note = (_("%s in period") if change.of_period else "%s") % signed(change.points)
    return f"{Viewer().name(player)} {change.after} ({note})"
