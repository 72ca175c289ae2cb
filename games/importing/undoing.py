"""Taking an import back: what it added goes, unless something has made use of it since."""

from copy import copy
from dataclasses import dataclass

from django.db.models import ForeignKey, ForeignObjectRel, Model, Q
from django.utils.translation import gettext as _

from games import bulk, changelog, ledger, news
from games.models import Game, LogEntry, RatingChange, Standing
from players.models import Player, Spelling
from players.viewer import Viewer
from pools.access import may_change_person
from pools.models import Membership, Pool

from .models import Edit, Import, ImportedName

# Rows that a player has merely by being in a pool.
NO_USE = (Membership, Standing, RatingChange, Spelling, LogEntry, ImportedName, Edit)


@dataclass(frozen=True)
class Undone:
    games: int
    # Of those games, the ones that were corrected or voided after the import.
    corrected: int
    reverted: int
    players_gone: int
    players_staying: int


def undo(source: Import, viewer: Viewer) -> Undone:
    pool = source.pool
    with ledger.batch(pool):
        rows = source.rows.filter(added=True)
        # A game moved to another pool is no longer this pool's to delete.
        games = pool.games.filter(pk__in=rows.values("game"))
        ids = list(games.values_list("pk", flat=True))
        corrected = games.filter(log__isnull=False).distinct().count()
        still_used = (
            pool.games.exclude(pk__in=games.values("pk")).exclude(event=None).values("event")
        )
        events = list(source.events.exclude(pk__in=still_used).values_list("pk", flat=True))
        news.undoing_import.send(Pool, pool=pool, games=games, events=events)
        reverted = sum(_revert(edit, pool, viewer) for edit in source.edits.order_by("-pk"))
        with changelog.muted():
            for chunk in bulk.chunks(ids):
                Game.objects.filter(pk__in=chunk).delete()
            pool.adjustments.filter(pk__in=rows.values("adjustment")).delete()
            for chunk in bulk.chunks(events):
                pool.events.filter(pk__in=chunk).delete()
            _hand_on_events(source)
            Spelling.objects.filter(pk__in=source.names.values("spelling")).delete()
            gone, staying = _remove_players(source)
        changelog.record(pool, _("Undid the import of %s.") % source.summary)
        Import.objects.filter(pk=source.pk).delete()
    return Undone(len(ids), corrected, reverted, gone, staying)


def _revert(edit: Edit, pool: Pool, viewer: Viewer) -> bool:
    """Put back the old values, unless they have been changed again since."""
    row = edit.game or edit.membership or edit.player
    if row is None or getattr(row, "pool_id", pool.pk) != pool.pk:
        return False
    before = copy(row)
    for key, values in edit.changes.items():
        field = next(field for field in row._meta.fields if field.attname == key)
        old, new = map(field.to_python, values)
        if getattr(row, key) != new:
            return False
        setattr(before, key, old)
    # One of its players may have been merged away.
    if isinstance(before, Game) and (
        Player.objects.filter(pk__in=[before.white_id, before.black_id]).count() < 2
    ):
        return False
    if isinstance(row, Player) and isinstance(before, Player):
        exposed = row.is_private and not before.is_private
        if exposed or not may_change_person(viewer, row):
            return False
    before.change_reason = _("An import was undone.")
    before.save()
    return True


def _hand_on_events(source: Import) -> None:
    """An event that a later import carried on is that import's to take back."""
    for event in source.events.all():
        if heir := source.pool.imports.filter(rows__game__event=event, rows__added=True).first():
            heir.events.add(event)


def _remove_players(source: Import) -> tuple[int, int]:
    """Returns how many of those whom it enrolled leave the pool, and how many stay."""
    pool = source.pool
    brought = source.names.filter(enrolled=True)
    created = dict(brought.values_list("player", "created"))
    theirs = brought.values("player")
    logged = LogEntry.objects.filter(Q(pool=pool) | Q(pool=None), at__gt=source.at)
    used = set(logged.filter(player__in=theirs).values_list("player", flat=True))
    used.update(brought.exclude(player__user=None).values_list("player", flat=True))
    later = ImportedName.objects.filter(source__pool=pool, player__in=theirs).exclude(source=source)
    for name in later.order_by("pk"):
        if name.player_id not in used:
            # They now stay or go with the next import that has them.
            name.enrolled, name.created = True, created[name.player_id]
            name.save()
            used.add(name.player_id)
    for relation in Player._meta.get_fields(include_hidden=True):
        if isinstance(relation, ForeignObjectRel) and relation.related_model not in NO_USE:
            model, field = relation.field.model, relation.field.name
            uses = model._base_manager.filter(**{f"{field}__in": theirs}).order_by()
            if path := _path_to_pool(model):
                uses = uses.filter(**{path: pool})
            used.update(uses.values_list(field, flat=True).distinct())
    leaving = sorted(created.keys() - used)
    for chunk in bulk.chunks(leaving):
        pool.memberships.filter(player__in=chunk).delete()
        made = [pk for pk in chunk if created[pk]]
        Player.objects.filter(pk__in=made, memberships=None).delete()
    return len(leaving), len(created) - len(leaving)


def _path_to_pool(model: type[Model]) -> str | None:
    """Such as "tournament__pool", for a model of an app that this one may not import."""
    parents = [field for field in model._meta.fields if isinstance(field, ForeignKey)]
    for parent in sorted(parents, key=lambda parent: parent.related_model is not Pool):
        if parent.related_model is Pool:
            return parent.name
        if not parent.null and (path := _path_to_pool(parent.remote_field.model)):
            return f"{parent.name}__{path}"
    return None
