"""Who is asking. On a hall's Wi-Fi anyone could read a password, so a pass takes its place."""

from django.contrib import auth
from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest
from django.urls import Resolver404, resolve

from players.viewer import LentViewer, Viewer
from pools.access import Request
from pools.sharing import passwords_travel
from tournaments.models import RoomPass
from tournaments.room import passes

from .serving.network import is_this_machine

# A borrowed role reaches its pool's pages and these, and none of its lender's account.
BESIDE_THE_POOL = ("home", "about", "help", "help_page", "person", "sign_out", "room", "tap_board")
# What these hand out would outlast the night.
NOT_LENT = ("invite_player", "parents", "parent_slips", "revoke_slips")
ASK_FOR_A_PASSWORD = ("sign_in", "admin:login", "welcome", "keep_children")
# Their links are as good as an admin's password.
REPLACE_THE_CLUB = ("first_upload", "first_restore", "undo_restore")


def is_overheard(request: HttpRequest) -> bool:
    """With CLUBRATING_URL, the operator has either HTTPS or a network that they trust."""
    return not passwords_travel() and not is_this_machine(request.META["REMOTE_ADDR"])


def wants_a_password(request: HttpRequest) -> bool:
    page = request.resolver_match
    is_sent = any("password" in name for name in request.POST)
    return is_sent or (page is not None and page.view_name in ASK_FOR_A_PASSWORD + REPLACE_THE_CLUB)


def identify(request: Request) -> None:
    user = auth.get_user(request)
    request.user = AnonymousUser() if user.is_authenticated and request.is_overheard else user
    request.viewer = Viewer(request.user)
    if request.viewer.user is None and (pass_ := lent_by(request)) and _reaches(pass_, request):
        request.user, request.viewer = pass_.made_by, LentViewer(pass_.made_by, pass_.pool_id)


def lent_by(request: HttpRequest) -> RoomPass | None:
    pass_ = passes.held_by(request)
    return pass_ if pass_ and pass_.job == RoomPass.Job.ORGANIZER and pass_.is_live else None


def _reaches(pass_: RoomPass, request: HttpRequest) -> bool:
    try:
        page = resolve(request.path_info)
    except Resolver404:
        return False
    if page.kwargs.get("slug") == pass_.pool.slug:
        return page.view_name not in NOT_LENT
    return page.view_name in BESIDE_THE_POOL
