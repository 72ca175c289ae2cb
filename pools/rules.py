"""Making a pool and changing its rules."""

from datetime import date

from django.db import transaction

from .models import Pool, Rules, lock_pool
from .systems.base import System


@transaction.atomic
def create_pool(pool: Pool, system: System) -> Pool:
    pool.save()
    set_rules(pool, system)
    return pool


@transaction.atomic
def set_rules(pool: Pool, system: System, starts_on: date | None = None, reason: str = "") -> None:
    """Put `system` in force from that date, or for the whole history, in place of what was."""
    lock_pool(pool.pk)
    if starts_on and not pool.rules.exists():
        set_rules(pool, pool.rulebook.first)
    later = pool.rules.filter(starts_on__gt=starts_on or date.min)
    for superseded in later.reverse():
        superseded.change_reason = reason
        superseded.delete()
    rules = pool.rules.filter(starts_on=starts_on).first() or Rules(pool=pool, starts_on=starts_on)
    rules.preset, rules.settings, rules.change_reason = system.key, system.settings(), reason
    rules.clean()
    rules.save()
    vars(pool).pop("rulebook", None)
