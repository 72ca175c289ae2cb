"""A restore takes back games, but nobody's wish for privacy.

An id alone proves nothing: in another club's backup, or after an earlier restore, it is someone
else's. A name alone may be a namesake's. So it takes both to anonymize a player, while a name is
enough to make one private, which an organizer can take back.
"""

import json
from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime, timedelta
from pathlib import Path

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from clubrating.models import LastRestore
from games.identity.anonymizing import anonymize, wipe_free_space
from games.models import Reason
from players.models import ErasedName, Player
from players.viewer import Viewer
from pools.models import Pool

from .people import Census, Individual, census_of

# The more private value of each of a pool's settings.
GUARDED = {"public": False, "hide_ratings": True, "private_newcomers": True}
# As long as its link lasts.
UNDO_WITHIN = timedelta(days=1)


def keep(backup: Path, replaced: Path | None) -> list[str]:
    """Call it once the backup is in the database. Returns what it changed, in sentences."""
    LastRestore.objects.all().delete()
    if replaced is None:
        LastRestore.objects.create()
        return []
    keeper = WishKeeper(census_of(replaced), backup)
    for pk, person in census_of(backup).people.items():
        keeper.keep_for_player(pk, person)
    for pool in Pool.objects.all():
        keeper.keep_for_pool(pool)
    LastRestore.objects.create(
        replaced=replaced.stem, unmet=keeper.unmet(), brought_back=keeper.brought_back
    )
    if keeper.anonymized:
        transaction.on_commit(wipe_free_space)
    return list(keeper.sentences())


class WishKeeper:
    def __init__(self, before: Census, backup: Path) -> None:
        self.pools = before.pools
        self.wishes = list(before.people.values())
        # What the restore that this one undoes made private, and so nobody has asked for since.
        self.unasked: list[str] = []
        if last := before.last_restore:
            self.wishes += map(_from_json, json.loads(last["unmet"]))
            age = timezone.now() - datetime.fromisoformat(last["at"])
            if last["replaced"] == backup.stem and age < UNDO_WITHIN:
                self.unasked = json.loads(last["brought_back"])
        for pk, wish in before.people.items():
            if f"player {pk}" in self.unasked:
                wish.marked = wish.private = False
        self.by_name = defaultdict(set)
        for at, wish in enumerate(self.wishes):
            for digest in wish.names | wish.erased:
                self.by_name[digest].add(at)
        self.met: set[int] = set()
        self.brought_back: list[str] = []
        self.anonymized = self.hidden = self.namesakes = 0
        self.closed: list[str] = []

    def keep_for_player(self, pk: int, person: Individual) -> None:
        alike = {at for digest in person.names | person.erased for at in self.by_name[digest]}
        same = {at for at in alike if self.wishes[at].shares_a_record_with(person)}
        self.met |= same
        theirs = [self.wishes[at] for at in same]
        if erased := {d for wish in theirs if wish.erased & person.names for d in wish.erased}:
            self._anonymize(pk, erased)
        elif any(wish.private for wish in theirs):
            marked = any(wish.marked for wish in theirs)
            if not (person.marked if marked else person.private):
                _hide(pk, marked)
                self.hidden += 1
        elif person.private:
            self.brought_back += [f"player {pk}"] if theirs else []
        elif not theirs and any(_covers(self.wishes[at], person) for at in alike):
            _hide(pk, marked=True)
            self.namesakes += 1

    def keep_for_pool(self, pool: Pool) -> None:
        changes = {}
        for was in self.pools:
            renamed = was["id"] == pool.pk and (was["name"] == pool.name or self.met)
            if was["slug"] != pool.slug and not renamed:
                continue
            for setting, guarded in GUARDED.items():
                wished, restored = was.get(setting) == guarded, getattr(pool, setting) == guarded
                if restored and not wished:
                    self.brought_back.append(f"{setting} {pool.pk}")
                elif wished and not restored and f"{setting} {was['id']}" not in self.unasked:
                    changes[setting] = guarded
        if changes:
            vars(pool).update(changes, change_reason=Reason.RESTORE)
            pool.save()
            self.closed.append(pool.name)

    def unmet(self) -> list[dict[str, object]]:
        return [
            {
                key: sorted(value) if isinstance(value, set) else value
                for key, value in vars(wish).items()
            }
            for at, wish in enumerate(self.wishes)
            if at not in self.met and (wish.private or wish.erased)
        ]

    def sentences(self) -> Iterator[str]:
        if count := self.anonymized:
            yield (
                ngettext(
                    "%d player who was anonymized since stays anonymous.",
                    "%d players who were anonymized since stay anonymous.",
                    count,
                )
                % count
            )
        if count := self.hidden:
            yield (
                ngettext(
                    "%d player who became private since stays private.",
                    "%d players who became private since stay private.",
                    count,
                )
                % count
            )
        if count := self.namesakes:
            yield (
                ngettext(
                    "%d player was made private, as the namesake of a private or anonymized one.",
                    "%d players were made private, as namesakes of private or anonymized ones.",
                    count,
                )
                % count
            )
        for name in self.closed:
            yield _("%s keeps its stricter privacy settings.") % name

    def _anonymize(self, pk: int, erased: set[int]) -> None:
        player = anonymize(Player.objects.get(pk=pk), Viewer.operator())
        # Such as a spelling that they were given after the backup was made.
        later = erased - set(player.erased_names.values_list("digest", flat=True))
        ErasedName.objects.bulk_create(ErasedName(player=player, digest=d) for d in later)
        self.anonymized += 1


def _covers(wish: Individual, namesake: Individual) -> bool:
    """A guest is private unasked."""
    return bool(wish.erased & namesake.names) or (wish.private and not wish.guest)


def _hide(pk: int, marked: bool) -> None:
    player = Player.objects.get(pk=pk)
    if not marked:
        player.consent = False
    # A birth year given since is not carried over, as ratings can rest on it.
    player.private = marked or not player.is_private
    player.change_reason = Reason.RESTORE
    player.save()


def _from_json(stored: dict) -> Individual:
    wish = Individual(**stored)
    wish.names, wish.records, wish.erased = set(wish.names), set(wish.records), set(wish.erased)
    return wish
