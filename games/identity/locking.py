from collections.abc import Iterator
from contextlib import contextmanager

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from games import changelog, ledger
from players.models import Player


@contextmanager
def holding(*players: Player) -> Iterator[list[Player]]:
    """One unlogged batch. Gives the players as they are once it has the lock."""
    ids = [player.pk for player in players]
    with ledger.batch(), changelog.muted():
        held = Player.objects.in_bulk(ids)
        if len(held) < len(ids):
            raise ValidationError(_("Someone has just merged or removed this player."))
        yield [held[pk] for pk in ids]
