"""Records of earlier imports gain what can still be told of them."""

import hashlib
from typing import Any

from django.db import migrations

OPENING_DEFAULTS = {"games": 0} | dict.fromkeys(
    ("rating", "peak", "floor", "deviation", "volatility")
)


def note_rated_and_round(apps: Any, schema_editor: Any) -> None:
    """A game that nobody has changed is still as its row had it."""
    rows = apps.get_model("importing", "ImportedRow").objects.using(schema_editor.connection.alias)
    unchanged = rows.filter(added=True, game__isnull=False, game__log=None)
    for rated, round_ in set(unchanged.values_list("game__rated", "game__round")):
        hashed = hashlib.blake2b(round_.casefold().encode(), digest_size=8).digest()
        unchanged.filter(game__rated=rated, game__round=round_).update(
            rated=rated, round_digest=int.from_bytes(hashed, signed=True) if round_ else 0
        )


def note_opening_values(apps: Any, schema_editor: Any) -> None:
    """Those with which an import enrolled someone: today's, before any change in the log."""

    def stored(model: str) -> Any:
        return apps.get_model(model).objects.using(schema_editor.connection.alias)

    values = {
        (place["pool"], place["player"]): place
        for place in stored("pools.Membership").values("pk", "pool", "player", *OPENING_DEFAULTS)
    }
    log = stored("games.LogEntry").filter(subject="pools.membership", action="changed")
    for pool, player, changes in log.order_by("-pk").values_list("pool", "player", "changes"):
        values.get((pool, player), {}).update({key: old for key, (old, _new) in changes.items()})
    names = stored("importing.ImportedName").filter(enrolled=True)
    for source, pool, player in set(names.values_list("source", "source__pool", "player")):
        if place := values.get((pool, player)):
            given = {key: [old, place[key]] for key, old in OPENING_DEFAULTS.items() if place[key]}
            if given:
                edits = stored("importing.Edit")
                edits.create(source_id=source, membership_id=place["pk"], changes=given)


class Migration(migrations.Migration):
    dependencies = [("importing", "0002_exact_undo")]

    operations = [
        migrations.RunPython(note_rated_and_round, migrations.RunPython.noop),
        migrations.RunPython(note_opening_values, migrations.RunPython.noop),
    ]
