import logging
import re
from io import StringIO

import pytest
from django.contrib.auth.models import User
from django.core.management import call_command
from django.test import Client
from django.urls import reverse

from clubrating.logs import SecretlessFormatter
from games.identity.anonymizing import anonymize
from games.identity.merging import merge, undo
from games.importing.undoing import undo as undo_import
from members.parent_links import end_all_parent_links
from players.viewer import Viewer
from tests import build
from tests.sweeps.forms.sender import rows
from tests.tournaments import events

AMELIA, OSCAR, RIVAL = "Amelia Brown", "Oscar Brown", "Zephyrine Quillfeather"
ACCOUNT = {"username": "mum", "password1": build.PASSWORD, "password2": build.PASSWORD}


@pytest.fixture
def school(db):
    pool = build.pool("school", hide_ratings=True, private_newcomers=True)
    for name in (AMELIA, OSCAR, RIVAL):
        build.member(pool, build.player(name, private=True), rating=1234)
    build.game(pool, RIVAL, "0-1", AMELIA)
    return pool


@pytest.fixture
def teacher(school):
    return build.signed_in(build.account("teacher", organizes=[school]))


def make(teacher, name=None):
    """The paths on the slips that are printed, for one child or all who have none."""
    wanted = build.player(name).pk if name else "all"
    page = teacher.post(reverse("parents", args=["school"]), {"make": wanted}, follow=True)
    return re.findall(r"/follow/\w+/", page.text)


def revoke(teacher, wanted):
    teacher.post(reverse("revoke_slips", args=["school"]), {"revoke": wanted})


def scanning(*slips):
    phone = Client()
    for slip in slips:
        phone.get(slip)
    return phone


def seen(phone):
    return build.text(phone.get("/children/"))


def test_a_parent_sees_their_childs_games_and_next_game_and_no_other_name(school, teacher):
    amelia, oscar, rival = map(build.player, (AMELIA, OSCAR, RIVAL))
    events.begin(school, [amelia, oscar], name="Autumn Swiss")
    phone = scanning(*make(teacher, AMELIA))
    page = seen(phone)
    assert f"{AMELIA} School · won 1, lost 0" in page
    assert f"White against Private player {oscar.pk} Autumn Swiss, round 1" in page
    assert re.search(rf"Private player {rival.pk} 4 Mar 2025 Won", page)
    assert OSCAR not in page
    assert RIVAL not in page
    assert AMELIA not in phone.get(reverse("player", args=["school", amelia.pk])).text


def test_the_rating_is_shown_only_where_anyone_may_see_it(school, teacher):
    phone = scanning(*make(teacher, OSCAR))
    assert "1234" not in seen(phone)
    school.hide_ratings = False
    school.save()
    assert "rated 1234" in seen(phone)


def test_a_slip_shows_nothing_of_another_pool_whose_organizer_cannot_make_one(school, teacher):
    other = build.pool("county")
    events.begin(other, [build.player(AMELIA), build.player("Stranger")])
    build.game(other, AMELIA, "1-0", "Stranger")
    phone = scanning(*make(teacher, AMELIA))
    assert "Stranger" not in seen(phone)

    outsider = build.signed_in(build.account("otto", organizes=[other]))
    outsider.post(reverse("parents", args=["county"]), {"make": build.player(OSCAR).pk})
    outsider.post(reverse("revoke_slips", args=["county"]), {"revoke": build.player(AMELIA).pk})
    assert not other.parent_links.exists()
    assert AMELIA in seen(phone)


def test_the_class_gets_slips_without_ending_those_already_out(teacher):
    phone = scanning(*make(teacher, AMELIA))
    oscars, _rivals = make(teacher)
    assert AMELIA in seen(phone)
    assert OSCAR in seen(scanning(oscars))


