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
from players.lock import writing
from pools.models import Pool
from pools.systems.words import say
from tournaments.models import Board

from .awards import Contest, contests
from .figures import campaigns
from .models import Award, AwardKey, Season

# Awards take longer to work out than ratings, so those of more games, or of several seasons, are
# left to `serve`.
MOST_GAMES_CHECKED_AT_ONCE = 2000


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
        changelog.record(season.pool, say("Closed the season “{name}”", name=season.name))


def reopen_season(season: Season) -> None:
    with _locked(season) as season:
        if season.closed_on:
            season.awards.all().delete()
            season.closed_on, season.let_stand = None, ""
            season.in_question = season.unchecked = False
            season.save()
            changelog.record(season.pool, say("Reopened the season “{name}”", name=season.name))


def let_awards_stand(season: Season, seen: str) -> None:
    """End the warning, if `seen` is still the digest of the differences."""
    with _locked(season) as season:
        if not (season.in_question or season.unchecked):
            return
        if seen != digest(differences(season, _contests(season))):
            raise ValidationError(_("The results have changed again. Look at them once more."))
        season.in_question, season.let_stand = False, seen
        season.save()
        changelog.record(season.pool, say("Let the awards of “{name}” stand", name=season.name))


def check_closed_seasons(
    pool: Pool, since: date, store: Callable[[], object] = lambda: None, **kwargs: Any
) -> list[str]:
    """After a replay from `since`, mark the closed seasons whose awards it would change."""
    closed = pool.seasons.filter(ends_on__gte=since).exclude(closed_on=None)
    if not (seasons := list(closed)):
        return []
    games = pool.games.filter(played_on__range=(seasons[0].starts_on, seasons[0].ends_on))
    if len(seasons) > 1 or games[MOST_GAMES_CHECKED_AT_ONCE:].exists():
        closed.update(unchecked=True)
        return [
            _("The awards of closed seasons are checked afterwards. You are warned of any change.")
        ]
    store()
    return [said] if (said := _check(seasons[0])) else []


def check_unchecked() -> None:
    """One at a time, so that nobody waits long for the write lock."""
    while Season.objects.filter(unchecked=True).exists():
        with writing():
            for season in Season.objects.filter(unchecked=True)[:1]:
                _check(season)


def _check(season: Season) -> str:
    found = differences(season, _contests(season))
    season.in_question, season.unchecked = is_in_question(season, found), False
    season.save(update_fields=["in_question", "unchecked"])
    text = _("The closed season “%(name)s” would have had other awards: %(awards)s.")
    awards = ", ".join(each.title for each in found)
    return text % {"name": season, "awards": awards} if season.in_question else ""


def is_in_question(season: Season, found: list[ChangedAward]) -> bool:
    return bool(found) and digest(found) != season.let_stand


def waiting_reports(season: Season) -> int:
    return (
        season.pool.reports.cases()
        .filter(played_on__range=(season.starts_on, season.ends_on))
        .count()
    )


def unplayed_boards(season: Season) -> int:
    """Of competitions, whose winners they could change."""
    running = season.pool.tournaments.running()
    boards = Board.objects.open().filter(round__tournament__in=running)
    return boards.filter(round__day__range=(season.starts_on, season.ends_on)).count()


def outlook(season: Season, contests: list[Contest]) -> str:
    """A digest of what an organizer sees beside the button that closes it."""
    seen = [_outcome(contest.winners) for contest in contests], waiting_reports(season)
    return hashlib.sha256(repr(seen).encode()).hexdigest()


def by_award(awards: Iterable[Award]) -> dict[AwardKey, list[Award]]:
    """Joint winners together."""
    grouped = defaultdict(list)
    for award in awards:
        grouped[award.key].append(award)
    return dict(grouped)


def given_awards(season: Season) -> dict[AwardKey, list[Award]]:
    return by_award(season.awards.select_related("player", "opponent"))


def differences(season: Season, contests: list[Contest]) -> list[ChangedAward]:
    given = given_awards(season)
    every = (ChangedAward(each.title, given.get(each.key, []), each.winners) for each in contests)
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
