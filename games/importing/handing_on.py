"""Before an undo: what a later import would have done itself becomes that import's."""

from games import bulk

from .models import Edit, Import, ImportedName, ImportedRow, in_runs


def hand_on(source: Import) -> None:
    later = source.pool.imports.filter(pk__gt=source.pk).order_by("pk")
    games = source.rows.exclude(game=None).order_by("game_id").values_list("game", flat=True)
    unclaimed = list(games) if later else []
    for heir in later:
        had = set(in_runs(heir.games_had, unclaimed))
        had |= set(heir.rows.filter(added=False).values_list("game", flat=True)) & set(unclaimed)
        unclaimed = [pk for pk in unclaimed if pk not in had]
        players = _hand_on_games(source, heir, sorted(had)) | _hand_on_adjustments(source, heir)
        _hand_on_players(source, heir, players)
    _hand_on_spellings(source)
    for event in source.events.all():
        if taker := later.filter(rows__game__event=event).first():
            taker.events.add(event)
    _pass_on_old_values(source)


def _hand_on_games(source: Import, heir: Import, ids: list[int]) -> set[int]:
    """Returns their players."""
    players = set()
    for chunk in bulk.chunks(ids):
        rows = source.rows.filter(game__in=chunk)
        players |= {pk for sides in rows.values_list("game__white", "game__black") for pk in sides}
        added = rows.filter(added=True).values("game")
        # The game starts as the heir has it.
        heir.edits.filter(game__in=added).delete()
        heir.rows.filter(game__in=added).update(added=True)
        for edit in source.edits.filter(game__in=chunk):
            _claim(heir, edit)
        rows.filter(game__in=heir.rows.filter(game__in=chunk).values("game")).delete()
        rows.update(source=heir)
    return players


def _hand_on_adjustments(source: Import, heir: Import) -> set[int]:
    """Returns their players."""
    added = source.rows.filter(added=True).exclude(adjustment=None).values("adjustment")
    theirs = heir.rows.filter(adjustment__in=added)
    players = dict(theirs.values_list("adjustment", "adjustment__player"))
    theirs.update(added=True)
    ImportedRow.objects.filter(source=source, adjustment__in=players).delete()
    return set(players.values())


def _hand_on_players(source: Import, heir: Import, players: set[int]) -> None:
    """A file looks up only the names in its new rows, so the heir may have no record of these."""
    for chunk in bulk.chunks(sorted(players)):
        for edit in source.edits.filter(player__in=chunk):
            _claim(heir, edit)
        names = source.names.filter(player__in=chunk).values(
            "player_id", "name_digest", "id_digest"
        )
        ImportedName.objects.bulk_create(ImportedName(source=heir, **name) for name in names)


def _hand_on_spellings(source: Import) -> None:
    others = ImportedName.objects.exclude(source=source).order_by("pk")
    for name in source.names.exclude(spelling=None):
        if other := others.filter(player=name.player_id, name_digest=name.name_digest).first():
            other.spelling_id, name.spelling = name.spelling_id, None
            ImportedName.objects.bulk_update([name, other], ["spelling"])


def _claim(heir: Import, edit: Edit) -> None:
    """Note that the heir has the values which the edit set."""
    row = {"game_id": edit.game_id, "player_id": edit.player_id, "membership_id": None}
    own = heir.edits.filter(**row).first() or Edit(source=heir, changes={}, **row)
    own.changes = {key: [new, new] for key, (_old, new) in edit.changes.items()} | own.changes
    own.save()


def _pass_on_old_values(source: Import) -> None:
    """A value that a later import also set stays, for that import's undo to put back."""
    edits = {edit.subject: edit for edit in source.edits.all()}
    changed = []
    for later in Edit.objects.filter(source__gt=source.pk).order_by("source_id") if edits else ():
        if (edit := edits.get(later.subject)) and (both := edit.changes.keys() & later.changes):
            for key in both:
                old, new = edit.changes.pop(key)
                # Otherwise someone changed it in between, and their value is the one to go back to.
                if later.changes[key][0] == new or key == "position":
                    later.changes[key][0] = old
            changed += [edit, later]
    Edit.objects.bulk_update(changed, ["changes"], batch_size=500)
