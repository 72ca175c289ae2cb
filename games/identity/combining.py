"""What one player is, made from two records. Each function says what it had to decide."""

from collections.abc import Iterator
from datetime import date

from django.db.models import Min
from django.utils.translation import gettext as _

from players import names
from players.models import Player
from pools.models import OPENING_VALUES, Membership


def combine_people(kept: Player, merged: Player) -> list[str]:
    """Changes `kept`, and leaves the saving to the caller."""
    # A guest is private unasked, which is no reason to hide the member whom they turn out to be.
    merged.private &= kept.guest or not merged.guest
    said = [*_privacy(kept, merged)]
    if kept.fide_id and merged.fide_id and kept.fide_id != merged.fide_id:
        said.append(
            _("Their FIDE ids differ, so they may be two people. %(kept)d is kept, not %(other)d.")
            % {"kept": kept.fide_id, "other": merged.fide_id}
        )
    if names.ids_differ(kept.federation_id, merged.federation_id):
        said.append(
            _(
                "Their federation ids differ, so they may be two people. "
                "%(kept)s is kept, not %(other)s."
            )
            % {"kept": kept.federation_id, "other": merged.federation_id}
        )
    if kept.user and merged.user:
        said.append(
            _("Both have an account. %(kept)s stays tied to the player, and %(other)s is untied.")
            % {"kept": kept.user.username, "other": merged.user.username}
        )
    elif merged.user:
        said.append(_("The account %s is tied to the kept player.") % merged.user.username)
    kept.fide_id = kept.fide_id or merged.fide_id
    kept.federation_id = kept.federation_id or merged.federation_id
    kept.user_id = kept.user_id or merged.user_id
    kept.note = kept.note or merged.note
    return said


def combine_places(kept: Player, merged: Player) -> list[str]:
    """In each pool that both are in, one place is left."""
    said = []
    for spare in merged.memberships.filter(pool__memberships__player=kept):
        place = kept.memberships.get(pool=spare.pool_id)
        # An opening rating is the one before a first game, so the earlier starter's is the one.
        used, unused = sorted([place, spare], key=lambda it: (it.rating is None, _first_day(it)))
        if used.rating is None:
            used = max(place, spare, key=lambda it: it.games)
        elif used.rating != unused.rating:
            said.append(_opening_chosen(used, unused))
        for field in OPENING_VALUES:
            setattr(place, field, getattr(used, field))
        place.archived &= spare.archived
        place.save()
        spare.delete()
    return said


def _privacy(kept: Player, merged: Player) -> Iterator[str]:
    one_was_public = not (kept.is_private and merged.is_private)
    withheld = any(_is_junior(player) and not player.consent for player in (kept, merged))
    years = [player.birth_year for player in (kept, merged) if player.birth_year]
    if years:
        kept.birth_year = max(years) if _is_junior(merged) else years[0]
    if len(set(years)) > 1:
        yield _("Their birth years differ. %d is kept.") % kept.birth_year
    kept.consent = (kept.consent or merged.consent) and not withheld
    kept.private |= merged.private
    if kept.is_private and one_was_public:
        yield _("One of them is private, so the merged player is private.")


def _is_junior(player: Player) -> bool:
    return Player(birth_year=player.birth_year).is_private


def _first_day(place: Membership) -> date:
    games = place.pool.games.not_void().of(place.player_id)
    return games.aggregate(first=Min("played_on"))["first"] or date.max


def _opening_chosen(used: Membership, unused: Membership) -> str:
    figures = {"pool": used.pool.name, "used": used.rating, "unused": unused.rating}
    if unused.rating is None:
        return _("In %(pool)s the opening rating is %(used)g, the only one given.") % figures
    return _("In %(pool)s the opening rating is %(used)g, not %(unused)g.") % figures
