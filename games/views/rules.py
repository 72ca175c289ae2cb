from datetime import date
from itertools import pairwise
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _

from games.previews import preview_or_save
from games.tables.log import shown_setting
from pools.access import Request, admin_page, organizer_page
from pools.dates import short_date
from pools.models import Pool, first_boundary
from pools.refusals import refusal_on
from pools.rules import Timeline, set_rules, settings_on, timeline
from pools.rules_form import BandsInput, RulesForm
from pools.systems import PRESETS
from pools.systems.base import System
from pools.templatetags.figures import words


@admin_page
@organizer_page
def change_rules(request: Request, pool: Pool) -> HttpResponse:
    """Today's rules; with ?on=, those of a dated change; with ?preset=, another system's."""
    preset = request.GET.get("preset", "")
    preset = preset if preset in PRESETS else pool.system.key
    dated = list(pool.rules.all())[1:]
    chosen = next((r.starts_on for r in dated if str(r.starts_on) == request.GET.get("on")), None)
    shown_on = chosen or timezone.localdate()
    rules = timeline(pool, preset)
    offered = PRESETS[preset].from_settings(settings_on(rules, shown_on))
    form = RulesForm(request.POST or None, pool, offered, initial={"starts_on": chosen})

    def save() -> list[str]:
        data = form.cleaned_data
        set_rules(pool, form.system, data["starts_on"], data["reason"], shown_on)
        return _in_words(form.system, timeline(pool, preset))

    preview = None
    context = {
        "pool": pool,
        "form": form,
        "presets": [preset() for preset in PRESETS.values()],
        "in_force": pool.system,
        "is_former": preset in pool.former_rules,
        "chosen": chosen,
        "rule_changes": dict(
            zip(dated, _dated_changes(pool.system, timeline(pool, pool.system.key)), strict=True)
        ),
    }
    if form.is_valid():
        with refusal_on(form):
            if (preview := preview_or_save(request, pool, save)) is None:
                messages.success(request, _("Rules saved, and the ratings worked out again."))
                return redirect(pool)
    return render(request, "games/rules.html", context | {"preview": preview})


def _in_words(system: System, rules: Timeline) -> list[str]:
    start = _("From the start: %s") % words(system.title)
    usual = _differences(system, type(system)().settings(), rules[date.min])
    return [f"{start}. {usual}" if usual else start, *_dated_changes(system, rules)]


def _dated_changes(system: System, rules: Timeline) -> list[str]:
    said = []
    for earlier, day in pairwise(rules):
        start = first_boundary(system, day)
        when = (
            _("From %(start)s")
            if start == day
            else _("From %(start)s, the first rating period after %(day)s")
        )
        days = {"start": short_date(start), "day": short_date(day)}
        said.append(f"{when % days}. {_differences(system, rules[earlier], rules[day])}")
    return said


def _differences(system: System, old: dict[str, Any], new: dict[str, Any]) -> str:
    return " · ".join(
        f"{words(setting.label)}: {shown_setting(new[key])}"
        for key, setting in system.declared().items()
        if old[key] != new[key]
    )


def as_typed(pool: Pool, system: System) -> list[tuple[str, object]]:
    """What this page's form sends for `system`. Posted from elsewhere, it opens the preview.

    It must match field for field, or pressing Save there would only preview again.
    """
    typed: list[tuple[str, object]] = []
    for field in RulesForm(None, pool, system).visible_fields():
        value = field.field.widget.format_value(field.value())
        if isinstance(field.field.widget, BandsInput):
            for rating, k in value or ():
                typed += [(f"{field.name}_from", rating), (f"{field.name}_k", k)]
        else:
            # A select holds a list of one.
            typed.append((field.name, value[0] if isinstance(value, list) else value or ""))
    return typed
