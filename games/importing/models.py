"""What each import did, so that it can be recognized and undone. Only a draft holds names."""

import hashlib
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from datetime import timedelta

from django.conf import settings
from django.core.serializers.json import DjangoJSONEncoder
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.models import Adjustment, Event, Game
from players.models import Player, Spelling
from pools.facts import worded
from pools.models import Membership, Pool

DRAFT_LIFE = timedelta(hours=24)
# [first id, last id] for each stretch of a file's games whose ids follow one another.
Runs = list[list[int]]


def as_runs(ids: Iterable[int]) -> Runs:
    runs: Runs = []
    for pk in ids:
        if runs and runs[-1][1] == pk - 1:
            runs[-1][1] = pk
        else:
            runs.append([pk, pk])
    return runs


def in_runs(runs: Runs, rising_ids: Sequence[int]) -> Iterator[int]:
    """Those of the ids that a file had, in its order."""
    for first, last in runs:
        yield from rising_ids[bisect_left(rising_ids, first) : bisect_right(rising_ids, last)]


def digest(*parts: object) -> int:
    """Eight bytes by which the same text is known again without being kept."""
    return digest_bytes("\n".join(map(str, parts)).encode(errors="replace"))


def hex_digest(*parts: object) -> str:
    """`digest`, fit to name a field of a form."""
    return f"{digest(*parts) % 2**64:x}"


def digest_bytes(data: bytes) -> int:
    return int.from_bytes(hashlib.blake2b(data, digest_size=8).digest(), signed=True)


class Kind(models.TextChoices):
    GAMES = "games", _("Games")
    PLAYERS = "players", _("Players")


class DraftQuerySet(models.QuerySet["Draft"]):
    def delete_expired(self) -> None:
        expired = self.filter(at__lt=timezone.now() - DRAFT_LIFE)
        if expired.exists():
            expired.delete()


class Draft(models.Model):
    """An uploaded file and its uploader's answers, until they confirm or cancel."""

    pool = models.ForeignKey(Pool, models.CASCADE, related_name="import_drafts")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    at = models.DateTimeField(default=timezone.now)
    kind = models.CharField(max_length=10, choices=Kind)
    file_name = models.CharField(max_length=100, blank=True)
    data = models.BinaryField()
    choices = models.JSONField(default=dict, editable=False)
    # [name, rating] from the old spreadsheet, to set beside the new ratings.
    old_ratings = models.JSONField(default=list, editable=False)

    objects = DraftQuerySet.as_manager()

    def __str__(self) -> str:
        return f"Draft {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("import_review", args=[self.pool.slug, self.pk])


class Import(models.Model):
    pool = models.ForeignKey(Pool, models.CASCADE, related_name="imports")
    # Empty for the command line.
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    at = models.DateTimeField(default=timezone.now)
    kind = models.CharField(max_length=10, choices=Kind)
    file_name = models.CharField(max_length=100, blank=True)
    # What it did: see pools/facts.py. One from before there were languages has a `summary`.
    fact = models.JSONField(null=True)
    summary = models.TextField(blank=True)
    # The id that its draft had, by which a confirmation sent twice finds what the first did.
    draft_number = models.BigIntegerField(null=True)
    # Shared by the imports of one spreadsheet as it grows: the id of the first.
    sheet = models.BigIntegerField(null=True)
    file_digest = models.BigIntegerField(null=True)
    # The date given to rows that had none.
    default_date = models.DateField(null=True)
    events = models.ManyToManyField(Event, related_name="imports", editable=False)
    # Those of the readers' Options that answered a question, and so hold for this sheet.
    answers = models.JSONField(default=dict, editable=False)
    # Every game that the file had, new or not, in its order: see Runs.
    games_had = models.JSONField(default=list, editable=False)
    # For a TRF, or a competition's results. The tournaments app keeps these two.
    tournament = models.BigIntegerField(null=True, editable=False)
    tournament_changes = models.JSONField(default=list, editable=False)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return worded(self.fact) or self.summary


class ImportedRow(models.Model):
    """A row as its file had it, and the game or adjustment that it stands for."""

    source = models.ForeignKey(Import, models.CASCADE, related_name="rows")
    digest = models.BigIntegerField()
    game = models.ForeignKey(Game, models.CASCADE, null=True, related_name="imported_rows")
    adjustment = models.ForeignKey(
        Adjustment, models.CASCADE, null=True, db_index=False, related_name="imported_rows"
    )
    # False where the row was found to be a game that the pool had already.
    added = models.BooleanField()
    # What `digest` leaves out. 0 stands for an empty cell, and None for what was not recorded.
    rated = models.BooleanField(null=True)
    event_digest = models.BigIntegerField(null=True)
    round_digest = models.BigIntegerField(null=True)

    def __str__(self) -> str:
        return f"Row of import {self.source_id}"


class ImportedName(models.Model):
    """Whom a file meant by a name, which still holds after they are renamed."""

    source = models.ForeignKey(Import, models.CASCADE, related_name="names")
    player = models.ForeignKey(Player, models.CASCADE, related_name="imported_names")
    # Of the name alone, and of the name with the file's own id for it. Empty once anonymized.
    name_digest = models.BigIntegerField(null=True)
    id_digest = models.BigIntegerField(null=True)
    created = models.BooleanField(default=False)
    enrolled = models.BooleanField(default=False)
    # The one that this import taught.
    spelling = models.ForeignKey(Spelling, models.SET_NULL, null=True, related_name="+")

    def __str__(self) -> str:
        return f"Name in import {self.source_id}"


class Edit(models.Model):
    """The values that an import gave one game, person or membership, changed or not."""

    source = models.ForeignKey(Import, models.CASCADE, related_name="edits")
    game = models.ForeignKey(Game, models.CASCADE, null=True, related_name="+")
    player = models.ForeignKey(Player, models.CASCADE, null=True, related_name="import_edits")
    membership = models.ForeignKey(Membership, models.CASCADE, null=True, related_name="+")
    # {field: [old, new]}
    changes = models.JSONField(encoder=DjangoJSONEncoder)

    def __str__(self) -> str:
        return f"Change by import {self.source_id}"

    @property
    def subject(self) -> tuple[int | None, ...]:
        return self.game_id, self.player_id, self.membership_id
