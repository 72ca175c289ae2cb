"""Every address against every role. A new address fails here until it is listed."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from tests.sweeps.conftest import undone
from tests.world import ROLES, patterns

ANYONE = set(ROLES)
SIGNED_IN = ANYONE - {"visitor"}
ORGANIZERS = {"organizer", "admin"}
ADMINS = {"admin"}
# The one whose report or board it is.
THE_MEMBER = {"member"}
# Anyone, or for a members-only pool its own people.
READERS = "readers"
# Anyone, but only for a public pool.
IF_PUBLIC = "if public"

WHO_MAY_OPEN = [
    (ANYONE, "home about help help_page favicon health sign_in sign_out welcome"),
    (SIGNED_IN, "me dismiss_note change_password new_link"),
    (ORGANIZERS | {"other organizer"}, "open_links"),
    (IF_PUBLIC, "embed"),
    (
        READERS,
        """leaderboard games game player person how_ratings_work calculator compare_rules
        downloads download share feed api_leaderboard api_games api_player seasons season
        tournaments tournament pairings round standings crosstable entries entry_card projector
        chat_summary tournament_trf print_pairings print_result_sheet print_schedule
        print_crosstable print_ratings""",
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
        pair change_round date_round take_back edit_board tap_result side_game""",
    ),
    (
        ADMINS,
        """club_settings new_pool pool_settings rules organizers remove_demo
        accounts change_account invite_admin backups stored_backup""",
    ),
]
LISTED = {name: roles for roles, names in WHO_MAY_OPEN for name in names.split()}


def is_let_in(response):
    if response.status_code == 302 and response.url.startswith(reverse("sign_in")):
        return False
    assert response.status_code in (200, 302, 400, 403, 404, 410)
    return response.status_code not in (403, 404)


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
    wrong = []
    for name, roles in LISTED.items():
        expected = role in (depends[roles] if isinstance(roles, str) else roles)
        for method in ("get", "post"):
            with undone():
                response = getattr(world.client(role), method)(world.address(name, role))
            if response.status_code != 405 and is_let_in(response) != expected:
                wrong.append((name, method, response.status_code))
    assert wrong == []


@pytest.mark.parametrize("role", ROLES)
def test_only_admins_open_the_django_admin(db, world, role):
    assert (world.client(role).get(reverse("admin:index")).status_code == 200) == (role == "admin")


def test_another_pools_address_does_not_reach_this_pools_things(db, world):
    client = world.client("other organizer")
    for name, parameters in patterns().items():
        if "slug" in parameters and any(each.endswith("_id") for each in parameters):
            address = world.address(name, slug=world.other_pool.slug)
            for response in (client.get(address), client.post(address)):
                # A draft that is not there may have been finished with, so it leads to the list.
                gone = "draft_id" in parameters and response.url == "/pools/other/import/"
                assert gone or response.status_code in (403, 404, 405), name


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
        assert ("frame-ancestors 'none'" in policy) == (name != "embed"), name
        assert "default-src 'none'" in policy
        assert "unsafe" not in policy
