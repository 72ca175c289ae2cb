from typing import Any

from django.db import migrations, models


def void_unknown_results(apps: Any, schema_editor: Any) -> None:
    """Only a script could store one, and it was never rated. The change log keeps what it said."""
    games = apps.get_model("games", "Game").objects
    for game in games.exclude(result__in=["1-0", "1/2", "0-1", "+/-", "-/+", "-/-"]):
        game.log.create(
            pool_id=game.pool_id, action="voided", subject="games.game", reason=game.result
        )
        games.filter(pk=game.pk).update(result="-/-", voided=True)
    schema_editor.connection.check_constraints()


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0001_initial"),
        ("players", "0002_safe_writes"),
        ("pools", "0002_safe_writes"),
    ]

    operations = [
        migrations.RemoveField(
            model_name="submission",
            name="digest",
        ),
        migrations.RemoveField(
            model_name="submission",
            name="token",
        ),
        migrations.AlterField(
            model_name="game",
            name="version",
            field=models.PositiveIntegerField(default=1, editable=False),
        ),
        migrations.RunPython(void_unknown_results, migrations.RunPython.noop),
        migrations.AddConstraint(
            model_name="game",
            constraint=models.CheckConstraint(
                condition=models.Q(("result__in", ["1-0", "1/2", "0-1", "+/-", "-/+", "-/-"])),
                name="known_result",
            ),
        ),
    ]
