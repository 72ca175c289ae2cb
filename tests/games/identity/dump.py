from django.apps import apps
from django.db import connection

from games.models import Game, LogEntry, RatingChange, Standing
from players.names import fold


def every_table():
    """{table: all that it holds, as folded text}, read without Django's models."""
    found = {}
    with connection.cursor() as cursor:
        for table in connection.introspection.table_names():
            cursor.execute(f'SELECT * FROM "{table}"')
            found[table] = fold(repr(cursor.fetchall()))
    return found


def club():
    """Every row, but for what an undo rightly leaves: its log, and games' edit counts."""
    found = {}
    for model in apps.get_models(include_auto_created=True):
        rows = model._base_manager.all()
        if model is LogEntry:
            rows = rows.exclude(pk__in=[row.pk for row in rows if "merge" in str(row).lower()])
        skipped = {Game: "version", RatingChange: "id", Standing: "id"}.get(model)
        values = [{key: row[key] for key in row if key != skipped} for row in rows.values()]
        found[model._meta.label] = sorted(values, key=repr)
    return found
