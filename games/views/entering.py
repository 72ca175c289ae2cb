"""Organizers enter, correct, void and restore games."""

from collections.abc import Callable
from typing import Any
from uuid import uuid4

from django.contrib import messages
from django.db.models import Count
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from games import ledger
from games.changes import with_changes
from games.entry import already_reported, enter_games
from games.forms.games import MOST_ROWS, CorrectionForm, NightForm, ReasonForm, Rows
from games.models import Game, RatingChange, StaleGame, Submission
from games.previews import Preview, form_digest, preview_or_save
from players.models import Player
from pools.access import Request, organizer_page
from pools.models import Pool
from pools.roster import Roster

MORE_ROWS = 10


# Never cached, so that going back to it fetches a new token for the next game.
@never_cache
@organizer_page
def enter(request: Request, pool: Pool) -> HttpResponse:
    roster = Roster(pool, request.viewer)
    data = request.POST.copy() if request.method == "POST" else None
    night: Any = NightForm(data, initial=NightForm(request.GET).carried_over())
    rows: Any = Rows(data, form_kwargs={"roster": roster})
    preview = None
    if data is not None and "more" in data:
        data["form-TOTAL_FORMS"] = str(min(rows.total_form_count() + MORE_ROWS, MOST_ROWS))
        rows = Rows(data, form_kwargs={"roster": roster})
    elif data is not None:
        # Locked before anything is read: a double click sends two requests at once, and each
        # would find the token unused and the new players unknown.
        with ledger.batch(pool):
            outcome = _save_night(request, pool, night, rows)
        if isinstance(outcome, Submission):
            return redirect("entered", pool.slug, outcome.pk)
        preview = outcome
    context = {
        "pool": pool,
        "night": night,
        "rows": rows,
        "preview": preview,
        "asked_for_rows": data is not None and "more" in data,
        "events": _recent_events(pool),
    }
    return render(request, "games/enter.html", context)


def _save_night(request: Request, pool: Pool, night: Any, rows: Any) -> Submission | Preview | None:
    """The submission that holds these games, their preview, or None where the form has errors."""
    if not night.is_valid():
        return None
    token, day, digest = (
        night.cleaned_data["token"],
        night.cleaned_data["date"],
        form_digest(request),
    )
    if earlier := Submission.objects.filter(token=token).first():
        if earlier.digest == digest and earlier.pool_id == pool.pk:
            return earlier
        night.data["token"] = str(uuid4())
        night.add_error(
            None,
            _(
                "This form has been saved once already, and has changed since. Clear the rows "
                "that are already in, then save the rest."
            ),
        )
        return None
    if not rows.is_valid():
        return None
    games = [row.new_game() for row in rows.filled()]
    if not night.cleaned_data["rematches"] and (reported := already_reported(pool, day, games)):
        name = request.viewer.name
        known = ", ".join(
            f"{name(game.white)} {game.notation} {name(game.black)}" for game in reported
        )
        night.add_error("rematches", _("The players have reported these already: %s.") % known)
        return None
    submission = Submission(pool=pool, token=token, digest=digest)

    def save() -> None:
        submission.save()
        enter_games(pool, day, games, night.cleaned_data["event"], submission)

    if pool.games.standing().filter(played_on__gt=day).exists():
        return preview_or_save(request, pool, save) or submission
    save()
    return submission


@organizer_page
def entered(request: Request, pool: Pool, submission_id: int) -> HttpResponse:
    submission = get_object_or_404(pool.submissions, pk=submission_id)
    games = submission.games.select_related("white", "black", "event").prefetch_related("pool")
    lines = with_changes(games)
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
    form = CorrectionForm(request.POST.copy() or None, game, Roster(pool, request.viewer))
    return _change_game(
        request, game, form, form.save, _("Correct this game"), _("Game corrected.")
    )


@organizer_page
def void(request: Request, pool: Pool, game_id: int, voided: bool) -> HttpResponse:
    game = get_object_or_404(pool.games.select_related("white", "black"), pk=game_id)
    if game.voided == voided:
        return redirect(game)
    form = ReasonForm(request.POST.copy() or None, game)

    def save() -> None:
        opened = form.opened_game()
        opened.voided = voided
        opened.save()

    if voided:
        return _change_game(request, game, form, save, _("Void this game"), _("Game voided."))
    return _change_game(request, game, form, save, _("Restore this game"), _("Game restored."))


def _change_game(
    request: Request, game: Game, form: Any, save: Callable[[], None], title: str, done: str
) -> HttpResponse:
    pool, preview = game.pool, None
    if form.is_valid():
        try:
            preview = preview_or_save(request, pool, save)
        except StaleGame as error:
            game = get_object_or_404(pool.games, pk=game.pk)
            # Now that they have been told, they may go on from the game as it stands.
            form.data["version"] = game.version
            form.add_error(None, error)
            form.add_error(None, _("Nothing was saved. It now reads as shown above."))
        else:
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
