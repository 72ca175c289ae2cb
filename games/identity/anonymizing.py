"""Removing who a player is, and leaving their games."""

import logging
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field, replace
from itertools import chain
from typing import Any

from axes.utils import reset as forget_attempts
from django.contrib.admin.models import LogEntry as AdminLogEntry
from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.db import DatabaseError, connection
from django.utils.translation import gettext as _

from games import changelog, ledger, news
from games.models import LogEntry
from players.models import ErasedName, Player
from players.names import is_telling_id
from players.viewer import Viewer
from pools.models import Club, Pool, Sending
from pools.systems.words import say

from . import free_text
from .mentions import Mentions, words_of
from .rows import holding

# Shorter ones, such as "de", are more often something else.
SHORTEST_WORD = 3


@dataclass
class LoneWord:
    """A part of the name that stands without the rest in some text. It may mean someone else."""

    word: str
    # Whether another player's name has it too, or the club's, a pool's or a side's.
    shared: bool
    texts: list[str] = field(default_factory=list)


def lone_words(player: Player, viewer: Viewer) -> list[LoneWord]:
    whole = _mentions(player)
    words = {word for name in _ever_had(player, "name") for word in words_of(name)}
    parts = {word: Mentions([word]) for word in words if len(word) >= SHORTEST_WORD}
    any_part = Mentions(parts)
    texts = {
        text
        for column in free_text.text_columns(viewer)
        for text in column.texts()
        if text and any_part.found_in(text)
    }
    pools = Pool.objects.visible_to(viewer).values_list("name", *free_text.SIDES)
    titles = [Club.current().name, *chain(*pools)]
    found = []
    for word, part in sorted(parts.items()):
        if alone := sorted(text for text in texts if part.found_in(whole.replace(text, " "))):
            others = viewer.search(word).exclude(pk=player.pk).values_list("name", flat=True)
            found.append(LoneWord(word, any(map(part.found_in, [*others, *titles])), alone))
    return found


def is_only_a_members(account: User) -> bool:
    """An account with a role is the club's business too, and only an admin may close it."""
    return not (account.is_superuser or account.is_staff or account.organized_pools.exists())


def anonymize(player: Player, viewer: Viewer, words: Collection[str] = ()) -> Player:
    """`words` are the parts of the name to remove also where they stand alone."""
    with holding(player) as (player,):
        mentions = _mentions(player, words)
        _refuse_beyond_authority(player, viewer)
        news.anonymizing.send(Player, player=player)
        _remember_as_erased(player)
        # What forms said when they were saved, and searches that they led back to.
        Sending.objects.filter(address__contains="?").delete()
        Sending.objects.update(messages=[])
        pseudonym = _pseudonym(player)
        if player.user and is_only_a_members(player.user):
            _close(player.user)
        player.links.all().delete()
        player.spellings.all().delete()
        player.merges.all().delete()
        player.log.filter(subject=Player._meta.label_lower).update(changes={}, reason="")
        _forget_birth_year(player)
        player.name, player.note, player.fide_id, player.user = pseudonym, "", None, None
        player.federation_id = ""
        player.save()
        for column in free_text.text_columns(viewer):
            column.replace(mentions, pseudonym)
        changelog.record(None, say("Anonymized"), player)
    return player


def _pseudonym(player: Player) -> str:
    with Club.current().speaking():
        return _("Anonymous %d") % player.pk


def names_ever_had(player: Player) -> set[str]:
    return set(_ever_had(player, "name"))


def _refuse_beyond_authority(player: Player, viewer: Viewer) -> None:
    """Afterwards nobody could find the name that an organizer had had to leave behind."""
    has_a_namesake = Player.objects.filter(name_key=player.name_key).count() > 1
    if viewer.is_admin or has_a_namesake:
        return
    whole = Mentions(name for name in names_ever_had(player) if len(words_of(name)) > 1)
    for everywhere, theirs in zip(
        *map(free_text.text_columns, (Viewer.operator(), viewer)), strict=True
    ):
        beyond = replace(everywhere, rows=everywhere.rows.exclude(pk__in=theirs.rows.values("pk")))
        if any(text and whole.found_in(text) for text in beyond.texts()):
            raise ValidationError(
                _("The name also stands in a pool that you do not run, so it takes an admin.")
            )


