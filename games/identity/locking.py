from collections.abc import Iterator
from contextlib import contextmanager

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from games import changelog, ledger
from players.models import Player
from pools.models import Pool


@contextmanager
def holding(*players: Player) -> Iterator[list[Player]]:
    """One unlogged batch over all their pools. Gives the players as they are once it has them."""
    pools = Pool.objects.filter(memberships__player__in=players).distinct()
    ids = [player.pk for player in players]
    with ledger.batch(*pools), changelog.muted():
        # Their rows too, or a first game in some other pool could slip in unseen.
        held = Player.objects.select_for_update().order_by("pk").in_bulk(ids)
        if len(held) < len(ids):
            raise ValidationError(_("Someone has just merged or removed this player."))
        yield [held[pk] for pk in ids]
