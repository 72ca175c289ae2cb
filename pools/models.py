from contextlib import AbstractContextManager
from datetime import date, timedelta
from functools import cached_property
from hashlib import sha256
from typing import ClassVar, NamedTuple
from zoneinfo import available_timezones

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator, RegexValidator
from django.db import models
from django.db.models import Exists, F, Q, Subquery
from django.urls import reverse
from django.utils import timezone, translation
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from players.models import Player
from players.tracked import Tracked, TrackedQuerySet
from players.viewer import Viewer

from .dates import plausible
from .languages import languages
from .systems import PRESETS
from .systems.base import State, System
from .systems.replay import Rulebook, can_follow
from .systems.settings import SettingError

DEFAULT_PRESET = "club"
DEFAULT_COLOUR = "#1d6a4e"
USUAL_SIDES = {
    "White": _("White"),
    "Black": _("Black"),
    "Home": pgettext_lazy("side", "Home"),
    "Away": pgettext_lazy("side", "Away"),
}
HIGHEST_RATING = 5000
RATING_RANGE = [MinValueValidator(0), MaxValueValidator(HIGHEST_RATING)]
# The fields of a Membership that a replay starts from.
OPENING_VALUES = ("rating", "games", "peak", "floor", "deviation", "volatility")


def time_zones() -> list[tuple[str, str]]:
    places = sorted(zone for zone in available_timezones() if "/" in zone and zone[:4] != "Etc/")
    return [(zone, zone.replace("_", " ")) for zone in ["UTC", *places]]


def presets() -> list[tuple[str, str]]:
    return [(key, system.title.render(gettext)) for key, system in PRESETS.items()]


def first_boundary(system: System, day: date) -> date:
    """When rules dated that day start: one dated within a month waits for the next."""
    start = system.unit.start(day)
    return day if start == day else system.unit.start(start + timedelta(days=31))


class Club(models.Model):
    """The one club that this site serves."""

    name = models.CharField(_("club's name"), max_length=80, default="Club ratings")
    language = models.CharField(
        _("language"),
        max_length=15,
        default="en-gb",
        choices=languages,
        help_text=_(
            "For printouts, the TV and the chat. On screen, each reader's own comes first."
        ),
    )
    time_zone = models.CharField(
        _("time zone"),
        max_length=64,
        default="UTC",
        choices=time_zones,
        help_text=_("Decides what “today” is when results are entered."),
    )
    city = models.CharField(_("city"), max_length=80, blank=True)
    federation = models.CharField(
        _("federation"), max_length=3, blank=True, help_text=_("FIDE's code, such as ENG.")
    )
    chief_arbiter = models.CharField(
        _("chief arbiter"),
        max_length=100,
        blank=True,
        help_text=_("These three go into a tournament's TRF, which its readers can download."),
    )
    colour = models.CharField(
        _("colour"),
        max_length=7,
        default=DEFAULT_COLOUR,
        validators=[RegexValidator(r"\A#[0-9a-fA-F]{6}\Z", _("Give a colour such as #1d6a4e."))],
        help_text=_("For links and buttons. It is made darker or lighter where it would not read."),
    )
    # A PNG. It is here, and not in a file, so that every backup has it.
    logo = models.BinaryField(default=b"")
    logo_digest = models.SlugField(blank=True, editable=False, db_index=False)
    # That of imported text which is not Unicode. Empty until someone has confirmed one.
    code_page = models.CharField(max_length=30, blank=True, editable=False)

    def __str__(self) -> str:
        return self.name

    def speaking(self) -> AbstractContextManager[None]:
        return translation.override(self.language)

    @classmethod
    def current(cls) -> "Club":
        return cls.objects.defer("logo").first() or cls()

    @property
    def has_own_colour(self) -> bool:
        return self.colour != DEFAULT_COLOUR

    @property
    def has_own_look(self) -> bool:
        return self.has_own_colour or bool(self.logo_digest)

    @property
    def look(self) -> str:
        """For the address of whatever is made from its colour and logo."""
        return self.colour[1:] + self.logo_digest

    def set_logo(self, png: bytes) -> None:
        self.logo, self.logo_digest = png, sha256(png).hexdigest()[:10] if png else ""


