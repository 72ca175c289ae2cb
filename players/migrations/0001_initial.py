import django.core.validators
import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import players.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Player",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=100, verbose_name="name")),
                ("name_key", models.TextField(db_index=True, editable=False)),
                ("search_key", models.TextField(editable=False)),
                (
                    "note",
                    models.CharField(
                        blank=True,
                        help_text="Tells namesakes apart, such as “the father”. Only organizers see it.",
                        max_length=60,
                        verbose_name="note",
                    ),
                ),
                (
                    "birth_year",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        help_text="Never public. Anyone who may be under 18 is private without consent.",
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(1400),
                            django.core.validators.MaxValueValidator(players.models.this_year),
                        ],
                        verbose_name="birth year",
                    ),
                ),
                (
                    "fide_id",
                    models.PositiveIntegerField(
                        blank=True,
                        db_index=True,
                        null=True,
                        validators=[django.core.validators.MinValueValidator(1)],
                        verbose_name="FIDE id",
                    ),
                ),
                (
                    "private",
                    models.BooleanField(
                        default=False,
                        help_text="Only the player and their pools' organizers see the name.",
                        verbose_name="private",
                    ),
                ),
                (
                    "consent",
                    models.BooleanField(
                        default=False,
                        help_text="Tick this once a parent or guardian has agreed.",
                        verbose_name="consent to show a junior's name",
                    ),
                ),
                (
                    "user",
                    models.OneToOneField(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="player",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="account",
                    ),
                ),
            ],
            options={
                "verbose_name": "player",
                "ordering": ["search_key", "pk"],
            },
        ),
        migrations.CreateModel(
            name="Spelling",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.TextField(db_index=True, verbose_name="spelling")),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="spellings",
                        to="players.player",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("player", "key"), name="spelt_once")
                ],
            },
        ),
    ]
