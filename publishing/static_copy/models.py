from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils.translation import gettext_lazy as _

from players.lock import writing
from pools.models import Pool


class Publication(models.Model):
    """Where the club publishes, and what it last put there. The password is not here."""

    class Protocol(models.TextChoices):
        FTPS = "ftps", _("FTPS (FTP with TLS)")
        SFTP = "sftp", _("SFTP (over SSH)")

    address = models.URLField(
        _("public address"),
        blank=True,
        help_text=_("Where members will find it, such as https://example.org/ratings/."),
    )
    protocol = models.CharField(_("protocol"), max_length=4, choices=Protocol, default="ftps")
    host = models.CharField(_("server"), max_length=253, blank=True)
    port = models.PositiveIntegerField(
        _("port"),
        null=True,
        blank=True,
        validators=[MinValueValidator(1), MaxValueValidator(65535)],
        help_text=_("Empty for the usual one."),
    )
    username = models.CharField(_("user name"), max_length=200, blank=True)
    folder = models.CharField(
        _("folder"),
        max_length=200,
        blank=True,
        help_text=_("A folder of its own, such as public_html/ratings."),
    )
    # On the same server, and still to be emptied of our pages.
    former_folders = models.JSONField(default=list)
    # The fingerprint of the SSH server that an admin has accepted.
    host_key = models.CharField(max_length=100, blank=True)
    paused = models.BooleanField(default=False)

    published_at = models.DateTimeField(null=True)
    # A digest of the data that it was made from.
    made_from = models.SlugField(max_length=64, blank=True, db_index=False)
    # The ids of the players that it names, of its pools, and of those whose ratings it shows.
    shown = models.JSONField(default=dict)

    def __str__(self) -> str:
        return "Publication"

    @property
    def account(self) -> list[object]:
        """What a password is for."""
        return [self.protocol, self.host, self.port, self.username]

    @classmethod
    def current(cls) -> "Publication":
        return cls.objects.first() or cls(pk=1)

    @classmethod
    def change(cls, **values: object) -> None:
        with writing():
            cls.objects.update_or_create(values, pk=1)


def pause_publishing() -> None:
    """Until an admin resumes it. A club that has never set it up has nothing to pause."""
    with writing():
        Publication.objects.update(paused=True, made_from="")


def published_address(pool: Pool) -> str:
    """Of its front page, which is there even while the latest recap is not. Empty if unknown."""
    site = Publication.current()
    is_there = site.address and site.published_at and pool.pk in site.shown.get("pools", ())
    return f"{site.address}pools/{pool.slug}/index.html" if is_there and pool.public else ""
