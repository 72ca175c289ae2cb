"""A draft, from its upload to its confirmation."""

import codecs

from games import ledger
from players.viewer import Viewer
from pools.facts import stored
from pools.models import Club
from pools.roster import Roster

from .choices import Choices
from .code_pages import CODE_PAGES
from .models import Draft, digest
from .plans import GamesPlan, Plan, make_plan
from .plans.base import NOTHING_NEW
from .progress import Progress, no_progress
from .saving import save


def plan_draft(draft: Draft, viewer: Viewer, progress: Progress = no_progress) -> Plan:
    choices = Choices.from_json(draft.choices)
    return make_plan(Roster(draft.pool, viewer), draft.kind, bytes(draft.data), choices, progress)


def remember(draft: Draft, choices: Choices) -> None:
    draft.choices = choices.to_json()
    # Not save(), which would bring back a draft that another tab has just finished with.
    Draft.objects.filter(pk=draft.pk).update(choices=draft.choices, kind=draft.kind)


def rehearse(draft: Draft, viewer: Viewer) -> tuple[str, list[tuple[int | None, str, str]]]:
    """Saves it and takes that back. Returns its summary, if any, and its competition's table."""
    with ledger.preview(draft.pool):
        plan = plan_draft(draft, viewer)
        source = save(plan)
        table = plan.competition.table(viewer) if plan.competition else []
    return str(source) if source and source.fact != stored(NOTHING_NEW) else "", table


def plan_digest(plan: Plan) -> str:
    """Differs if the plan does, so that only what was looked at can be confirmed."""
    people = [
        (name.key, name.player and name.player.pk, details) for name, details in plan.people.items()
    ]
    choices = plan.choices
    parts: list[object] = [plan.changes, plan.options, sorted(choices.names.items()), people]
    if isinstance(plan, GamesPlan):
        parts += [plan.added, [doubt.key for doubt in plan.corrections]]
        parts += [proposal.key for proposal in plan.events if proposal.kept]
    return str(digest(*parts))


def confirm(draft: Draft, viewer: Viewer, reviewed: str, progress: Progress = no_progress) -> None:
    """Save the draft and delete it, unless it is gone or is no longer what was reviewed."""
    with ledger.batch(draft.pool):
        # Under the lock: of two sendings of one confirmation, the second finds no draft.
        pending = Draft.objects.filter(pk=draft.pk)
        if not pending.exists():
            return
        plan = plan_draft(draft, viewer, progress)
        if plan.asks_code_page or plan.open_names() or plan_digest(plan) != reviewed:
            return
        _remember_code_page(plan)
        if source := save(plan, draft.file_name, progress):
            source.draft_number = draft.pk
            source.save()
        pending.delete()
        # The replay that follows needs the memory.
        del plan


def _remember_code_page(plan: Plan) -> None:
    """Somebody has seen the names as it spells them, so it is the club's from now on."""
    club = Club.current()
    if (
        plan.accented_names
        and (page := codecs.lookup(plan.layout.encoding or "").name) in CODE_PAGES
    ):
        club.code_page = page
        club.save()
