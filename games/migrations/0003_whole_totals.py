from typing import Any

from django.db import migrations
from django.db.models import Value
from django.db.models.functions import Replace


def write_totals_whole(apps: Any, schema_editor: Any) -> None:
    """The games that wait for a first FIDE rating, spelt as a fresh replay now spells them."""
    for name in ("RatingChange", "Standing"):
        rows = apps.get_model("games", name).objects.filter(memo__startswith="[[")
        rows.update(memo=Replace("memo", Value(".0]"), Value("]")))


class Migration(migrations.Migration):
    dependencies = [("games", "0002_safe_writes")]
    operations = [migrations.RunPython(write_totals_whole, migrations.RunPython.noop)]
