from typing import Any

import django.db.models.deletion
from django.db import migrations, models

from players import names


def drop_invisible_characters(apps: Any, schema_editor: Any) -> None:
    """Typed names lose them, so nothing typed could find a player who kept one."""
    for player in apps.get_model("players", "Player").objects.all():
        if (name := names.tidy(player.name)) and name != player.name:
            player.name, player.name_key, player.search_key = (
                name,
                names.name_key(name),
                names.fold(name),
            )
            player.save()


class Migration(migrations.Migration):
    dependencies = [
        ("players", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="ErasedName",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("digest", models.IntegerField()),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="erased_names",
                        to="players.player",
                    ),
                ),
            ],
        ),
        migrations.RunPython(drop_invisible_characters, migrations.RunPython.noop),
    ]
