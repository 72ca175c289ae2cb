from django.db import models
from django.utils.translation import gettext_lazy as _

from pools.models import Pool


class Chat(models.Model):
    """How posting to the club's one chat is going. Its address is a secret, and is not here."""

    paused = models.BooleanField(default=False)
    # Since the last message that arrived.
    failures = models.PositiveIntegerField(default=0)
    # The HTTP status of the last failure, if it had one. A service's own words may hold the token.
    status = models.PositiveSmallIntegerField(null=True)
    next_try = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return "Chat"

    @classmethod
    def current(cls) -> "Chat":
        return cls.objects.first() or cls()

    @classmethod
    def change(cls, **values: object) -> None:
        cls.objects.update_or_create(values, pk=1)


class Posts(models.TextChoices):
    NOTHING = "nothing", _("Nothing")
    RECAPS = "recaps", _("A recap of each night")
    EVERYTHING = "everything", _("Results and recaps")


class PostingChoice(models.Model):
    """What an admin has chosen for a pool to post."""

    pool = models.OneToOneField(Pool, models.CASCADE, related_name="+")
    posts = models.CharField(max_length=10, choices=Posts)
    # A choice made for a public pool lapses if the pool closes its doors.
    for_members_only = models.BooleanField()

    def __str__(self) -> str:
        return f"{self.pool}: {self.posts}"


def posts_of(pool: Pool, choices: list[PostingChoice] | None = None) -> str:
    for choice in PostingChoice.objects.filter(pool=pool) if choices is None else choices:
        if choice.pool_id == pool.pk and (pool.public or choice.for_members_only):
            return choice.posts
    return Posts.RECAPS if pool.public and not pool.is_demo else Posts.NOTHING


class MessageQuerySet(models.QuerySet["ChatMessage"]):
    def waiting(self) -> "MessageQuerySet":
        return self.filter(sent_at=None)

    def sent(self) -> "MessageQuerySet":
        return self.exclude(sent_at=None)


class ChatMessage(models.Model):
    """Something to tell, which is put into words only when it is sent."""

    class Kind(models.TextChoices):
        RESULT = "result"
        # It goes by itself, if the day had enough games.
        RECAP = "recap"
        ASKED_RECAP = "asked recap"
        TEST = "test"

    kind = models.CharField(max_length=12, choices=Kind)
    pool = models.ForeignKey(Pool, models.CASCADE, null=True, related_name="+")
    # No foreign key: a message must not keep a game from being deleted or its import undone.
    game_id = models.BigIntegerField(null=True, db_index=True)
    day = models.DateField(null=True)
    due_at = models.DateTimeField()
    sent_at = models.DateTimeField(null=True, db_index=True)

    objects = MessageQuerySet.as_manager()

    class Meta:
        ordering = ["due_at", "pk"]

    def __str__(self) -> str:
        return f"{self.kind} {self.pk}"
