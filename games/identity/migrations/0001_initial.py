import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("players", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Merge",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                ("merged_id", models.BigIntegerField()),
                ("name", models.CharField(max_length=100)),
                ("left_private", models.BooleanField()),
                ("journal", models.JSONField()),
                (
                    "kept",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="merges",
                        to="players.player",
                    ),
                ),
            ],
            options={
                "verbose_name": "merge",
                "ordering": ["-pk"],
            },
        ),
    ]
