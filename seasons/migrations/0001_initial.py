import django.core.validators
import django.db.models.deletion
from django.db import migrations, models

import pools.dates
import seasons.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("games", "0001_initial"),
        ("players", "0001_initial"),
        ("pools", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Season",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=80, verbose_name="name")),
                (
                    "starts_on",
                    models.DateField(validators=[pools.dates.plausible], verbose_name="first day"),
                ),
                (
                    "ends_on",
                    models.DateField(validators=[pools.dates.plausible], verbose_name="last day"),
                ),
                (
                    "least_games",
                    models.PositiveSmallIntegerField(
                        default=5,
                        help_text="To be highest rated, most improved or best in a band.",
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(1000),
                        ],
                        verbose_name="games needed",
                    ),
                ),
                (
                    "bands",
                    models.CharField(
                        blank=True,
                        help_text="“1400, 1800” gives an award under 1400 and another from 1400 to 1799.",
                        max_length=80,
                        validators=[seasons.models.readable_limits],
                        verbose_name="rating bands",
                    ),
                ),
                (
                    "closed_on",
                    models.DateField(editable=False, null=True, verbose_name="closed on"),
                ),
                ("in_question", models.BooleanField(default=False, editable=False)),
                ("let_stand", models.CharField(blank=True, editable=False, max_length=64)),
                (
                    "pool",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="seasons",
                        to="pools.pool",
                    ),
                ),
            ],
            options={
                "verbose_name": "season",
                "ordering": ["-ends_on", "-starts_on", "-pk"],
            },
        ),
        migrations.CreateModel(
            name="Award",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("highest", "Highest rated"),
                            ("improved", "Most improved"),
                            ("active", "Most active"),
                            ("upset", "Biggest upset"),
                            ("streak", "Longest streak"),
                            ("band", "Best in a rating band"),
                        ],
                        max_length=10,
                    ),
                ),
                ("band_from", models.PositiveSmallIntegerField(default=0)),
                ("band_under", models.PositiveSmallIntegerField(default=0)),
                ("value", models.IntegerField()),
                ("figures", models.JSONField(default=dict)),
                (
                    "game",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="games.game",
                    ),
                ),
                (
                    "opponent",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="players.player",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="awards",
                        to="players.player",
                    ),
                ),
                (
                    "season",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="awards",
                        to="seasons.season",
                    ),
                ),
            ],
            options={
                "verbose_name": "award",
                "ordering": ["pk"],
            },
        ),
        migrations.AddConstraint(
            model_name="season",
            constraint=models.CheckConstraint(
                condition=models.Q(("ends_on__gte", models.F("starts_on"))),
                name="season_ends_after_start",
                violation_error_message="The last day cannot come before the first.",
            ),
        ),
    ]
