"""Admins look after accounts and roles; organizers invite their players."""

from django.contrib import messages
from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from clubrating.accounts import add_organizer, make_admin, remove_organizer
from clubrating.forms import OrganizerForm
from clubrating.models import Link
from games.views.roster import find_member
from pools.access import Request, admin_page, may_change_person, organizer_page, with_pool
from pools.models import Pool

from .links import make_link


@admin_page
def accounts(request: Request) -> HttpResponse:
    users = User.objects.select_related("player").prefetch_related("organized_pools")
    context = {"accounts": users.order_by("-is_active", "-is_superuser", "username")}
    return render(request, "clubrating/accounts/accounts.html", context)


@admin_page
@require_POST
def change_account(request: Request, user_id: int) -> HttpResponse:
    user = get_object_or_404(User, pk=user_id)
    action = request.POST.get("action")
    if action == "reset":
        return make_link(request, Link.Purpose.RESET, user=user)
    # Nobody changes their own role, so a club always keeps an admin.
    if user == request.user:
        messages.error(request, _("Ask another admin to change your own role."))
    elif action in ("promote", "demote"):
        make_admin(user, action == "promote")
    elif action in ("open", "close"):
        user.is_active = action == "open"
        user.save()
    return redirect("accounts")


@admin_page
@require_POST
def invite_admin(request: Request) -> HttpResponse:
    return make_link(request, Link.Purpose.ADMIN)


@admin_page
@with_pool
def organizers(request: Request, pool: Pool) -> HttpResponse:
    action = request.POST.get("action")
    if action == "invite":
        return make_link(request, Link.Purpose.ORGANIZE, pool=pool)
    current = list(pool.organizers.order_by("username"))
    form = OrganizerForm(request.POST if action == "add" else None, pool)
    leaving = [user for user in current if str(user.pk) == request.POST.get("remove")]
    if form.is_valid():
        add_organizer(pool, form.cleaned_data["account"])
    elif leaving:
        remove_organizer(pool, leaving[0])
        done = _("%s is no longer an organizer, and this pool's open invitations are withdrawn.")
        messages.success(request, done % leaving[0])
    elif "remove" in request.POST:
        messages.error(request, _("They were no longer an organizer."))
    else:
        context = {"pool": pool, "organizers": current, "form": form}
        return render(request, "clubrating/accounts/organizers.html", context)
    return redirect("organizers", pool.slug)


@organizer_page
@require_POST
def invite_player(request: Request, pool: Pool, player_id: int) -> HttpResponse:
    player = find_member(pool, player_id).player
    if not may_change_person(request.viewer, player):
        raise PermissionDenied(
            _("This player is also in a pool that you do not run. Ask an admin.")
        )
    name = request.viewer.label(player)
    if request.POST.get("action") == "unlink":
        player.user = None
        player.save(update_fields=["user"])
        messages.success(request, _("%s is no longer tied to an account.") % name)
    elif player.user_id is None:
        return make_link(request, Link.Purpose.CLAIM, player=player)
    else:
        messages.error(request, _("%s has an account already.") % name)
    return redirect("edit_player", pool.slug, player.pk)