class PoolQuerySet(TrackedQuerySet["Pool"]):
    def visible_to(self, viewer: Viewer) -> "PoolQuerySet":
        if viewer.is_admin:
            return self
        if viewer.user is None or viewer.is_lent:
            return self.filter(Q(public=True) | Q(pk__in=viewer.organized_pools))
        plays_in = Membership.objects.filter(player__user=viewer.user, archived=False)
        return self.filter(
            Q(public=True) | Q(pk__in=viewer.organized_pools) | Q(pk__in=plays_in.values("pool"))
        )


class InUse(NamedTuple):
    # The kinds of its tournaments, club nights included.
    formats: set[str]
    seasons: bool
    last_played: date | None


class Pool(Tracked):
    """One rating list, with its own rules, players and games."""

    name = models.CharField(_("name"), max_length=80)
    slug = models.SlugField(_("web address"), unique=True)
    description = models.CharField(
        _("description"),
        max_length=200,
        blank=True,
        help_text=_("One line under the name, such as the time control."),
    )
    public = models.BooleanField(
        _("public"),
        default=True,
        help_text=_("Otherwise members only: just its players and organizers, once signed in."),
    )
    first_side = models.CharField(_("first side"), max_length=20, default="White")
    second_side = models.CharField(_("second side"), max_length=20, default="Black")
    draws = models.BooleanField(_("games can be drawn"), default=True)
    scores = models.BooleanField(
        _("games have scores"), default=False, help_text=_("Such as 11-7, or 6-4 3-6 7-5.")
    )
    members_report = models.BooleanField(
        _("members can report their own results"),
        default=False,
        help_text=_("A report counts once the opponent or an organizer confirms it."),
    )
    hide_ratings = models.BooleanField(
        _("show ratings to organizers only"),
        default=False,
        help_text=_("Everyone else sees games and competitions, but no rating and no ranking."),
    )
    private_newcomers = models.BooleanField(
        _("new players start private"),
        default=False,
        help_text=_("For children: a name is not public just because no birth year was given."),
    )
    archived = models.BooleanField(
        _("archived"), default=False, help_text=_("It can still be read, but takes no changes.")
    )
    is_demo = models.BooleanField(default=False, editable=False)
    # {preset: [[date, settings], …]} of each system that it has left, in case it goes back.
    former_rules = models.JSONField(default=dict, editable=False)
    organizers = models.ManyToManyField(
        settings.AUTH_USER_MODEL, related_name="organized_pools", blank=True
    )

    objects: ClassVar = PoolQuerySet.as_manager()

    class Meta:
        ordering = ["is_demo", "name", "pk"]
        verbose_name = _("pool")

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("leaderboard", args=[self.slug])

    @property
    def sides(self) -> tuple[str, str]:
        """The usual names are stored in English, so that every reader gets their own."""
        first, second = (
            USUAL_SIDES.get(name, name) for name in (self.first_side, self.second_side)
        )
        return str(first), str(second)

    def shows_ratings_to(self, viewer: Viewer) -> bool:
        return not self.hide_ratings or viewer.organizes(self.pk)

    def protect(self, newcomer: Player) -> None:
        """Before one who is new to the site is saved. A birth year or consent speaks for itself."""
        if self.private_newcomers and newcomer.birth_year is None and not newcomer.consent:
            newcomer.private = True

    def members(self) -> models.QuerySet["Membership"]:
        """Its memberships, without those of guests."""
        return self.memberships.filter(player__guest=False)

    def guests(self) -> models.QuerySet[Player]:
        return Player.objects.filter(guest=True, memberships__pool=self)

    @cached_property
    def in_use(self) -> InUse:
        """In one query, since every page's tabs ask."""
        own = Pool.objects.filter(pk=self.pk).order_by()
        latest = self.games.not_void().reverse().values("played_on")[:1]
        rows = own.values_list("tournaments__kind", Exists(self.seasons.all()), Subquery(latest))
        kinds, seasons, days = zip(*rows.distinct(), strict=True)
        return InUse(set(filter(None, kinds)), seasons[0], days[0])

    @cached_property
    def rulebook(self) -> Rulebook:
        rules = list(self.rules.all())
        if not rules:
            return Rulebook(PRESETS[DEFAULT_PRESET]())
        changes = [(change.starts_on, change.system) for change in rules[1:] if change.starts_on]
        return Rulebook(rules[0].system, changes)

    @property
    def system(self) -> System:
        """The rules in force today."""
        return self.rulebook.on(timezone.localdate())

    @property
    def needs_a_rated_player(self) -> bool:
        """Whether, as under FIDE's rules, no number of games among newcomers would rate anyone."""
        newcomer = self.system.prepare(State(), timezone.localdate())
        return (
            self.system.why_unrated(newcomer, newcomer) is not None
            and not self.standings.exclude(rating=None).exists()
        )


