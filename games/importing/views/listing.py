"""Starting an import, and taking one back."""

from typing import cast

from django.contrib import messages
from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.core.paginator import Paginator
from django.forms import HiddenInput
from django.http import HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from games.importing.choices import Choices
from games.importing.competitions import find_competition
from games.importing.forms.files import UploadForm
from games.importing.models import Draft
from games.importing.undoing import Undone, undo
from games.previews import preview_or_save
from games.reading import limits
from pools.access import Request, organizer_page
from pools.models import Pool
from pools.sending import locks_for_itself, once

PER_PAGE = 20


@locks_for_itself
@organizer_page
def imports(request: Request, pool: Pool) -> HttpResponseBase:
    Draft.objects.delete_expired()
    form = UploadForm(request.POST, request.FILES) if request.method == "POST" else UploadForm()
    chosen = request.GET.get("tournament", "")
    tournament = int(chosen) if chosen.isdecimal() and len(chosen) < 19 else None
    try:
        competition = None if tournament is None else find_competition(pool, tournament)
    except ValidationError as refusal:
        messages.error(request, " ".join(refusal.messages))
        return redirect("imports", pool.slug)
    if competition:
        form.fields["kind"].widget = HiddenInput()

    def keep() -> HttpResponse:
        draft = pool.import_drafts.create(
            user=cast(User, request.user),
            kind=form.cleaned_data["kind"],
            file_name=form.file_name,
            data=form.content,
            choices=Choices(tournament=tournament).to_json(),
        )
        return redirect(draft)

    if form.is_valid():
        return once(request, keep)
    past = Paginator(pool.imports.select_related("user"), PER_PAGE)
    context = {
        "pool": pool,
        "title": _("Import"),
        "form": form,
        "competition": competition,
        "drafts": pool.import_drafts.filter(user=request.user.pk).only("pool", "at", "file_name"),
        "past": past.get_page(request.GET.get("page")),
        "most_bytes": limits.MAX_BYTES,
        "most_megabytes": limits.MAX_BYTES // limits.MEGABYTE,
    }
    return render(request, "games/importing/imports.html", context)


@organizer_page
def undo_import(request: Request, pool: Pool, import_id: int) -> HttpResponse:
    source = get_object_or_404(pool.imports, pk=import_id)
    undone: list[Undone] = []

    try:
        preview = preview_or_save(
            request, pool, lambda: undone.append(undo(source, request.viewer))
        )
    except ValidationError as refusal:
        messages.error(request, " ".join(refusal.messages))
        return redirect("imports", pool.slug)
    if preview is None:
        messages.success(request, _("The import is undone. The file can be imported again."))
        return redirect("imports", pool.slug)
    context = {"pool": pool, "source": source, "preview": preview, "undone": undone[0]}
    return render(request, "games/importing/undo.html", context | {"title": _("Undo an import")})
