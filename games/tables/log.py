"""The change log, in words."""

from collections.abc import Iterator
from datetime import date, datetime
from typing import Any

import django_tables2 as tables
from django.apps import apps
from django.db.models import Field
from django.utils import dateformat, timezone
from django.utils.html import format_html, format_html_join
from django.utils.text import capfirst
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.models import Event, LogEntry
from games.scoring import NOTATION
from players.models import Player
from players.templatetags.names import link_to
from pools.dates import short_date
from pools.models import USUAL_SIDES, Pool
from pools.numbers import local
from pools.systems import PRESETS
from pools.tables import PoolTable, styled
from pools.templatetags.figures import words

# That these changed is logged, but not shown with values: a person's entries reach the
# organizers of all their pools.
UNSHOWN = ("birth_year", "user")


HEADLINES = {
    LogEntry.Action.ADDED.value: _("Added %(thing)s"),
    LogEntry.Action.CHANGED.value: _("Changed %(thing)s"),
    LogEntry.Action.VOIDED.value: _("Voided %(thing)s"),
    LogEntry.Action.RESTORED.value: _("Restored %(thing)s"),
    LogEntry.Action.DELETED.value: _("Deleted %(thing)s"),
}


class LogTable(PoolTable):
    at = tables.Column(_("When"), order_by="pk", attrs=styled("date-cell quiet"))
    user = tables.Column(
        _("Who"),
        default=_("command line"),
        order_by=("user__username", "-pk"),
        attrs=styled("date-cell"),
    )
    what = tables.Column(_("What"), orderable=False, empty_values=(), attrs=styled("grow"))

    class Meta:
        order_by = "-at"

    def load(self, records: list[LogEntry]) -> None:
        def named(*fields: str) -> set[int]:
            pairs = (entry.changes.get(field, ()) for entry in records for field in fields)
            return {value for pair in pairs for value in pair if value}

        players = Player.objects.in_bulk(named("white", "black", "player"))
        pools = Pool.objects.visible_to(self.viewer).in_bulk(named("pool"))
        self.names: dict[Any, dict[int, str]] = {
            Player: {pk: self.viewer.label(player) for pk, player in players.items()},
            Event: {pk: event.name for pk, event in Event.objects.in_bulk(named("event")).items()},
            Pool: {pk: pool.name for pk, pool in pools.items()},
        }

    def render_at(self, value: datetime) -> str:
        return dateformat.format(timezone.localtime(value), gettext("j M Y, H:i"))

    def render_what(self, record: LogEntry) -> str:
        details = [*self._details(record)]
        if record.reason:
            details.append(gettext("“%s”") % record.why)
        return format_html(
            "{}{} {}{}",
            self._headline(record),
            ":" * bool(subject := self._subject(record)),
            subject,
            format_html_join("", '<small class="detail">{}</small>', ([line] for line in details)),
        )

    def _headline(self, entry: LogEntry) -> str:
        if entry.action == LogEntry.Action.DID:
            return str(entry)
        subject = apps.get_model(entry.subject)._meta.verbose_name
        return capfirst(HEADLINES[entry.action] % {"thing": subject})

    def _subject(self, entry: LogEntry) -> str:
        if (game := entry.game) and game.pool_id == self.pool.pk:
            game.pool = self.pool
            return format_html(
                '<a href="{}">{} – {}, {}</a>',
                game.get_absolute_url(),
                self.viewer.label(game.white),
                self.viewer.label(game.black),
                short_date(game.played_on),
            )
        return link_to(entry.player, self.viewer, self.pool.slug) if entry.player else ""

    def _details(self, entry: LogEntry) -> Iterator[str]:
        if not entry.changes:
            return
        # In the model's order, as PostgreSQL does not keep that of a JSON object's keys.
        for field in apps.get_model(entry.subject)._meta.concrete_fields:
            key = field.name
            if key not in entry.changes or _goes_without_saying(entry, key):
                continue
            old, new = entry.changes[key]
            named = field.related_model._meta if key in ("pool", "player") else field
            if key == "settings":
                yield from self._settings(old or {}, new or {})
            elif key in UNSHOWN:
                yield capfirst(field.verbose_name)
            else:
                values = [old, new] if entry.action == LogEntry.Action.CHANGED else [old or new]
                shown = " → ".join(self._value(field, value) for value in values)
                yield f"{capfirst(named.verbose_name)}: {shown}"

    def _settings(self, old: dict[str, Any], new: dict[str, Any]) -> Iterator[str]:
        declared = {
            key: how for system in PRESETS.values() for key, how in system.declared().items()
        }
        declared |= self.pool.system.declared()
        for key, value in new.items():
            if key in declared and old.get(key) != value:
                values = [old[key], value] if key in old else [value]
                yield f"{words(declared[key].label)}: {' → '.join(map(shown_setting, values))}"

    def _value(self, field: Field, value: Any) -> str:
        if value in (None, ""):
            return gettext("none")
        if field.related_model in self.names:
            return self.names[field.related_model].get(value, "?")
        if isinstance(value, bool):
            return gettext("yes") if value else gettext("no")
        if field.get_internal_type() == "DateField":
            return short_date(date.fromisoformat(value[:10]))
        if field.name == "result":
            return NOTATION[value]
        if field.name in ("first_side", "second_side"):
            return str(USUAL_SIDES.get(value, value))
        if field.name == "preset":
            return dict(field.flatchoices).get(value, value)
        return local(f"{value:g}") if isinstance(value, float) else str(value)


def _goes_without_saying(entry: LogEntry, key: str) -> bool:
    if entry.action == LogEntry.Action.CHANGED:
        return False
    if entry.action == LogEntry.Action.ADDED and entry.game:
        return key != "result"
    return key == "pool" or (entry.player is not None and key in ("player", "name"))


def shown_setting(value: Any) -> str:
    if isinstance(value, list):
        return ", ".join(f"{rating}+: {k}" for rating, k in value)
    return gettext("none") if value is None else local(str(value))
