from copy import copy
from dataclasses import replace

from django.contrib import messages
from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games import news
from games.models import Game
from games.previews import Preview, preview_or_save
from games.views.roster import find_member
from players.models import Player
from pools.access import Request, may_change_person, organizer_page
from pools.models import Pool
from pools.refusals import refusal_on

from . import anonymizing, merging, moving
from .anonymizing import wipe_free_space
from .forms import AnonymizeForm, DatesFilter, KnownOthers, MergeForm, MoveForm, Others


@organizer_page
def merge_player(request: Request, pool: Pool, player_id: int) -> HttpResponse:
    player = _person(request, pool, player_id)
    roster = KnownOthers(pool, request.viewer, player)
    lookalikes = roster.lookalikes()
    # By number, since an address holds no name.
    initial = {"other": lookalikes.get(request.GET.get("other", ""), "")}
    form = MergeForm(request.POST or None, initial=initial, roster=roster)
    context = {"pool": pool, "player": player, "form": form}
    if form.is_valid():
        kept, merged = form.kept_and_merged()
        games = Game.objects.of(merged).count()
        told = ngettext(
            "%(merged)s, with %(games)d game, becomes part of %(kept)s.",
            "%(merged)s, with %(games)d games, becomes part of %(kept)s.",
            games,
        ) % {
            "merged": request.viewer.label(merged),
            "games": games,
            "kept": request.viewer.label(kept),
        }
        with refusal_on(form):
            preview = preview_or_save(request, pool, lambda: [told, *merging.merge(kept, merged)])
            if preview is None:
                messages.success(request, _("Merged. You can undo it on this page."))
                return redirect("merge_player", pool.slug, kept.pk)
            context["preview"] = _by_name(preview, {kept.pk: kept.name})
    context |= {"lookalikes": lookalikes, "merges": player.merges.defer("journal")}
    return render(request, "games/identity/merge.html", context)


@organizer_page
def undo_merge(request: Request, pool: Pool, player_id: int, merge_id: int) -> HttpResponse:
    player = _person(request, pool, player_id)
    record = get_object_or_404(player.merges, pk=merge_id)
    try:
        preview = preview_or_save(request, pool, lambda: merging.undo(record))
    except ValidationError as refusal:
        messages.error(request, " ".join(refusal.messages))
        return redirect("merge_player", pool.slug, player.pk)
    if preview is None:
        messages.success(request, _("They are two players again."))
        return redirect("roster", pool.slug)
    both = {player.pk: player.name, record.merged_id: record.name}
    context = {"pool": pool, "player": player, "merge": record, "preview": _by_name(preview, both)}
    return render(request, "games/identity/undo_merge.html", context)


@organizer_page
def move_games(request: Request, pool: Pool, player_id: int) -> HttpResponse:
    player = find_member(pool, player_id).player
    dates = DatesFilter(request.GET)
    roster = Others(pool, request.viewer, player)
    form = MoveForm(request.POST or None, roster=roster, games=dates.narrow(pool.games.of(player)))
    context = {"pool": pool, "player": player, "form": form, "dates": dates}
    if form.is_valid():
        ids, target = set(form.cleaned_data["games"]), form.cleaned_data["target"]
        with refusal_on(form):
            # A copy, or a newcomer would keep the id that the preview gave them.
            preview = preview_or_save(
                request, pool, lambda: moving.move_games(pool, ids, player, copy(target))
            )
            if preview is None:
                moved = ngettext("%d game moved.", "%d games moved.", len(ids)) % len(ids)
                messages.success(request, moved)
                return redirect("player", pool.slug, player.pk)
            context |= {"preview": preview, "target": target, "count": len(ids)}
    return render(request, "games/identity/move_games.html", context)


@organizer_page
def anonymize_player(request: Request, pool: Pool, player_id: int) -> HttpResponse:
    player = _person(request, pool, player_id)
    lone_words = anonymizing.lone_words(player, request.viewer)
    names = anonymizing.names_ever_had(player)
    form = AnonymizeForm(request.POST or None, lone_words=lone_words, names=names)
    if form.is_valid():
        with refusal_on(form):
            player = anonymizing.anonymize(player, request.viewer, form.chosen_words())
            messages.success(request, _("Anonymized. Every rating is as it was."))
            if player.birth_year:
                messages.info(request, _("The birth year stays, because ratings rest on it."))
            transaction.on_commit(lambda: _tell_what_is_left(request, names))
            return redirect("player", pool.slug, player.pk)
    closes_account = player.user and anonymizing.is_only_a_members(player.user)
    context = {"pool": pool, "player": player, "form": form, "closes_account": closes_account}
    context["copies"] = _copies_holding(names)
    return render(request, "games/identity/anonymize.html", context)


def _tell_what_is_left(request: Request, names: set[str]) -> None:
    if not wipe_free_space():
        advice = _("The database's free space could not be cleared. Anonymize again to clear it.")
        messages.warning(request, advice)
    if copies := _copies_holding(names):
        messages.warning(request, copies)


def _copies_holding(names: set[str]) -> str:
    count = len(news.sentences(news.seeking_copies, names=names))
    told = ngettext(
        "%d of the site's own backups holds the name. An admin can delete it under Backups.",
        "%d of the site's own backups hold the name. An admin can delete them under Backups.",
        count,
    )
    return told % count if count else ""


def _person(request: Request, pool: Pool, player_id: int) -> Player:
    player = find_member(pool, player_id).player
    if not may_change_person(request.viewer, player):
        raise PermissionDenied(
            _("This player is also in a pool that you do not run, so it takes an admin.")
        )
    return player


def _by_name(preview: Preview, names: dict[int, str]) -> Preview:
    """The viewer knows these players, but cannot vouch for them as they were in the preview."""
    moves = [
        replace(move, player=Player(pk=pk, name=names[pk]))
        if (pk := move.player.pk) in names
        else move
        for move in preview.moves
    ]
    return replace(preview, moves=moves)
