"""Which night it is, and who is here."""

from collections.abc import Collection, Iterable
from datetime import date, datetime, time, timedelta

from django.utils import timezone

from players.models import Player
from pools.models import Pool

from .models import Arrival

# A night goes on past midnight, until this hour.
CLOSING_HOUR = 4
LATELY = timedelta(days=120)


def tonight() -> date:
    return (timezone.localtime() - timedelta(hours=CLOSING_HOUR)).date()


def is_tonight(day: date) -> bool:
    return tonight() <= day <= timezone.localdate()


def closing_time() -> datetime:
    return timezone.make_aware(datetime.combine(tonight() + timedelta(1), time(CLOSING_HOUR)))


def here(pool: Pool) -> list[Player]:
    return list(Player.objects.filter(arrivals__pool=pool, arrivals__day=tonight()))


def note(pool: Pool, day: date, came: Iterable[Player], left: Collection[Player] = ()) -> None:
    day = tonight() if is_tonight(day) else day
    pool.arrivals.filter(day=day, player__in=left).delete()
    new = (Arrival(pool=pool, day=day, player=player) for player in came)
    Arrival.objects.bulk_create(new, ignore_conflicts=True)


def last_time(pool: Pool) -> tuple[date | None, set[int]]:
    """The last night, and its players' ids. One on this day of the week comes before a later one,
    which may be a single game played at home."""
    today, games = tonight(), pool.games.not_void()
    lately = games.filter(played_on__range=(today - LATELY, today - timedelta(1)))
    days = lately.order_by().values_list("played_on", flat=True).distinct()
    usual = {today - timedelta(weeks=weeks) for weeks in range(1, 5)}
    day = max(days, key=lambda day: (day in usual, day), default=None)
    if day is None:
        return None, set()
    pairs = games.filter(played_on=day).values_list("white", "black")
    arrived = pool.arrivals.filter(day=day).values_list("player", flat=True)
    return day, {*arrived, *(player for pair in pairs for player in pair)}


def idle(pool: Pool, members: int) -> set[int]:
    """Those who have not played lately, by id. A small pool is all regulars."""
    standings = pool.standings.filter(last_played__lt=timezone.localdate() - LATELY)
    return set(standings.values_list("player", flat=True)) if members > 40 else set()
