"""Organizers enter, correct, void and restore games."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from django.contrib import messages
from django.db.models import Count, Q
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.cache import add_never_cache_headers
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games import ledger
from games.changes import with_changes
from games.entry import named_event, record_games
from games.forms.games import MOST_ROWS, CorrectionForm, GameRows, NightForm, ReasonForm
from games.models import Game, RatingChange, Submission
from games.previews import Preview, preview_or_save, what_changes
from games.repeats import Answers, Decision, Undecided, games_like
from players.models import Player
from pools.access import Request, organizer_page
from pools.models import Pool
from pools.refusals import refusal_on
from pools.roster import Roster
from pools.sending import TICKET, held_fields

MORE_ROWS = 10


@organizer_page
def enter(request: Request, pool: Pool) -> HttpResponse:
    roster = Roster(pool, request.viewer)
    data = request.POST.copy() if request.method == "POST" else None
    night: Any = NightForm(data, initial=NightForm(request.GET).carried_over())
    rows: Any = GameRows(data, form_kwargs={"roster": roster})
    preview, answers = None, Answers(request.POST)
    if data is not None and "more" in data:
        data["form-TOTAL_FORMS"] = str(min(rows.total_form_count() + MORE_ROWS, MOST_ROWS))
        rows = GameRows(data, form_kwargs={"roster": roster})
    elif data is not None and night.is_valid() and rows.is_valid():
        submission = Submission(pool=pool)
        with refusal_on(night), suppress(Undecided):
            preview = _save_night(request, submission, night.cleaned_data, rows, answers)
            if preview is None:
                return redirect("entered", pool.slug, submission.pk)

    context = {
        "pool": pool,
        "night": night,
        "rows": rows,
        "preview": preview,
        "answers": answers,
        "asked_for_rows": data is not None and "more" in data,
        "events": _recent_events(pool),
    }
    page = render(request, "games/enter.html", context)
    if data is None:
        # So that going back to it fetches a new ticket for the next game.
        add_never_cache_headers(page)
    return page


def _save_night(
    request: Request, submission: Submission, night: dict[str, Any], rows: Any, answers: Answers
) -> Preview | None:
    pool, day = submission.pool, night["date"]
    # The dates of two sheets were both chosen on purpose.
    among = pool.games.filter(Q(played_on=day) | Q(submission=None))

    def save() -> None:
        submission.save()
        event = named_event(pool, night["event"])
        shared = {"played_on": day, "event": event, "submission": submission}
        games = [game for row in rows.filled() for game in row.new_games(**shared)]
        record_games(games, lambda game: games_like(game, among), answers)

    if not pool.games.after(day).exists():
        with ledger.batch():
            save()
    elif preview := preview_or_save(request, pool, save):
        return preview
    if known := sum(question.decision != Decision.ADD for question in answers.questions):
        once = ngettext(
            "%d game was in the pool already.", "%d games were in the pool already.", known
        )
        messages.info(request, once % known)
    return None


@organizer_page
def entered(request: Request, pool: Pool, submission_id: int) -> HttpResponse:
    submission = get_object_or_404(pool.submissions, pk=submission_id)
    games = submission.games.select_related("white", "black", "event").prefetch_related("pool")
    lines = with_changes(games, viewer=request.viewer)
    first_games = RatingChange.objects.filter(game__in=[line.game for line in lines], number=1)
    newcomers = Player.objects.filter(pk__in=first_games.values("player"))
    context = {
        "pool": pool,
        "lines": lines,
        "newcomers": newcomers.annotate(pools=Count("memberships")).order_by("search_key"),
    }
    return render(request, "games/entered.html", context)


@organizer_page
def correct(request: Request, pool: Pool, game_id: int) -> HttpResponse:
    game = get_object_or_404(pool.games.select_related("white", "black", "event"), pk=game_id)
    form = CorrectionForm(request.POST or None, game, Roster(pool, request.viewer))
    return _change_game(request, form, form.save, _("Correct this game"), _("Game corrected."))


@organizer_page
def void(request: Request, pool: Pool, game_id: int, voided: bool) -> HttpResponse:
    game = get_object_or_404(pool.games.select_related("white", "black"), pk=game_id)
    if game.voided == voided:
        messages.info(request, _("It is void already.") if voided else _("It counts already."))
        return redirect(game)
    form = ReasonForm(request.POST or None, game)

    def save() -> Game:
        opened = form.opened_game()
        opened.voided = voided
        opened.save()
        return opened

    if voided:
        return _change_game(request, form, save, _("Void this game"), _("Game voided."))
    return _change_game(request, form, save, _("Restore this game"), _("Game restored."))


def _change_game(
    request: Request, form: ReasonForm, save: Callable[[], Game], title: str, done: str
) -> HttpResponse:
    game, pool, preview = form.game, form.game.pool, None
    if form.is_valid():
        with refusal_on(form):
            preview = preview_or_save(
                request, pool, lambda: what_changes(game, save(), request.viewer)
            )
            if preview is None:
                messages.success(request, done)
                return redirect(game)
    context = {
        "pool": pool,
        "game": game,
        "form": form,
        "title": title,
        "confirm_label": None if isinstance(form, CorrectionForm) else title,
        "preview": preview,
        "events": _recent_events(pool),
    }
    return render(request, "games/change_game.html", context)


def _recent_events(pool: Pool) -> list[str]:
    return list(pool.events.order_by("-pk").values_list("name", flat=True)[:20])


def ask_about_repeats(
    request: Request, pool: Pool, answers: Answers, title: str, cancel: str
) -> HttpResponse:
    """For a button whose game may be in the pool already. The answer is sent as the button was."""
    held = [field for field in held_fields(request) if not field[0].startswith((TICKET, "repeat-"))]
    context = {"pool": pool, "answers": answers, "title": title, "cancel": cancel, "held": held}
    return render(request, "games/repeat.html", context)
