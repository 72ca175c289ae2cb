from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from games.previews import preview_or_save
from pools.access import Request, admin_page, organizer_page
from pools.models import Pool
from pools.rules import set_rules
from pools.rules_form import BandsInput, RulesForm
from pools.systems import PRESETS
from pools.systems.base import System


@admin_page
@organizer_page
def change_rules(request: Request, pool: Pool) -> HttpResponse:
    """The pool's own system, or with ?preset= another at its usual numbers."""
    offered = pool.rulebook.latest
    preset = request.GET.get("preset", "")
    if preset in PRESETS and preset != offered.key:
        offered = PRESETS[preset]()
    form = RulesForm(request.POST or None, pool, offered)
    preview = None
    if form.is_valid():
        data = form.cleaned_data
        preview = preview_or_save(
            request, pool, lambda: set_rules(pool, form.system, data["starts_on"], data["reason"])
        )
        if preview is None:
            messages.success(request, _("Rules saved, and the ratings worked out again."))
            return redirect(pool)
    context = {
        "pool": pool,
        "form": form,
        "preview": preview,
        "presets": [preset() for preset in PRESETS.values()],
        "rule_changes": pool.rules.exclude(starts_on=None),
    }
    return render(request, "games/rules.html", context)


def as_typed(pool: Pool, system: System) -> list[tuple[str, object]]:
    """What this page's form sends for `system`. Posted from elsewhere, it opens the preview.

    It must match field for field, or pressing Save there would only preview again.
    """
    typed: list[tuple[str, object]] = []
    for field in RulesForm(None, pool, system):
        value = field.field.widget.format_value(field.value())
        if isinstance(field.field.widget, BandsInput):
            for rating, k in value or ():
                typed += [(f"{field.name}_from", rating), (f"{field.name}_k", k)]
        else:
            # A select holds a list of one.
            typed.append((field.name, value[0] if isinstance(value, list) else value or ""))
    return typed
