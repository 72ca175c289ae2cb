"""Taking an import back: what it added goes, unless it is in use or another import has it."""

from copy import copy
from dataclasses import dataclass
from typing import Any

from django.db.models import ForeignKey, ForeignObjectRel, Model, Q, QuerySet

from games import bulk, changelog, ledger, news
from games.models import Game, LogEntry, RatingChange, Reason, Standing
from players.models import ErasedName, Player, Spelling
from players.viewer import Viewer
from pools.access import may_change_person
from pools.models import Membership, Pool
from pools.systems.words import say

from .handing_on import hand_on
from .models import Edit, Import, ImportedName
from .placing import games_in_imported_order, put_in_imported_order

# Rows that a player has merely by being in a pool.
NO_USE = (Membership, Standing, RatingChange, Spelling, ErasedName, LogEntry, ImportedName, Edit)


OWN_REASONS = (Reason.IMPORTED, Reason.IMPORT_UNDONE)


@dataclass(frozen=True)
class Undone:
    games: int
    # Those that it added and that stay, as a later import has them too.
    games_staying: int
    # Of those games, the ones that were corrected or voided after the import.
    corrected: int
    reverted: int
    players_gone: int
    players_staying: int
    tournament_gone: bool


def undo(source: Import, viewer: Viewer) -> Undone:
    pool = source.pool
    with ledger.batch(pool):
        movable = games_in_imported_order(pool) if source.games_had else set()
        rows = source.rows.filter(added=True)
        # A game moved to another pool is no longer this pool's to delete.
        games = pool.games.filter(pk__in=rows.values("game"))
        added = games.count()
        tournament_gone = _takes_its_tournament(source)
        hand_on(source)
        ids = list(games.values_list("pk", flat=True))
        by_hand = LogEntry.objects.filter(game__in=games).exclude(reason__in=OWN_REASONS)
        corrected = by_hand.values("game").distinct().count()
        reverted = sum(_revert(edit, pool, viewer) for edit in source.edits.exclude(game=None))
        news.undoing_import.send(
            Pool, pool=pool, source=source, games=games, events=_events_going(source, games)
        )
        with changelog.muted():
            events = _events_going(source, games)
            for chunk in bulk.chunks(ids):
                Game.objects.filter(pk__in=chunk).delete()
            pool.adjustments.filter(pk__in=rows.values("adjustment")).delete()
            for chunk in bulk.chunks(events):
                pool.events.filter(pk__in=chunk).delete()
            Spelling.objects.filter(pk__in=source.names.values("spelling")).delete()
            gone, staying = _remove_players(source)
        reverted += sum(_revert(edit, pool, viewer) for edit in source.edits.filter(game=None))
        changelog.record(
            pool, say("Undid the import of {changes}.", changes=source.fact or source.summary)
        )
        Import.objects.filter(pk=source.pk).delete()
        put_in_imported_order(pool, movable)
    return Undone(len(ids), added - len(ids), corrected, reverted, gone, staying, tournament_gone)


def _takes_its_tournament(source: Import) -> bool:
    """Whether it made one, and so had no earlier state to journal, which no later file has too."""
    made = any(change["journal"] is None for change in source.tournament_changes)
    later = source.pool.imports.filter(tournament=source.tournament, pk__gt=source.pk)
    return made and not later.exists()


def _events_going(source: Import, games: QuerySet[Game]) -> list[int]:
    """The events that go with these games."""
    staying = source.pool.games.exclude(pk__in=games.values("pk")).exclude(event=None)
    others = source.pool.imports.exclude(pk=source.pk)
    events = source.events.exclude(pk__in=staying.values("event")).exclude(imports__in=others)
    return list(events.values_list("pk", flat=True))


def _revert(edit: Edit, pool: Pool, viewer: Viewer) -> bool:
    """Put back the old values, unless they have been changed again since."""
    row = edit.game or edit.membership or edit.player
    if row is None or getattr(row, "pool_id", pool.pk) != pool.pk:
        return False
    position, _now = edit.changes.pop("position", (None, None))
    fields = {field.attname: field for field in row._meta.fields}
    changes = {key: [*map(fields[key].to_python, pair)] for key, pair in edit.changes.items()}
    changes = {key: [old, new] for key, (old, new) in changes.items() if old != new}
    values = {key: old for key, (old, new) in changes.items() if getattr(row, key) == new}
    if isinstance(row, Player):
        values = _without_exposing(row, values) if may_change_person(viewer, row) else {}
    # Half of a game's correction would be a game that nobody entered.
    elif isinstance(row, Game) and (len(values) < len(changes) or not _can_be(row, values)):
        return False
    if not values:
        return False
    vars(row).update(values)
    row.change_reason = Reason.IMPORT_UNDONE
    row.save()
    if "played_on" in values and position:
        Game.objects.filter(pk=row.pk).update(position=position)
    return True


def _without_exposing(player: Player, values: dict[str, Any]) -> dict[str, Any]:
    values.pop("private", None)
    before = copy(player)
    vars(before).update(values)
    if player.is_private and not before.is_private:
        del values["birth_year"]
    return values


def _can_be(game: Game, values: dict[str, Any]) -> bool:
    """Its event may have been deleted since, or one of its players merged away."""
    if values.get("event_id") and not game.pool.events.filter(pk=values["event_id"]).exists():
        values["event_id"] = None
    sides = [values.get(side, getattr(game, side)) for side in ("white_id", "black_id")]
    return Player.objects.filter(pk__in=sides).count() == 2


def _remove_players(source: Import) -> tuple[int, int]:
    """Returns how many of those whom it enrolled leave the pool, and how many stay."""
    pool = source.pool
    brought = source.names.filter(enrolled=True)
    created = dict(brought.values_list("player", "created"))
    theirs = brought.values("player")
    logged = LogEntry.objects.filter(Q(pool=pool) | Q(pool=None), at__gt=source.at)
    logged = logged.exclude(reason__in=OWN_REASONS)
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
        # The rest play in another pool, and go with any import that put them there.
        ImportedName.objects.filter(player__in=made, enrolled=True).update(created=True)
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
