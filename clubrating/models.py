import secrets
from datetime import timedelta

from django.conf import settings
from django.contrib.auth.models import User
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from members.tokens import digest
from players.models import Player
from pools.models import Pool


class LinkQuerySet(models.QuerySet["Link"]):
    def open(self) -> "LinkQuerySet":
        return self.filter(expires__gt=timezone.now())

    def with_token(self, token: str) -> "LinkQuerySet":
        return self.open().filter(digest=digest(token))


class Link(models.Model):
    """A secret address that works once, so that a club needs no mail server.

    Only its digest is stored: neither the database nor a backup can give one away.
    """

    class Purpose(models.TextChoices):
        SET_UP = "set-up", _("set up the site")
        ADMIN = "admin", _("become an admin")
        ORGANIZE = "organize", _("organize a pool")
        CLAIM = "claim", _("claim a player's record")
        RESET = "reset", _("choose a new password")
        TAKE_OVER = "take-over", _("take over a restored club")
        UNDO = "undo", _("undo a restore")

    purpose = models.CharField(max_length=10, choices=Purpose)
    digest = models.CharField(max_length=64, unique=True, editable=False)
    expires = models.DateTimeField()
    pool = models.ForeignKey(Pool, models.CASCADE, null=True, blank=True, related_name="links")
    player = models.ForeignKey(Player, models.CASCADE, null=True, blank=True, related_name="links")
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, blank=True, related_name="links"
    )

    # Empty for the command line.
    made_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, editable=False, related_name="+"
    )

    objects = LinkQuerySet.as_manager()

    # Known only to the instance that `issue` returns.
    path = ""

    def __str__(self) -> str:
        return self.get_purpose_display()

    @classmethod
    def issue(
        cls, purpose: str, made_by: User | None = None, token: str = "", **about: models.Model
    ) -> "Link":
        """Several people may be invited to one role at once; any other link replaces its like."""
        cls.objects.filter(expires__lte=timezone.now()).delete()
        invitation = purpose in (cls.Purpose.ADMIN, cls.Purpose.ORGANIZE)
        if not invitation:
            cls.objects.filter(purpose=purpose, **about).delete()
        lifetime = timedelta(days=7 if invitation or purpose == cls.Purpose.CLAIM else 1)
        token = token or secrets.token_urlsafe(24)
        link = cls.objects.create(
            purpose=purpose,
            digest=digest(token),
            expires=timezone.now() + lifetime,
            made_by=made_by,
            **about,
        )
        link.path = reverse("welcome", args=[token])
        return link

    def still_applies(self) -> bool:
        if self.purpose == self.Purpose.SET_UP:
            return not User.objects.filter(is_superuser=True).exists()
        if self.purpose == self.Purpose.TAKE_OVER:
            # Once an admin is in, they can invite whoever else is to be one.
            admins = User.objects.filter(is_superuser=True)
            return not admins.filter(last_login__gt=LastRestore.objects.get().at).exists()
        if self.purpose == self.Purpose.CLAIM:
            return self.player is not None and self.player.user_id is None
        return self.user is None or self.user.is_active


class LastRestore(models.Model):
    """What one restore leaves for its undo, and for the next. See `backups.wishes`."""

    at = models.DateTimeField(default=timezone.now)
    # The stored backup of what it replaced. Empty if that was an empty database.
    replaced = models.SlugField(max_length=80, blank=True, db_index=False)
    # The wishes of those who were not in the backup, as another may have them.
    unmet = models.JSONField(default=list)
    # The players and pools that were more private in the backup than in what it replaced.
    brought_back = models.JSONField(default=list)

    def __str__(self) -> str:
        return f"Restore of {self.at}"