def _remember_as_erased(player: Player) -> None:
    # Not the pseudonym of an earlier anonymizing, which an export would bring.
    spelt = [
        *names_ever_had(player) - {_pseudonym(player)},
        *player.spellings.values_list("key", flat=True),
    ]
    digests = {digest for name in spelt for digest in ErasedName.digests(name)}
    digests |= {
        d for fide_id in _ever_had(player, "fide_id") for d in ErasedName.digests("", fide_id)
    }
    for federation_id in _ever_had(player, "federation_id"):
        digests |= ErasedName.digests("", federation_id=federation_id)
    digests |= ErasedName.record_digests(player.merges.values_list("merged_id", flat=True))
    ErasedName.objects.bulk_create(ErasedName(player=player, digest=digest) for digest in digests)


def _mentions(player: Player, words: Collection[str] = ()) -> Mentions:
    ids = [
        *map(str, _ever_had(player, "fide_id")),
        *filter(is_telling_id, _ever_had(player, "federation_id")),
    ]
    spellings = player.spellings.values_list("key", flat=True)
    return Mentions([*_ever_had(player, "name"), *ids, *words], spellings)


def _ever_had(player: Player, field: str) -> Iterator[Any]:
    """Today's value, those in the change log, and those of the records merged into theirs."""
    label = Player._meta.label_lower
    values = [getattr(player, field)]
    for changes in player.log.filter(subject=label).values_list("changes", flat=True):
        values += changes.get(field, [])
    for journal in player.merges.values_list("journal", flat=True):
        values += [row["values"].get(field) for row in journal["removed"] if row["model"] == label]
    return filter(None, values)


def _forget_birth_year(player: Player) -> None:
    """Unless a rating rests on it: under some rules it decides a K factor or a first rating."""
    if player.birth_year is None:
        return
    pools = [
        pool
        for pool in Pool.objects.filter(memberships__player=player)
        if any("birth_year" in rules.system.reads for rules in pool.rules.all())
    ]
    stored = Player.objects.filter(pk=player.pk)
    stored.update(birth_year=None)
    if any(map(ledger.verify, pools)):
        stored.update(birth_year=player.birth_year)
    else:
        player.birth_year, player.consent = None, False


def _close(account: User) -> None:
    """It stays, nameless, as the author of what it entered."""
    forget_attempts(username=account.username)
    account.links.all().delete()
    username = f"anonymous-{account.pk}"
    while User.objects.filter(username=username).exclude(pk=account.pk).exists():
        username += "-"
    about_it = AdminLogEntry.objects.filter(content_type__model="user", object_id=str(account.pk))
    about_it.update(object_repr=username)
    for entry in LogEntry.objects.filter(summary__startswith=f"{account.username} "):
        entry.summary = entry.summary.replace(account.username, username, 1)
        entry.save(update_fields=["summary"])
    for entry in LogEntry.objects.filter(fact__values__account=account.username):
        entry.fact["values"]["account"] = username  # type: ignore[index]
        entry.save(update_fields=["fact"])
    account.username, account.is_active = username, False
    account.first_name = account.last_name = account.email = ""
    account.set_unusable_password()
    account.save()


logger = logging.getLogger(__name__)

SECONDS_TO_WAIT_FOR_READERS = 60


def wipe_free_space() -> bool:
    """Call it outside any transaction. False if the disk was too full, or the site too busy."""
    if connection.vendor != "sqlite":
        return True
    try:
        with connection.cursor() as cursor:
            cursor.execute("VACUUM")
        return connection.empty_log(SECONDS_TO_WAIT_FOR_READERS)  # type: ignore[attr-defined]
    except DatabaseError:
        logger.exception("The database's free space could not be cleared")
        return False