def test_one_account_follows_two_children_until_a_slip_is_revoked(teacher):
    amelias, oscars, _rivals = make(teacher)
    scanning(amelias, oscars).post("/children/keep/", ACCOUNT)
    laptop = Client()
    assert (
        laptop.post("/sign-in/", {"username": "mum", "password": build.PASSWORD}).url
        == "/children/"
    )
    assert AMELIA in seen(laptop)
    assert OSCAR in seen(laptop)

    revoke(teacher, build.player(AMELIA).pk)

    assert AMELIA not in seen(laptop)
    assert OSCAR in seen(laptop)
    assert Client().get(amelias).status_code == 410


def test_both_sides_are_told_once_that_a_slip_has_ended(teacher):
    phone = scanning(*make(teacher, AMELIA), *make(teacher, OSCAR))
    phone.get(*make(teacher, AMELIA))
    assert "stopped working" not in seen(phone)

    revoke(teacher, build.player(OSCAR).pk)

    assert f"The slip for {OSCAR} no longer works" in teacher.get("/pools/school/parents/").text
    assert "One of your slips has stopped working" in seen(phone)
    assert "stopped working" not in seen(phone)


def test_accounts_take_a_slip_and_a_slip_makes_only_a_few(teacher):
    assert Client().post("/children/keep/", ACCOUNT).status_code == 410
    [slip] = make(teacher, AMELIA)
    sent = [scanning(slip).post("/children/keep/", ACCOUNT | {"username": n}) for n in "abcde"]
    assert [response.status_code for response in sent] == [302, 302, 302, 302, 409]
    assert not User.objects.filter(username="e").exists()


def revoked_when_archived(teacher, school):
    school.archived = True
    school.save()
    revoke(teacher, "all")


@pytest.mark.parametrize(
    "end",
    [
        lambda teacher, school: make(teacher, AMELIA),
        revoked_when_archived,
        lambda teacher, school: anonymize(build.player(AMELIA), Viewer.operator()),
        lambda teacher, school: end_all_parent_links(),
    ],
    ids=["replaced", "revoked", "anonymized", "all ended"],
)
def test_an_ended_slip_shows_nothing(school, teacher, end):
    [slip] = make(teacher, AMELIA)
    phone = scanning(slip)
    end(teacher, school)
    assert "Latest games" not in seen(phone)
    assert phone.get(slip).status_code == 410


def test_a_device_can_forget(teacher):
    phone = scanning(*make(teacher, AMELIA))
    phone.post("/children/forget/")
    assert AMELIA not in seen(phone)


@pytest.mark.parametrize("revoked", [False, True])
def test_a_slip_follows_a_merge_and_its_undo(teacher, revoked):
    phone, kept = scanning(*make(teacher, OSCAR)), build.player(AMELIA)
    merge(kept, build.player(OSCAR))
    assert AMELIA in seen(phone)
    if revoked:
        revoke(teacher, kept.pk)
    undo(kept.merges.get())
    assert AMELIA not in seen(phone)
    assert (OSCAR in seen(phone)) != revoked


def test_a_child_with_a_slip_stays_when_their_import_is_undone(school, teacher, tmp_path):
    file = tmp_path / "class.csv"
    file.write_text("name\nNoor Haddad\n")
    call_command("import_players", "school", file, stdout=StringIO())
    phone = scanning(*make(teacher, "Noor Haddad"))
    undo_import(school.imports.get(), Viewer.operator())
    assert "Noor" in seen(phone)


def test_the_secret_is_in_no_row_log_or_page(teacher):
    [slip] = make(teacher, AMELIA)
    secret, phone = slip.split("/")[2], Client()
    opened = phone.get(slip)
    assert (opened.url, opened["Referrer-Policy"]) == ("/children/", "no-referrer")
    assert opened.cookies["slips"]["httponly"]
    page = phone.get("/children/")
    assert "no-store" in page["Cache-Control"]
    assert secret not in page.text
    assert AMELIA not in page.text.partition("</head>")[0]
    assert secret not in str(rows())
    logged = SecretlessFormatter().format(logging.makeLogRecord({"msg": f"Gone: {slip}"}))
    assert logged == "Gone: /follow/***/"
