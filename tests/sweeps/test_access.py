"""Every address against every role. A new address fails here until it is listed."""

from copy import deepcopy

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from tests.sweeps.conftest import undone
from tests.sweeps.forms.browsing import view_of
from tests.world import ROLES, patterns

ANYONE = set(ROLES)
SIGNED_IN = ANYONE - {"visitor", "parent", "kiosk"}
ORGANIZERS = {"organizer", "admin"}
ADMINS = {"admin"}
# The one whose report or board it is.
THE_MEMBER = {"member"}
# Anyone, or for a members-only pool its own people.
READERS = "readers"
# Anyone, but only for a public pool.
IF_PUBLIC = "if public"

LOOK = "manifest logo colours icon_180 icon_192 icon_512"

WHO_MAY_OPEN = [
    (ANYONE, "home about help help_page favicon health sign_in sign_out welcome"),
    (ANYONE, LOOK),
    (ANYONE, "forget_me set_up_secret"),
    (ANYONE, "first_upload first_restore undo_restore"),
    (READERS, "this_is_me"),
    (ANYONE, "follow_child children keep_children forget_children"),
    (ORGANIZERS, "parents revoke_slips parent_slips certificates"),
    (SIGNED_IN, "me dismiss_note change_password new_link"),
    (ORGANIZERS | {"other organizer"}, "open_links publish published_zip"),
    (ANYONE, "room choose_language"),
    ({"kiosk"}, "tap_door"),
    (ORGANIZERS | {"kiosk"}, "tap_board"),
    (READERS, "tv tonight"),
    (THE_MEMBER, "check_in"),
    (ORGANIZERS, "screens screen_code held_taps settle_tap"),
    (IF_PUBLIC, "embed embed_standings"),
    (
        READERS,
        """leaderboard games game player person how_ratings_work calculator compare_rules
        downloads download share feed api_leaderboard api_games api_player seasons season
        tournaments tournament pairings round standings crosstable entries entry_card projector
        recap chat_summary tournament_trf print_pairings print_result_sheet print_schedule
        print_crosstable print_ratings tie print_standings download_standings api_tournaments
        api_tournament match print_match""",
    ),
    (
        THE_MEMBER,
        "report_result report_board confirm_report dispute_report withdraw_report",
    ),
    (
        ORGANIZERS,
        """enter entered correct_game void_game restore_game change_log real_names_download
        roster player_suggestions new_player edit_player invite_player adjust edit_adjustment
        merge_player undo_merge move_games anonymize_player reports settle_report
        imports undo_import import_review import_reading import_problems import_names
        import_doubts import_old_ratings import_cancel
        new_season edit_season close_season reopen_season let_awards_stand delete_season
        club_night new_tournament tournament_settings delete_tournament choose_players edit_entry
        pair change_round date_round take_back edit_board tap_result side_game decide_tie
        groups next_season finish_tournament reopen_tournament
        post_recap new_match edit_match tap_match_result delete_match make_member""",
    ),
    (
        ADMINS,
        """club_settings new_pool pool_settings rules organizers remove_demo
        chat web_space accounts change_account invite_admin backups stored_backup
        upload_backup restore_backup delete_backups status""",
    ),
]
LISTED = {name: roles for roles, names in WHO_MAY_OPEN for name in names.split()}

ONLY_FOR_FORMS = """forget_me
    revoke_slips forget_children tap_door tap_board check_in settle_tap
    sign_out dismiss_note confirm_report withdraw_report invite_player settle_report
    post_recap close_season let_awards_stand change_account invite_admin"""
# The link here is an invitation, which opens none of these.
FOR_ANOTHER_LINK = dict.fromkeys(["first_upload", "first_restore", "undo_restore"], 410)
# One who is let in gets the page, with 200, but for these. A name is where they are led.
# fmt: off
OPENING = {
    **FOR_ANOTHER_LINK,
    **dict.fromkeys(ONLY_FOR_FORMS.split(), 405),
    "choose_language": "home", "published_zip": "publish",
    "follow_child": "children", "keep_children": 410, "parent_slips": 410, "set_up_secret": "home",
    "favicon": "a static file", "person": "player", "new_link": 410, "tap_result": "pairings",
    "import_review": "import_names", "import_cancel": "import_review", "chat_summary": "recap",
    "reopen_tournament": "tournament", "tap_match_result": "match", "make_member": "player",
}
SENDING = {
    **FOR_ANOTHER_LINK,
    **{name: 405 for name, roles in LISTED.items() if roles in (READERS, IF_PUBLIC)},
    **dict.fromkeys(LOOK.split(), 405),
    "this_is_me": "leaderboard", "forget_me": "home", "set_up_secret": "home",
    "follow_child": 405, "children": 405, "keep_children": 410, "forget_children": "children",
    "parents": "parents", "revoke_slips": "parents", "parent_slips": 405, "certificates": 405,
    "home": 405, "help": 405, "help_page": 405, "me": 405, "real_names_download": 405,
    "favicon": "a static file", "person": "player", "new_link": 410, "sign_out": "home",
    "dismiss_note": "me", "confirm_report": "me", "withdraw_report": "me",
    "post_recap": "recap", "check_in": "tonight", "screen_code": "screens", "held_taps": 405,
    "settle_tap": "held_taps", "choose_language": 405, "published_zip": "publish",
    "settle_report": "reports", "open_links": "open_links", "invite_player": "new_link",
    "invite_admin": "new_link", "change_account": "accounts", "remove_demo": "home",
    "import_review": "import_names", "import_cancel": "imports", "close_season": "season",
    "reopen_season": "season", "let_awards_stand": "season", "delete_season": "seasons",
    "delete_tournament": "tournaments", "take_back": "tournament", "tap_result": "round",
    "finish_tournament": "tournament", "reopen_tournament": "tournament",
    "tap_match_result": "match", "make_member": "player",
}
# fmt: on
# The forms are sent empty, but for those that would make no sense so.
FILLED = {"settle_report": {"decision": "reject"}}