class Rules(Tracked):
    pool = models.ForeignKey(Pool, models.CASCADE, related_name="rules")
    starts_on = models.DateField(
        _("in force from"),
        null=True,
        blank=True,
        validators=[plausible],
        help_text=_("Empty for the rules that the pool starts with."),
    )
    preset = models.CharField(_("system"), max_length=20, choices=presets, default=DEFAULT_PRESET)
    settings = models.JSONField(_("settings"), default=dict, blank=True)

    class Meta:
        ordering = [F("starts_on").asc(nulls_first=True)]
        verbose_name = verbose_name_plural = pgettext_lazy("of a pool", "rules")
        constraints = [
            models.UniqueConstraint(fields=["pool", "starts_on"], name="one_change_a_day"),
            models.UniqueConstraint(
                fields=["pool"],
                condition=Q(starts_on=None),
                name="one_start",
                violation_error_message=_("This pool already has rules to start with."),
            ),
        ]

    def __str__(self) -> str:
        return f"{self.pool}: {self.preset} {self.starts_on or ''}".strip()

    @property
    def system(self) -> System:
        return PRESETS[self.preset].from_settings(self.settings or {})

    @property
    def takes_effect(self) -> date | None:
        return self.starts_on and first_boundary(self.system, self.starts_on)

    def clean(self) -> None:
        if self.preset not in PRESETS or self.pool_id is None:
            return
        self.settings = self.settings or {}
        if not isinstance(self.settings, dict):
            raise ValidationError(_("The settings must be an object of names and values."))
        try:
            system = self.system
        except SettingError as error:
            raise ValidationError(str(error)) from None
        others = Rules.objects.filter(pool=self.pool_id).exclude(pk=self.pk)
        if self.starts_on and not others.filter(starts_on=None).exists():
            raise ValidationError(_("A change from a date needs earlier rules, with no date."))
        if not all(can_follow(system, other.system) for other in others):
            raise ValidationError(
                _("The system and its rating period can only change for the whole history.")
            )


class Membership(Tracked):
    """A player's place in a pool, with what they brought to it."""

    pool = models.ForeignKey(Pool, models.CASCADE, related_name="memberships")
    player = models.ForeignKey(Player, models.CASCADE, related_name="memberships")
    rating = models.FloatField(
        _("opening rating"),
        null=True,
        blank=True,
        validators=RATING_RANGE,
        help_text=_("Their rating before their first game here. Empty for a newcomer's."),
    )
    games = models.PositiveIntegerField(
        _("earlier games"),
        default=0,
        validators=[MaxValueValidator(1_000_000)],
        help_text=_("Rated games behind that rating. They count towards leaving provisional."),
    )
    peak = models.FloatField(_("peak rating"), null=True, blank=True, validators=RATING_RANGE)
    floor = models.FloatField(_("personal floor"), null=True, blank=True, validators=RATING_RANGE)
    deviation = models.FloatField(
        _("deviation"),
        null=True,
        blank=True,
        validators=[MinValueValidator(1), MaxValueValidator(1000)],
    )
    volatility = models.FloatField(
        _("volatility"),
        null=True,
        blank=True,
        validators=[MinValueValidator(0.001), MaxValueValidator(1)],
    )
    archived = models.BooleanField(
        _("archived"),
        default=False,
        help_text=_("For someone who has left: unranked and not suggested, with every game kept."),
    )

    class Meta:
        verbose_name = _("pool membership")
        constraints = [models.UniqueConstraint(fields=["pool", "player"], name="in_a_pool_once")]
        indexes = [models.Index(fields=["pool"], condition=Q(archived=True), name="who_has_left")]

    def __str__(self) -> str:
        return f"{self.player} in {self.pool}"


class Sending(models.Model):
    """What came of a form, to show if it is sent again. See sending.py."""

    # Digests: of the form's ticket and address, and of what was typed in it.
    key = models.CharField(max_length=64, unique=True)
    digest = models.CharField(max_length=64)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    # If it signed them in: the hash that ends their sessions when their password changes.
    session_hash = models.CharField(max_length=64, blank=True)
    address = models.TextField()
    # [level, text]
    messages = models.JSONField()
    at = models.DateTimeField(auto_now=True, db_index=True)

    def __str__(self) -> str:
        return f"Sending {self.pk}"
