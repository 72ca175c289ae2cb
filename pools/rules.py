"""Making a pool and changing its rules."""

from datetime import date
from typing import Any

from django.core.exceptions import ValidationError
from django.utils import timezone
from django.utils.translation import gettext as _

from players.lock import writing

from .models import Pool, Rules
from .systems import PRESETS
from .systems.base import System
from .systems.replay import can_follow
from .systems.settings import SettingError

# One system's settings from each date, in order. Those that it starts with are at `date.min`.
Timeline = dict[date, dict[str, Any]]


@writing()
def create_pool(pool: Pool, system: System) -> Pool:
    pool.save()
    _store(pool, system.key, {date.min: system.settings()})
    return pool


def timeline(pool: Pool, preset: str) -> Timeline:
    """The pool's rules under that system: as they are, as it left them, or else the usual ones."""
    # As in `Pool.rulebook`, the earliest hold from the start, whatever their date.
    stored = [
        (rules.starts_on if number and rules.starts_on else date.min, rules.settings)
        for number, rules in enumerate(pool.rules.filter(preset=preset))
    ]
    former = [(date.fromisoformat(day), was) for day, was in pool.former_rules.get(preset, ())]
    return {
        day: PRESETS[preset].from_settings(settings or {}).settings()
        for day, settings in stored or former or [(date.min, {})]
    }


def settings_on(rules: Timeline, day: date) -> dict[str, Any]:
    return rules[max(start for start in rules if start <= day)]


@writing()
def set_rules(
    pool: Pool,
    system: System,
    starts_on: date | None = None,
    reason: str = "",
    shown_on: date | None = None,
) -> None:
    """Apply from that date, or to the whole history, whatever `system` changes in the rules of
    `shown_on`, by default today. A change planned for later keeps what it sets itself."""
    pool.refresh_from_db(fields=["former_rules"])
    old, start = timeline(pool, system.key), starts_on or date.min
    shown_on = shown_on or timezone.localdate()
    shown = settings_on(old, shown_on)
    changes = {key: value for key, value in system.settings().items() if value != shown[key]}
    new: Timeline = {}
    earlier = old[date.min]
    for day in sorted({*old, start}):
        was = settings_on(old, day)
        if day > max(start, shown_on):
            changes = {key: value for key, value in changes.items() if was[key] == earlier[key]}
        settings, earlier = was | changes if day >= start else was, was
        if not new or settings != new[max(new)]:
            new[day] = settings
    _keep_former(pool, system.key)
    _store(pool, system.key, new, reason)


def _keep_former(pool: Pool, preset: str) -> None:
    if (leaving := pool.rules.first()) and leaving.preset != preset:
        rules = [(day.isoformat(), was) for day, was in timeline(pool, leaving.preset).items()]
        pool.former_rules[leaving.preset] = rules
        Pool.objects.filter(pk=pool.pk).update(former_rules=pool.former_rules)


def _store(pool: Pool, preset: str, new: Timeline, reason: str = "") -> None:
    try:
        systems = [PRESETS[preset].from_settings(settings) for settings in new.values()]
    except SettingError as error:
        raise ValidationError(
            _("That does not fit the rules of another date: %s") % error
        ) from None
    if not all(can_follow(system, systems[0]) for system in systems):
        raise ValidationError(
            _("The system and its rating period can only change for the whole history.")
        )
    stored = {rules.starts_on or date.min: rules for rules in pool.rules.all()}
    for day in stored.keys() - new.keys():
        stored[day].change_reason = reason
        stored[day].delete()
    for day, settings in new.items():
        rules = stored.get(day) or Rules(pool=pool, starts_on=None if day == date.min else day)
        if (rules.preset, rules.settings) != (preset, settings):
            rules.preset, rules.settings, rules.change_reason = preset, settings, reason
            rules.save()
    vars(pool).pop("rulebook", None)
