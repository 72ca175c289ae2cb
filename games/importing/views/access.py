"""Opening a draft, and finding the step that it has reached."""

from collections.abc import Callable
from functools import wraps

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from games.importing.choices import Choices
from games.importing.drafts import plan_draft, remember
from games.importing.models import Draft, Kind
from games.importing.plans import Plan
from games.reading.errors import ReadError
from pools.access import Request, View, organizer_page
from pools.models import Pool
from pools.sending import first_outcome, locks_for_itself, once
from pools.snapshot import snapshot


def draft_page(view: Callable[[Request, Draft], HttpResponseBase]) -> View:
    """For whoever uploaded the draft, and nobody else."""

    @wraps(view)
    def with_draft(request: Request, pool: Pool, draft_id: int) -> HttpResponseBase:
        Draft.objects.delete_expired()
        draft = pool.import_drafts.filter(pk=draft_id).first()
        if draft is None:
            # A first click may have finished with it since this second one was let in.
            return first_outcome(request) or _finished(request, pool, draft_id)
        if draft.user_id != request.user.pk:
            raise Http404
        return view(request, draft)

    # Every step reads the whole file, which nobody entering results should wait for.
    return locks_for_itself(organizer_page(with_draft))


def plan_page(view: Callable[[Request, Draft, Plan], HttpResponseBase]) -> View:
    """For a step that needs the file to have been read."""

    @wraps(view)
    def with_plan(request: Request, draft: Draft) -> HttpResponseBase:
        try:
            with snapshot():
                plan = plan_draft(draft, request.viewer)
        except ReadError:
            return go_to("import_reading", draft)
        return view(request, draft, plan)

    return draft_page(with_plan)


def go_to(step: str, draft: Draft) -> HttpResponse:
    return redirect(step, draft.pool.slug, draft.pk)


def go_on(
    request: Request, draft: Draft, choices: Choices, step: str = "import_review"
) -> HttpResponseBase:
    """Keep a step's answers, and lead to the next."""

    def keep() -> HttpResponse:
        remember(draft, choices)
        return go_to(step, draft)

    return once(request, keep)


def open_step(plan: Plan) -> str | None:
    if plan.asks_code_page:
        return "import_reading"
    if plan.stopped_by_problems:
        return "import_problems"
    if plan.open_names():
        return "import_names"
    return "import_doubts" if plan.open_doubts else None


def show(
    request: Request, step: str, draft: Draft, plan: Plan | None, **context: object
) -> HttpResponse:
    """A step's page, with links to the others that this file needs."""
    steps = {"reading": _("How it was read")}
    if plan:
        if plan.problems or plan.choices.options.mend_winners:
            steps["problems"] = _("Problems")
        steps["names"] = _("Names")
        if plan.doubts:
            steps["doubts"] = _("Known games")
        steps["review"] = _("Check and import")
    context |= {
        "pool": draft.pool,
        "draft": draft,
        "plan": plan,
        "title": steps.get(step) or _("Import"),
        "steps": [(f"import_{name}", label, name == step) for name, label in steps.items()],
        "of_games": draft.kind == Kind.GAMES,
    }
    return render(request, f"games/importing/{step}.html", context)


def _finished(request: Request, pool: Pool, draft_id: int) -> HttpResponse:
    if done := pool.imports.filter(draft_number=draft_id, user=request.viewer.user).first():
        messages.success(request, _("Imported %s.") % done)
    else:
        messages.info(request, _("That file is no longer waiting. It added no games or players."))
    return redirect("imports", pool.slug)
