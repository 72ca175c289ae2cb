from typing import Any

from django.db import migrations

from players import names


def refile_names(apps: Any, schema_editor: Any) -> None:
    for player in apps.get_model("players", "Player").objects.all():
        if (key := names.sort_key(player.name)) != player.search_key:
            player.search_key = key
            player.save(update_fields=["search_key"])


class Migration(migrations.Migration):
    dependencies = [
        ("players", "0003_guests"),
    ]

    operations = [
        migrations.RunPython(refile_names, migrations.RunPython.noop),
    ]
