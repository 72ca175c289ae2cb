"""Looking at what an import would do, and confirming it."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http.response import HttpResponseBase
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from games.importing.drafts import confirm, plan_digest, rehearse, remember
from games.importing.forms.questions import MOST_EVENTS_LISTED, ExtrasForm
from games.importing.models import Draft
from games.importing.people import Name
from games.importing.plans import GamesPlan, Plan
from games.importing.preview import preview_ratings
from games.importing.progress import Progress, no_progress
from games.reading.records import Person
from games.scoring import notation
from players.models import Player
from pools.access import Request
from pools.models import Membership

from .access import go_to, open_step, plan_page, show
from .waiting import show_progress

MOST_SHOWN = 300
# More games than this take a second or more to save.
LONG = 15_000


@plan_page
def review(request: Request, draft: Draft, plan: Plan) -> HttpResponseBase:
    if step := open_step(plan):
        return go_to(step, draft)
    if request.method == "POST":
        return _submit(request, draft, plan)
    context: dict[str, Any] = {
        "plan_digest": plan_digest(plan),
        "summary": plan.summary,
        "has_news": bool(plan.changes),
        "most": MOST_SHOWN,
    }
    if isinstance(plan, GamesPlan):
        context["games"] = list(_games(plan))
        context["more_games"] = len(plan.corrections) + len(plan.added) > MOST_SHOWN
        context["proposals"] = plan.events[:MOST_EVENTS_LISTED] if plan.events_are_asked else []
        context["any_unkept"] = any(not proposal.kept for proposal in plan.events)
        if plan.added:
            context["span"] = plan.rows[plan.added[0]].date, plan.rows[plan.added[-1]].date
    if plan.competition:
        try:
            summary, table = rehearse(draft, request.viewer)
            context |= {"summary": summary, "has_news": bool(summary), "table": table}
        except ValidationError as refusal:
            context["refusal"] = " ".join(refusal.messages)
    context["details"] = list(_details(plan))
    context["ratings"] = preview_ratings(plan, draft.old_ratings)
    return show(request, "review", draft, plan, **context)


def _submit(request: Request, draft: Draft, plan: Plan) -> HttpResponseBase:
    if (form := ExtrasForm(request.POST, plan)).is_valid():
        ticks = {key: form.cleaned_data[key] for key in ("opening_ratings", "provisional")}
        remember(draft, replace(plan.choices, events=form.kept_events(), **ticks))
    reviewed = request.POST.get("confirm")
    if not reviewed:
        return go_to("import_review", draft)

    def save(progress: Progress) -> None:
        confirm(draft, request.viewer, reviewed, progress)

    # A draft that has been saved leads on from here to the list of imports.
    afterwards = f"{draft.get_absolute_url()}?changed"
    if isinstance(plan, GamesPlan) and len(plan.added) > LONG:
        return show_progress(request, draft.pool, save, afterwards)
    try:
        save(no_progress)
    except ValidationError as refusal:
        messages.error(request, " ".join(refusal.messages))
        return redirect(draft)
    if plan.competition and (done := draft.pool.imports.filter(draft_number=draft.pk).first()):
        messages.success(request, _("Imported %s.") % done)
        return redirect(plan.competition.url)
    return redirect(afterwards)


def _games(plan: GamesPlan) -> Iterator[dict[str, Any]]:
    def shown(person: Person) -> str:
        return _name(plan.name_of[person])

    corrected = {doubt.index for doubt in plan.corrections}
    # Corrections come first, so that a long file does not hide them.
    for index in [*sorted(corrected), *plan.added][:MOST_SHOWN]:
        row = plan.rows[index]
        names = {"white": shown(row.white), "black": shown(row.black)}
        result = notation(row.result, row.score)
        yield names | {"row": row, "result": result, "corrected": index in corrected}


def _details(plan: Plan) -> Iterator[tuple[str, str]]:
    """Each person's name, and the values that will be saved for them."""
    for name, details in plan.people.items():
        facts = [
            f"{model._meta.get_field(key).verbose_name} {_value(value)}"  # type: ignore[union-attr]
            for model, values in ((Membership, details.opening), (Player, details.person))
            for key, value in values.items()
        ]
        if facts:
            yield _name(name), " · ".join(facts)


def _name(name: Name) -> str:
    return name.meant.player.name if name.meant.player else name.meant.text


def _value(value: float | bool | str) -> str:
    if isinstance(value, bool):
        return _("yes") if value else _("no")
    return value if isinstance(value, str) else f"{value:.10g}"