def answer(response):
    """Its status, or where it leads."""
    if response.status_code == 403 and 'name="password"' in response.text:
        # The sign-in page itself, which holds what was sent.
        return "sign_in"
    if response.status_code != 302:
        return response.status_code
    return "a static file" if response.url.startswith("/static/") else view_of(response.url)


def welcome(name, method, role):
    if (name, method) == ("welcome", "post") and role in SIGNED_IN:
        # They have an account, so the invitation needs nothing typed.
        return "leaderboard"
    if (name, role) == ("keep_children", "parent"):
        return 200
    return (OPENING if method == "get" else SENDING).get(name, 200)


def refusal(name, role, may_read):
    if LISTED[name] in (READERS, IF_PUBLIC):
        return 404
    if name in ("tap_door", "tap_board"):
        # A script sends these, and has no use for a page to sign in on.
        return 403
    if role not in SIGNED_IN:
        return "sign_in"
    # An admin's page refuses before it looks for the pool, so it gives nothing away either.
    hidden = "slug" in patterns()[name] and not may_read and LISTED[name] != ADMINS
    return 404 if hidden else 403


def test_every_address_is_listed():
    assert set(patterns()) == set(LISTED)


@pytest.mark.parametrize("world", [{"public": True}, {"public": False}], indirect=True, ids=str)
@pytest.mark.parametrize("role", ROLES)
def test_who_may_open_what(db, world, role):
    public = world.pool.public
    depends = {
        READERS: ANYONE if public else ORGANIZERS | THE_MEMBER,
        IF_PUBLIC: ANYONE if public else set(),
    }
    client, wrong = world.client(role), {}
    cookies = client.cookies
    filled = FILLED | {"tap_board": {"seal": world.seal, "key": "new", "result": "0-1"}}
    for name, roles in LISTED.items():
        let_in = role in (depends[roles] if isinstance(roles, str) else roles)
        for method, data in (("get", {}), ("post", filled.get(name, {}))):
            client.cookies = deepcopy(cookies)
            with undone():
                got = answer(getattr(client, method)(world.address(name, role), data))
            due = welcome(name, method, role)
            # A method that nobody may use can be refused before asking who it is.
            if not let_in and not got == due == 405:
                due = refusal(name, role, may_read=role in depends[READERS])
            if got != due:
                wrong[name, method] = f"{got}, not {due}"
    assert wrong == {}


@pytest.mark.parametrize("role", ROLES)
def test_only_admins_open_the_django_admin(db, world, role):
    got = answer(world.client(role).get(reverse("admin:index")))
    assert got == (200 if role == "admin" else "admin:login")


def test_another_pools_address_does_not_reach_this_pools_things(db, world):
    client = world.client("other organizer")
    for name, parameters in patterns().items():
        if "slug" in parameters and any(each.endswith("_id") for each in parameters):
            address = world.address(name, slug=world.other_pool.slug)
            for method, data in (("get", {}), ("post", FILLED.get(name, {}))):
                got = answer(getattr(client, method)(address, data))
                # A draft that is not there may have been finished with, so it leads to the list.
                due = "imports" if "draft_id" in parameters else 404
                # They do not play there, which is asked first.
                due = 403 if LISTED[name] == THE_MEMBER else due
                assert got == due or got == welcome(name, method, "organizer") == 405, name


def test_reading_writes_nothing(db, world):
    """These pages are read from a snapshot, in which a write would be lost."""
    for role in ("member", "admin"):
        client = world.client(role)
        for name, roles in LISTED.items():
            if roles in (READERS, THE_MEMBER) or name in ("home", "me", "organizers"):
                address = world.address(name)
                with CaptureQueriesContext(connection) as queries:
                    client.get(address)
                verbs = {query["sql"].split()[0].strip("(") for query in queries}
                assert verbs <= {"SELECT", "DECLARE"}, name


def test_only_the_embed_may_be_framed(db, world):
    client = world.client("admin")
    for name in patterns():
        response = client.get(world.address(name, "admin"))
        policy = response["Content-Security-Policy"]
        assert ("frame-ancestors 'none'" in policy) == ("embed" not in name), name
        assert "default-src 'none'" in policy
        assert "unsafe" not in policy


def test_an_admins_phone_is_this_pools_organizer_and_nothing_more(db, world):
    phone, organizer, visitor = map(world.client, ("admin's phone", "organizer", "visitor"))
    lasting = ("invite_player", "parents", "parent_slips", "revoke_slips")
    for name, parameters in patterns().items():
        # An upload is its sender's alone, and these two say who holds the pass.
        if "draft_id" in parameters or name in ("room", "sign_out"):
            continue
        like = organizer if "slug" in parameters and name not in lasting else visitor
        for method in ("get", "post"):
            got = []
            for client in (phone, organizer if name == "tap_board" else like):
                with undone():
                    got.append(answer(getattr(client, method)(world.address(name))))
            assert got[0] == got[1], (name, method)
    assert answer(phone.get(reverse("admin:index"))) == "admin:login"
    assert answer(phone.get(world.address("enter", slug=world.other_pool.slug))) == "sign_in"
