"""A game in one plain sentence."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from players.viewer import Viewer

from .models import Game
from .receipts import Receipt
from .results import Result


def sentence(game: Game, viewer: Viewer, receipt: Receipt | None) -> str:
    """It tells of points only given a receipt, and only if they are for this game alone."""
    sides = [game.white, game.black]
    points = [0, 0]
    if receipt and len(receipt.period) == 1:
        points = [(side.change and side.change.points) or 0 for side in receipt.sides]
    is_draw = game.result == Result.DRAW
    black_won = game.result in (Result.BLACK, Result.BLACK_FORFEIT_WIN)
    if black_won or (is_draw and points[1] > 0):
        sides, points = sides[::-1], points[::-1]
    one, other = map(viewer.label, sides)
    words = _wording(game, gained=points[0])
    return words % {"one": one, "other": other, "gained": points[0]}


def _wording(game: Game, gained: int) -> str:
    if game.voided:
        return _("The game between %(one)s and %(other)s is void.")
    if game.result == Result.DOUBLE_FORFEIT:
        return _("%(one)s and %(other)s both forfeited.")
    if not game.was_played:
        return _("%(one)s won by forfeit against %(other)s.")
    is_draw = game.result == Result.DRAW
    if gained <= 0:
        return _("%(one)s drew with %(other)s.") if is_draw else _("%(one)s beat %(other)s.")
    if is_draw:
        return ngettext(
            "%(one)s drew with %(other)s and gained %(gained)d rating point.",
            "%(one)s drew with %(other)s and gained %(gained)d rating points.",
            gained,
        )
    return ngettext(
        "%(one)s beat %(other)s and gained %(gained)d rating point.",
        "%(one)s beat %(other)s and gained %(gained)d rating points.",
        gained,
    )
