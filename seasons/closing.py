"""Freezing a season's awards, and noticing when later changes would have given others."""

import hashlib
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date
from typing import Any

from django.core.exceptions import ValidationError
from django.utils import timezone
from django.utils.translation import gettext as _

from games import changelog, ledger
from pools.models import Pool

from .awards import Contest, contests
from .figures import campaigns
from .models import Award, Season, award_title


@dataclass(frozen=True)
class ChangedAward:
    """An award as it was given, and as the games now have it."""

    title: str
    given: list[Award]
    now: list[Award]

    @property
    def same_winners(self) -> bool:
        return {award.player_id for award in self.given} == {award.player_id for award in self.now}


def close_season(season: Season, seen: str = "") -> None:
    """`seen` is its `outlook` as the organizer had it."""
    with _locked(season) as season:
        if season.closed_on:
            return
        if not season.can_close:
            raise ValidationError(
                _("A season can be closed from its last day. To end it sooner, change its dates.")
            )
        now = _contests(season)
        if seen and seen != outlook(season, now):
            raise ValidationError(
                _("Results or reports have come in since. Look once more, then close it.")
            )
        winners = [award for contest in now for award in contest.winners]
        for award in winners:
            award.season = season
        Award.objects.bulk_create(winners)
        season.closed_on = timezone.localdate()
        season.save()
        changelog.record(season.pool, _("Closed the season “%s”") % season.name)


def reopen_season(season: Season) -> None:
    with _locked(season) as season:
        if season.closed_on:
            season.awards.all().delete()
            season.closed_on, season.in_question, season.let_stand = None, False, ""
            season.save()
            changelog.record(season.pool, _("Reopened the season “%s”") % season.name)


def let_awards_stand(season: Season, seen: str) -> None:
    """End the warning, if `seen` is still the digest of the differences."""
    with _locked(season) as season:
        if not season.in_question:
            return
        if seen != digest(differences(season, _contests(season))):
            raise ValidationError(_("The results have changed again. Look at them once more."))
        season.in_question, season.let_stand = False, seen
        season.save()
        changelog.record(season.pool, _("Let the awards of “%s” stand") % season.name)


def check_closed_seasons(
    pool: Pool, since: date, store: Callable[[], object] = lambda: None, **kwargs: Any
) -> list[str]:
    """After a replay from `since`, mark the closed seasons whose awards it would change."""
    said = []
    for season in pool.seasons.filter(ends_on__gte=since).exclude(closed_on=None):
        store()
        found = differences(season, _contests(season))
        season.in_question = bool(found) and digest(found) != season.let_stand
        season.save(update_fields=["in_question"])
        if season.in_question:
            text = _("The closed season “%(name)s” would have had other awards: %(awards)s.")
            said.append(text % {"name": season, "awards": ", ".join(each.title for each in found)})
    return said


def waiting_reports(season: Season) -> int:
    return (
        season.pool.reports.cases()
        .filter(played_on__range=(season.starts_on, season.ends_on))
        .count()
    )


def outlook(season: Season, contests: list[Contest]) -> str:
    """A digest of what an organizer sees beside the button that closes it."""
    seen = [_outcome(contest.winners) for contest in contests], waiting_reports(season)
    return hashlib.sha256(repr(seen).encode()).hexdigest()


def by_award(awards: Iterable[Award]) -> dict[tuple[str, int, int], list[Award]]:
    """Joint winners together."""
    grouped = defaultdict(list)
    for award in awards:
        grouped[award.key].append(award)
    return dict(grouped)


def given_awards(season: Season) -> dict[tuple[str, int, int], list[Award]]:
    return by_award(season.awards.select_related("player", "opponent"))


def differences(season: Season, contests: list[Contest]) -> list[ChangedAward]:
    given = given_awards(season)
    now = {contest.key: contest.winners for contest in contests}
    every = (
        ChangedAward(award_title(*key), given.get(key, []), now.get(key, [])) for key in now | given
    )
    return [each for each in every if _outcome(each.given) != _outcome(each.now)]


def digest(found: list[ChangedAward]) -> str:
    outcomes = [(_outcome(each.given), _outcome(each.now)) for each in found]
    return hashlib.sha256(repr(outcomes).encode()).hexdigest()


def _outcome(winners: list[Award]) -> list[tuple[str, int, int]]:
    return sorted({(str(award.kind), award.player_id, award.value) for award in winners})


def _contests(season: Season) -> list[Contest]:
    return contests(season, campaigns(season))


@contextmanager
def _locked(season: Season) -> Iterator[Season]:
    """The season as it is once no game can change, so that no correction slips past unnoticed."""
    with ledger.batch(season.pool):
        current = Season.objects.filter(pk=season.pk).first()
        if current is None:
            raise ValidationError(_("This season has been deleted."))
        yield current
