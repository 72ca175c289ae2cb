"""Players from other clubs: recognising one who returns, and making one a member."""

from players import names
from players.models import Player, PrivateNames
from pools.models import Pool

from . import ledger


def find_guest(
    pool: Pool, name: str, federation_id: str = "", seated: Player | None = None
) -> Player:
    """Someone new comes back unsaved. `seated` is whoever had this place on a card until now.

    Different ids keep namesakes apart, and one id joins two spellings that share a word.
    """
    key = names.name_key(name)
    others = pool.guests().exclude(pk=seated.pk if seated else 0)
    if seated and seated.name_key == key and federation_id in ("", seated.federation_id):
        return seated
    for guest in others.filter(federation_id=federation_id) if federation_id else ():
        if names.share_a_word(name, guest.name):
            return guest
    for guest in [*filter(None, [seated]), *others.filter(name_key=key)]:
        if guest.name_key == key and not (federation_id and guest.federation_id):
            return guest
    return Player(name=name, federation_id=federation_id, guest=True, private=True)


def show_name(guest: Player, shown: bool) -> None:
    """One who may be a private member, playing for the other side, stays hidden."""
    was_private, guest.private = guest.private, not shown
    if was_private and shown:
        PrivateNames().protect(guest)
    if guest.private != was_private:
        guest.save()


def latest_rating(pool: Pool, guest: Player) -> int | None:
    games = pool.games.not_void().filter(guest=guest).exclude(guest_rating=None)
    return games.values_list("guest_rating", flat=True).last()


def make_member(pool: Pool, guest: Player) -> None:
    """They start from their latest rating. Their games as a guest stay rated as they were."""
    with ledger.batch(pool):
        guest.guest = False
        guest.save()
        place = pool.memberships.get(player=guest)
        place.rating = latest_rating(pool, guest)
        place.save()
