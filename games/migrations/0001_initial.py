import django.core.serializers.json
import django.core.validators
import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import games.scoring
import pools.dates


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("players", "0001_initial"),
        ("pools", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Adjustment",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "day",
                    models.DateField(validators=[pools.dates.not_in_future], verbose_name="date"),
                ),
                (
                    "points",
                    models.IntegerField(
                        help_text="Such as 50 to add, or -50 to take away.",
                        validators=[
                            django.core.validators.MinValueValidator(-3000),
                            django.core.validators.MaxValueValidator(3000),
                        ],
                        verbose_name="points",
                    ),
                ),
                (
                    "reason",
                    models.CharField(
                        help_text="Only organizers see it.", max_length=200, verbose_name="reason"
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="adjustments",
                        to="players.player",
                        verbose_name="player",
                    ),
                ),
                (
                    "pool",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="adjustments",
                        to="pools.pool",
                    ),
                ),
            ],
            options={
                "verbose_name": "adjustment",
                "ordering": ["day", "pk"],
            },
        ),
        migrations.CreateModel(
            name="Event",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=200, verbose_name="name")),
                (
                    "pool",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="events",
                        to="pools.pool",
                    ),
                ),
            ],
            options={
                "verbose_name": "event",
            },
        ),
        migrations.CreateModel(
            name="Game",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "result",
                    models.CharField(
                        choices=games.scoring.result_choices, max_length=3, verbose_name="result"
                    ),
                ),
                ("rated", models.BooleanField(default=True, verbose_name="rated")),
                (
                    "played_on",
                    models.DateField(validators=[pools.dates.not_in_future], verbose_name="date"),
                ),
                (
                    "position",
                    models.PositiveIntegerField(
                        blank=True,
                        help_text="Empty puts it after the day's other games.",
                        verbose_name="place in the day",
                    ),
                ),
                ("round", models.CharField(blank=True, max_length=20, verbose_name="round")),
                ("voided", models.BooleanField(default=False, verbose_name="void")),
                ("version", models.PositiveIntegerField(default=1)),
                (
                    "black",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="games_as_black",
                        to="players.player",
                        verbose_name="second side",
                    ),
                ),
                (
                    "event",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="games",
                        to="games.event",
                        verbose_name="event",
                    ),
                ),
                (
                    "pool",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="games",
                        to="pools.pool",
                    ),
                ),
                (
                    "white",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="games_as_white",
                        to="players.player",
                        verbose_name="first side",
                    ),
                ),
            ],
            options={
                "verbose_name": "game",
                "ordering": ["played_on", "position", "pk"],
            },
        ),
        migrations.CreateModel(
            name="LogEntry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "action",
                    models.CharField(
                        choices=[
                            ("added", "added"),
                            ("changed", "changed"),
                            ("voided", "voided"),
                            ("restored", "restored"),
                            ("deleted", "deleted"),
                            ("did", "did"),
                        ],
                        max_length=10,
                    ),
                ),
                ("subject", models.CharField(blank=True, max_length=50)),
                (
                    "changes",
                    models.JSONField(
                        default=dict, encoder=django.core.serializers.json.DjangoJSONEncoder
                    ),
                ),
                ("summary", models.TextField(blank=True)),
                ("reason", models.TextField(blank=True)),
                (
                    "game",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="log",
                        to="games.game",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="log",
                        to="players.player",
                    ),
                ),
                (
                    "pool",
                    models.ForeignKey(
                        db_constraint=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="log",
                        to="pools.pool",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "verbose_name": "change log entry",
                "verbose_name_plural": "change log",
                "ordering": ["-pk"],
            },
        ),
        migrations.CreateModel(
            name="Submission",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("token", models.UUIDField(unique=True)),
                ("digest", models.CharField(max_length=64)),
                (
                    "pool",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="submissions",
                        to="pools.pool",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="game",
            name="submission",
            field=models.ForeignKey(
                editable=False,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="games",
                to="games.submission",
            ),
        ),
        migrations.CreateModel(
            name="RatingChange",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.IntegerField()),
                ("rating", models.FloatField(null=True)),
                ("games", models.IntegerField()),
                ("wins", models.IntegerField()),
                ("draws", models.IntegerField()),
                ("losses", models.IntegerField()),
                ("peak", models.FloatField(null=True)),
                ("deviation", models.FloatField(null=True)),
                ("volatility", models.FloatField(null=True)),
                ("last_played", models.DateField(null=True)),
                ("memo", models.TextField()),
                ("day", models.DateField()),
                (
                    "kind",
                    models.SmallIntegerField(
                        choices=[
                            (1, "rated"),
                            (2, "earlier_in_period"),
                            (3, "unrated"),
                            (4, "adjustment"),
                            (5, "decay"),
                        ]
                    ),
                ),
                ("period", models.BigIntegerField(null=True)),
                ("before", models.FloatField(null=True)),
                (
                    "adjustment",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="games.adjustment",
                    ),
                ),
                (
                    "game",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="rating_changes",
                        to="games.game",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="rating_changes",
                        to="players.player",
                    ),
                ),
                (
                    "pool",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="rating_changes",
                        to="pools.pool",
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(fields=["pool", "day"], name="changes_by_day"),
                    models.Index(fields=["game"], name="changes_by_game"),
                ],
                "constraints": [
                    models.UniqueConstraint(
                        fields=("player", "pool", "number"), name="history_order"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Standing",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.IntegerField()),
                ("rating", models.FloatField(null=True)),
                ("games", models.IntegerField()),
                ("wins", models.IntegerField()),
                ("draws", models.IntegerField()),
                ("losses", models.IntegerField()),
                ("peak", models.FloatField(null=True)),
                ("deviation", models.FloatField(null=True)),
                ("volatility", models.FloatField(null=True)),
                ("last_played", models.DateField(null=True)),
                ("memo", models.TextField()),
                ("shown", models.IntegerField(null=True)),
                (
                    "player",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="standings",
                        to="players.player",
                    ),
                ),
                (
                    "pool",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="standings",
                        to="pools.pool",
                    ),
                ),
            ],
            options={
                "indexes": [models.Index(fields=["pool", "shown"], name="leaderboard_order")],
                "constraints": [
                    models.UniqueConstraint(fields=("player", "pool"), name="one_standing")
                ],
            },
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(fields=["pool", "played_on", "position", "id"], name="game_order"),
        ),
        migrations.AddConstraint(
            model_name="game",
            constraint=models.CheckConstraint(
                condition=models.Q(("white", models.F("black")), _negated=True),
                name="no_self_play",
                violation_error_message="A player cannot play themselves.",
            ),
        ),
    ]
