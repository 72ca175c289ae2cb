"""Organizers look after their pool's players."""

from django.contrib import messages
from django.db.models import OuterRef
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from games import guests
from games.forms.filters import SearchForm
from games.forms.roster import AdjustmentForm, KnownPlayerForm, OpeningForm, PersonForm
from games.models import Adjustment
from games.previews import preview_or_save
from games.tables.roster import RosterTable
from pools.access import Request, may_change_person, organizer_page
from pools.models import OPENING_VALUES, Membership, Pool
from pools.roster import Roster, enrol


def find_member(pool: Pool, player_id: int) -> Membership:
    return get_object_or_404(pool.memberships.select_related("player"), player=player_id)


@organizer_page
def roster(request: Request, pool: Pool) -> HttpResponse:
    adding = KnownPlayerForm(request.POST or None, roster=Roster(pool, request.viewer))
    if adding.is_valid():
        player = enrol(pool, adding.cleaned_data["player"])
        messages.success(request, _("%s is in the pool.") % request.viewer.label(player))
        return redirect("roster", pool.slug)
    form = SearchForm(request.GET)
    standing = pool.standings.filter(player=OuterRef("player"))
    found = pool.memberships.select_related("player").annotate(now=standing.values("shown")[:1])
    of_guests = "guests" in request.GET
    found = found.filter(player__guest=of_guests)
    if form.search:
        found = found.filter(player__in=request.viewer.search(form.search))
    table = RosterTable(found, request, pool).paged()
    context = {"pool": pool, "form": form, "adding": adding, "table": table}
    context |= {"of_guests": of_guests, "has_guests": of_guests or pool.guests().exists()}
    return render(request, "games/roster.html", context)


@organizer_page
def edit_player(request: Request, pool: Pool, player_id: int | None = None) -> HttpResponse:
    """A new player, or one of the pool's own."""
    data = request.POST or None
    membership = Membership(pool=pool) if player_id is None else find_member(pool, player_id)
    known = None if player_id is None else membership.player
    person = None
    if known is None or may_change_person(request.viewer, known):
        copy = find_member(pool, known.pk).player if known else None
        person = PersonForm(data, instance=copy, roster=Roster(pool, request.viewer))
    opening = OpeningForm(data, instance=membership, pool=pool, with_person=bool(person))

    def save() -> None:
        if person:
            if known is None:
                pool.protect(person.instance)
            membership.player = person.save()
        opening.save()

    preview = None
    forms = [opening, person] if person else [opening]
    if all([form.is_valid() for form in forms]):  # noqa: C419 - each must find its errors
        changed = {field for form in forms for field in form.changed_data}
        # A change to any of these can move ratings.
        if known and changed & {*OPENING_VALUES, *pool.system.reads}:
            preview = preview_or_save(request, pool, save)
        else:
            save()
        if preview is None:
            messages.success(request, _("%s saved.") % request.viewer.label(membership.player))
            if person and membership.player.private and not person.cleaned_data["private"]:
                hidden = _("They are private, as is a name like theirs. Edit them to change that.")
                if pool.private_newcomers:
                    hidden = _("New players start private here. Edit them to change that.")
                messages.info(request, hidden)
            return redirect("roster", pool.slug)
    context = {
        "pool": pool,
        "player": known,
        "person": person,
        "opening": opening,
        "preview": preview,
    }
    return render(request, "games/edit_player.html", context)


@organizer_page
def make_member(request: Request, pool: Pool, player_id: int) -> HttpResponse:
    player = find_member(pool, player_id).player
    if request.method == "POST" and player.guest:
        guests.make_member(pool, player)
        messages.success(request, _("%s is a member now.") % player.name)
        if player.is_private:
            messages.info(request, _("Their name is still private. Edit them to change that."))
    return redirect("player", pool.slug, player.pk)


@organizer_page
def adjust(request: Request, pool: Pool, player_id: int) -> HttpResponse:
    player = get_object_or_404(pool.members(), player=player_id).player
    return _adjustment_page(request, pool, Adjustment(pool=pool, player=player))


@organizer_page
def edit_adjustment(request: Request, pool: Pool, adjustment_id: int) -> HttpResponse:
    return _adjustment_page(request, pool, get_object_or_404(pool.adjustments, pk=adjustment_id))


def _adjustment_page(request: Request, pool: Pool, adjustment: Adjustment) -> HttpResponse:
    form = AdjustmentForm(request.POST or None, instance=adjustment)
    preview = None
    if form.is_valid():
        change = adjustment.delete if form.cleaned_data.get("remove") else form.save
        preview = preview_or_save(request, pool, change)
        if preview is None:
            messages.success(request, _("Adjustment saved."))
            return redirect("player", pool.slug, adjustment.player_id)
    context = {
        "pool": pool,
        "form": form,
        "preview": preview,
        "title": _("Adjust the rating of %s") % request.viewer.label(adjustment.player),
        "previewed": True,
    }
    return render(request, "pools/form.html", context)
