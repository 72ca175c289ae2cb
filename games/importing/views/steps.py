"""The steps between an upload and its review. A clean file needs none of them."""

from collections import defaultdict
from dataclasses import replace

from django.contrib import messages
from django.http.response import HttpResponseBase
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from games.importing.choices import Choices
from games.importing.drafts import plan_draft
from games.importing.forms.files import DateForm, OldRatingsForm, ReadingForm
from games.importing.forms.questions import DoubtsForm, NamesForm
from games.importing.models import Draft
from games.importing.plans import Plan
from games.reading.errors import ReadError
from games.reading.records import FileFormat, Layout, NoteKind, Options, Problem
from pools.access import Request
from pools.sending import once
from pools.snapshot import snapshot

from .access import draft_page, go_on, go_to, plan_page, show

MOST_LISTED = 200


class ProblemsByCause:
    """Problems by cause, so that one mistake made fifty times is read once."""

    def __init__(self, problems: list[Problem]) -> None:
        self.count = len(problems)
        places = defaultdict(list)
        for problem in problems:
            places[problem.cause].append(
                f"{problem.row} ({problem.cell})" if problem.cell else problem.row
            )
        self.causes = list(places.items())


@draft_page
def reading(request: Request, draft: Draft) -> HttpResponseBase:
    choices = Choices.from_json(draft.choices)
    plan, error = None, None
    try:
        with snapshot():
            plan = plan_draft(draft, request.viewer)
        layout = plan.layout
    except ReadError as unread:
        error, layout = unread, unread.layout or Layout(FileFormat.TEXT, choices.options.encoding)
    if "reset" in request.POST:
        return go_on(request, draft, Choices(tournament=choices.tournament), "import_reading")
    form = ReadingForm(request.POST or None, layout, choices.options, draft.kind, error, plan)
    if form.is_valid():
        draft.kind = form.cleaned_data.get("kind", draft.kind)
        if form.has_changed():
            choices = _read_anew(choices, form.corrected())
        step = "import_reading" if "again" in request.POST else "import_review"
        return go_on(request, draft, choices, step)
    context = {"form": form, "layout": layout, "error": error}
    return show(request, "reading", draft, plan, **context, corrected=choices.options != Options())


@plan_page
def problems(request: Request, draft: Draft, plan: Plan) -> HttpResponseBase:
    choices = plan.choices
    answer = request.POST.get("answer")
    form = DateForm(request.POST if answer == "date" else None, plan.layout, choices.options)
    if form.is_valid():
        choices = _read_anew(choices, form.corrected())
    elif answer == "mend":
        choices = _read_anew(choices, replace(choices.options, mend_winners=True))
    elif answer == "skip":
        choices = replace(choices, skip_bad_rows=True)
    else:
        listed = plan.other_problems
        context = {
            "form": form,
            "undated": len(plan.undated),
            "mendable": ProblemsByCause([problem for problem in listed if problem.suggestion]),
            "unreadable": ProblemsByCause(
                [problem for problem in listed if not problem.suggestion]
            ),
            "mended": sum(note.kind is NoteKind.MENDED for note in plan.notes),
        }
        return show(request, "problems", draft, plan, **context, most=MOST_LISTED)
    return go_on(request, draft, choices)


@plan_page
def names(request: Request, draft: Draft, plan: Plan) -> HttpResponseBase:
    form = NamesForm(request.POST or None, plan)
    if form.is_valid():
        choices = replace(plan.choices, names=plan.choices.names | form.answers())
        step = "import_names" if "again" in request.POST else "import_review"
        return go_on(request, draft, choices, step)
    known = sum(name.player is not None and not name.question for name in plan.names)
    return show(request, "names", draft, plan, form=form, known=known)


@plan_page
def doubts(request: Request, draft: Draft, plan: Plan) -> HttpResponseBase:
    form = DoubtsForm(request.POST or None, plan)
    if form.is_valid():
        answers = plan.choices.rows | form.answers()
        if any(doubt.key not in answers for doubt in form.asked):
            messages.warning(request, _("Some rows still need an answer."))
        return go_on(request, draft, replace(plan.choices, rows=answers))
    return show(request, "doubts", draft, plan, form=form)


@plan_page
def old_ratings(request: Request, draft: Draft, plan: Plan) -> HttpResponseBase:
    posted = request.method == "POST"
    form = OldRatingsForm(request.POST, request.FILES) if posted else OldRatingsForm()
    if form.is_valid():
        Draft.objects.filter(pk=draft.pk).update(old_ratings=form.ratings)
        return go_to("import_review", draft)
    return show(request, "old_ratings", draft, plan, form=form)


@draft_page
def cancel(request: Request, draft: Draft) -> HttpResponseBase:
    if request.method != "POST":
        return go_to("import_review", draft)

    def delete() -> HttpResponseBase:
        if draft.pool.import_drafts.filter(pk=draft.pk).delete()[0]:
            messages.info(request, _("Nothing was imported, and the file is deleted."))
        return redirect("imports", draft.pool.slug)

    return once(request, delete)


def _read_anew(choices: Choices, options: Options) -> Choices:
    """Other rows may now be problems or known games, so those are asked about again."""
    return replace(choices, options=options, rows={}, skip_bad_rows=False)
