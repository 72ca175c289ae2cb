import uuid

import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("games", "0001_initial"),
        ("players", "0001_initial"),
        ("pools", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="CorrectionNote",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("other_games", models.PositiveIntegerField(default=0)),
                ("old", models.IntegerField(null=True)),
                ("new", models.IntegerField(null=True)),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "game",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="games.game",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="correction_notes",
                        to="players.player",
                    ),
                ),
                (
                    "pool",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="correction_notes",
                        to="pools.pool",
                    ),
                ),
            ],
            options={
                "verbose_name": "correction note",
                "ordering": ["-pk"],
            },
        ),
        migrations.CreateModel(
            name="Report",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("reporter_is_white", models.BooleanField()),
                (
                    "result",
                    models.CharField(
                        choices=[("1-0", "1–0"), ("1/2", "½–½"), ("0-1", "0–1")], max_length=3
                    ),
                ),
                ("played_on", models.DateField()),
                ("board", models.BigIntegerField(null=True)),
                ("rematch", models.BooleanField(default=False)),
                ("known_games", models.JSONField(default=list)),
                ("token", models.UUIDField(default=uuid.uuid4, unique=True)),
                ("sent_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("open", "open"),
                            ("confirmed", "confirmed"),
                            ("withdrawn", "withdrawn"),
                            ("rejected", "not accepted"),
                        ],
                        default="open",
                        max_length=10,
                    ),
                ),
                ("settled_at", models.DateTimeField(null=True)),
                ("denied", models.BooleanField(default=False)),
                ("lost_board", models.BooleanField(default=False)),
                ("objection", models.CharField(blank=True, max_length=200)),
                (
                    "clash",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="games.game",
                    ),
                ),
                (
                    "game",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="reports",
                        to="games.game",
                    ),
                ),
                (
                    "opponent",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="reports_received",
                        to="players.player",
                    ),
                ),
                (
                    "pool",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="reports",
                        to="pools.pool",
                    ),
                ),
                (
                    "reporter",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="reports_sent",
                        to="players.player",
                    ),
                ),
                (
                    "rival",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="members.report",
                    ),
                ),
            ],
            options={
                "verbose_name": "reported result",
                "ordering": ["pk"],
                "indexes": [models.Index(fields=["pool", "status"], name="reports_by_status")],
            },
        ),
    ]
