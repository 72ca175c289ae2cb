import hashlib
from collections import defaultdict
from collections.abc import Collection, Iterable

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from rapidfuzz import process
from rapidfuzz.distance import OSA

from . import names
from .tracked import Tracked

ADULT_AGE = 18


def this_year() -> int:
    return timezone.localdate().year


def private_players() -> Q:
    """`Player.is_private`, for a query."""
    may_be_junior = Q(birth_year__isnull=False, birth_year__gte=this_year() - ADULT_AGE)
    return Q(private=True) | (may_be_junior & Q(consent=False))


class Player(Tracked):
    """A person, shared between pools. Pages get the name from `Viewer.name`, never from here."""

    name = models.CharField(_("name"), max_length=names.LONGEST_NAME)
    name_key = models.TextField(editable=False, db_index=True)
    search_key = models.TextField(editable=False)
    note = models.CharField(
        _("note"),
        max_length=60,
        blank=True,
        help_text=_("Tells namesakes apart, such as “the father”. Only organizers see it."),
    )
    birth_year = models.PositiveSmallIntegerField(
        _("birth year"),
        null=True,
        blank=True,
        validators=[MinValueValidator(1400), MaxValueValidator(this_year)],
        help_text=_("Never public. Anyone who may be under 18 is private without consent."),
    )
    fide_id = models.PositiveIntegerField(
        _("FIDE id"), null=True, blank=True, db_index=True, validators=[MinValueValidator(1)]
    )
    federation_id = models.CharField(_("federation id"), max_length=names.LONGEST_ID, blank=True)
    # From another club. They have a place in one pool, but no rating there: see `Game.guest`.
    guest = models.BooleanField(default=False, editable=False)
    private = models.BooleanField(
        _("private"),
        default=False,
        help_text=_("Only the player and their pools' organizers see the name."),
    )
    consent = models.BooleanField(
        _("consent to show a junior's name"),
        default=False,
        help_text=_("Tick this once a parent or guardian has agreed."),
    )
    user = models.OneToOneField(
        settings.AUTH_USER_MODEL,
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="player",
        verbose_name=_("account"),
    )

    class Meta:
        ordering = ["search_key", "pk"]
        verbose_name = _("player")

    def __str__(self) -> str:
        return f"{self.name} ({self.note})" if self.note else self.name

    def get_absolute_url(self) -> str:
        return reverse("person", args=[self.pk])

    def clean_fields(self, exclude: Collection[str] | None = None) -> None:
        super().clean_fields(exclude)
        try:
            self.name = self.name if "name" in (exclude or ()) else names.checked(self.name)
        except ValidationError as error:
            raise ValidationError({"name": error}) from None

    def before_save(self) -> None:
        self.fill_keys()
        if self.stored is None or self.stored.name_key != self.name_key:
            PrivateNames(but=self.pk).protect(self)

    def fill_keys(self) -> None:
        self.name = names.tidy(self.name)
        self.name_key = names.name_key(self.name)
        self.search_key = names.sort_key(self.name)

    @property
    def is_private(self) -> bool:
        if self.private or self.birth_year is None:
            return self.private
        # Someone born 18 years ago may not have had this year's birthday.
        return not self.consent and self.birth_year >= this_year() - ADULT_AGE


class Spelling(models.Model):
    """Another way of writing a player's name, settled once and then remembered."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="spellings")
    key = models.TextField(_("spelling"), db_index=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "key"], name="spelt_once")]

    def __str__(self) -> str:
        return self.key

    def clean(self) -> None:
        self.key = names.name_key(self.key)


class ErasedName(models.Model):
    """Lets a name that was anonymized be known when it comes again, though it is kept nowhere."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="erased_names")
    digest = models.IntegerField()

    def __str__(self) -> str:
        return f"Erased name of player {self.player_id}"

    @staticmethod
    def digests(name: str, fide_id: int | None = None, federation_id: str = "") -> set[int]:
        keys = {*names.loose_keys(name), *([f"#{fide_id}"] if fide_id else [])}
        if names.is_telling_id(federation_id):
            keys.add(f"%{names.id_key(federation_id)}")
        return ErasedName._short(keys)

    @staticmethod
    def record_digests(player_ids: Iterable[int]) -> set[int]:
        """By these a restore knows the records that were merged into the anonymized one."""
        return ErasedName._short(f"@{pk}" for pk in player_ids)

    @staticmethod
    def _short(keys: Iterable[str]) -> set[int]:
        # So short that countless other texts have the same one.
        short = (hashlib.blake2b(key.encode(), digest_size=4).digest() for key in keys)
        return {int.from_bytes(digest, signed=True) for digest in short}


class PrivateNames:
    """The names that a second record must not give away, whoever makes it and in whatever pool."""

    # In a shorter name, one letter makes another name more often than a slip.
    SHORTEST_WITH_A_SLIP = 9

    def __init__(self, but: int | None = None) -> None:
        private = Player.objects.filter(private_players(), guest=False).exclude(pk=but or 0)
        known = list(private.values_list("name", "fide_id"))
        spellings = Spelling.objects.filter(player__in=private).values_list("key", flat=True)
        spelt = [*(name for name, _id in known), *spellings]
        self.keys = [key for name in spelt for key in names.loose_keys(name)]
        self.by_word = defaultdict(list)
        for words in (names.words_in(names.bare(name)) for name, _id in known):
            for word in words:
                self.by_word[word].append(words)
        self.fide_ids = {fide_id for _name, fide_id in known if fide_id}
        ids = private.values_list("federation_id", flat=True)
        self.federation_ids = set(map(names.id_key, ids)) - {""}
        self.erased = set(ErasedName.objects.values_list("digest", flat=True))

    def protect(self, player: Player) -> None:
        """Make them private if they may be one of these."""
        if (self.keys or self.erased) and not player.is_private:
            name = names.bare(player.name)
            words = names.words_in(name)
            forms = {player.name, name, " ".join(words[:1] + words[1:][-1:])}
            ids = player.fide_id, player.federation_id
            player.private = (
                player.fide_id in self.fide_ids
                or names.id_key(player.federation_id) in self.federation_ids
                or any(self.erased & ErasedName.digests(form, *ids) for form in forms)
                or any(map(self._has, names.loose_keys(player.name) | names.loose_keys(name)))
                or any(
                    names.is_within(*sorted([words, other], key=len))
                    for word in words
                    for other in self.by_word.get(word, ())
                )
            )

    def _has(self, key: str) -> bool:
        slips = len(key) >= self.SHORTEST_WITH_A_SLIP and key.isalpha()
        return bool(process.extractOne(key, self.keys, scorer=OSA.distance, score_cutoff=slips))
