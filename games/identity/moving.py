"""Giving some of a player's games to the namesake who really played them."""

from collections.abc import Collection

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from games import ledger, news
from games.models import Game, Reason
from players.models import Player
from pools.dates import short_date
from pools.models import Pool
from pools.roster import enrol

from . import rows


def move_games(pool: Pool, ids: Collection[int], source: Player, target: Player) -> None:
    """`target` may be unsaved. Each game is logged as the correction that it is."""
    with ledger.batch(pool):
        games = [game for some in rows.among(Game, ids) for game in some.filter(pool=pool)]
        games = [game for game in games if source.pk in (game.white_id, game.black_id)]
        if len(games) < len(ids):
            raise ValidationError(_("Someone has just changed one of these games. Choose again."))
        for game in games:
            if target.pk in (game.white_id, game.black_id):
                raise ValidationError(
                    _("They played each other on %(day)s, so that game cannot be moved."),
                    params={"day": short_date(game.played_on)},
                )
        enrol(pool, target)
        news.moving_games.send(Game, pool=pool, games=ids, source=source, target=target)
        for game in games:
            setattr(game, "white" if game.white_id == source.pk else "black", target)
            game.change_reason = Reason.NAMESAKE
            game.save()
