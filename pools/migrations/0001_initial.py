import django.core.validators
import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import pools.dates
import pools.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("players", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Club",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "name",
                    models.CharField(
                        default="Club ratings", max_length=80, verbose_name="club's name"
                    ),
                ),
                (
                    "time_zone",
                    models.CharField(
                        choices=pools.models.time_zones,
                        default="UTC",
                        help_text="Decides what “today” is when results are entered.",
                        max_length=64,
                        verbose_name="time zone",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Pool",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=80, verbose_name="name")),
                ("slug", models.SlugField(unique=True, verbose_name="web address")),
                (
                    "description",
                    models.CharField(
                        blank=True,
                        help_text="One line under the name, such as the time control.",
                        max_length=200,
                        verbose_name="description",
                    ),
                ),
                (
                    "public",
                    models.BooleanField(
                        default=True,
                        help_text="Otherwise members only: just its players and organizers, once signed in.",
                        verbose_name="public",
                    ),
                ),
                (
                    "first_side",
                    models.CharField(default="White", max_length=20, verbose_name="first side"),
                ),
                (
                    "second_side",
                    models.CharField(default="Black", max_length=20, verbose_name="second side"),
                ),
                ("draws", models.BooleanField(default=True, verbose_name="games can be drawn")),
                (
                    "members_report",
                    models.BooleanField(
                        default=False,
                        help_text="A report counts once the opponent or an organizer confirms it.",
                        verbose_name="members can report their own results",
                    ),
                ),
                (
                    "archived",
                    models.BooleanField(
                        default=False,
                        help_text="It can still be read, but takes no changes.",
                        verbose_name="archived",
                    ),
                ),
                ("is_demo", models.BooleanField(default=False, editable=False)),
                (
                    "organizers",
                    models.ManyToManyField(
                        blank=True, related_name="organized_pools", to=settings.AUTH_USER_MODEL
                    ),
                ),
            ],
            options={
                "verbose_name": "pool",
                "ordering": ["is_demo", "name", "pk"],
            },
        ),
        migrations.CreateModel(
            name="Membership",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "rating",
                    models.FloatField(
                        blank=True,
                        help_text="Their rating before their first game here. Empty for a newcomer's.",
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(5000),
                        ],
                        verbose_name="opening rating",
                    ),
                ),
                (
                    "games",
                    models.PositiveIntegerField(
                        default=0,
                        help_text="Rated games behind that rating. They count towards leaving provisional.",
                        validators=[django.core.validators.MaxValueValidator(1000000)],
                        verbose_name="earlier games",
                    ),
                ),
                (
                    "peak",
                    models.FloatField(
                        blank=True,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(5000),
                        ],
                        verbose_name="peak rating",
                    ),
                ),
                (
                    "floor",
                    models.FloatField(
                        blank=True,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(5000),
                        ],
                        verbose_name="personal floor",
                    ),
                ),
                (
                    "deviation",
                    models.FloatField(
                        blank=True,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(1000),
                        ],
                        verbose_name="deviation",
                    ),
                ),
                (
                    "volatility",
                    models.FloatField(
                        blank=True,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(0.001),
                            django.core.validators.MaxValueValidator(1),
                        ],
                        verbose_name="volatility",
                    ),
                ),
                (
                    "archived",
                    models.BooleanField(
                        default=False,
                        help_text="For someone who has left: unranked and not suggested, with every game kept.",
                        verbose_name="archived",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="memberships",
                        to="players.player",
                    ),
                ),
                (
                    "pool",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="memberships",
                        to="pools.pool",
                    ),
                ),
            ],
            options={
                "verbose_name": "pool membership",
                "indexes": [
                    models.Index(
                        condition=models.Q(("archived", True)), fields=["pool"], name="who_has_left"
                    )
                ],
                "constraints": [
                    models.UniqueConstraint(fields=("pool", "player"), name="in_a_pool_once")
                ],
            },
        ),
        migrations.CreateModel(
            name="Rules",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "starts_on",
                    models.DateField(
                        blank=True,
                        help_text="Empty for the rules that the pool starts with.",
                        null=True,
                        validators=[pools.dates.plausible],
                        verbose_name="in force from",
                    ),
                ),
                (
                    "preset",
                    models.CharField(
                        choices=pools.models.presets,
                        default="club",
                        max_length=20,
                        verbose_name="system",
                    ),
                ),
                ("settings", models.JSONField(blank=True, default=dict, verbose_name="settings")),
                (
                    "pool",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="rules",
                        to="pools.pool",
                    ),
                ),
            ],
            options={
                "verbose_name": "rules",
                "verbose_name_plural": "rules",
                "ordering": [models.OrderBy(models.F("starts_on"), nulls_first=True)],
                "constraints": [
                    models.UniqueConstraint(fields=("pool", "starts_on"), name="one_change_a_day"),
                    models.UniqueConstraint(
                        condition=models.Q(("starts_on", None)),
                        fields=("pool",),
                        name="one_start",
                        violation_error_message="This pool already has rules to start with.",
                    ),
                ],
            },
        ),
    ]
