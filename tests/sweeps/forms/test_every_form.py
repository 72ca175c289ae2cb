"""Every form is sent twice, stale and signed out. A new one fails here."""

from django.contrib.sessions.models import Session
from django.forms import ModelForm

from pools.editing import EditForm
from tests import build
from tests.sweeps.forms.browsing import Forms, browser, pressing, view_of
from tests.sweeps.forms.cases import CASES
from tests.sweeps.forms.sender import Sender, counts, each_form, rows, said
from tests.world import patterns

# Sending these again changes nothing of the club's. Two have tests of their own below.
HARMLESS = {"sign_in", "sign_out", "backups", "this_is_me", "forget_me"}
# For a visitor, these change only a cookie or make an account: see test_parents.py.
HARMLESS |= {"forget_children", "keep_children"}
# Only before there is an admin: see test_first_start.py.
HARMLESS |= {"set_up_secret"}
# A device's, which needs no account: see tests/tournaments/room.
HARMLESS |= {"room", "tap_door", "tap_board"}
# A restore cannot run in a test's transaction: see tests/clubrating/backups/test_pages.py.
HARMLESS |= {"upload_backup", "restore_backup", "first_upload", "first_restore", "undo_restore"}
HARMLESS |= {"status", "delete_backups"}
# It starts a thread, and one at a time: see tests/publishing/static_copy.
HARMLESS |= {"publish"}
NO_FORM = """about accounts reports favicon health person entered change_log player_suggestions
    real_names_download stored_backup new_link published_zip"""


@each_form
def test_twice_in_turn(club, case):
    sender, before = Sender(case, club), rows()
    first = sender.send()
    assert case.says in said(first)
    once = rows()
    assert once != before

    second = sender.send()

    assert rows() == once
    assert case.says in said(second)
    assert second.request["PATH_INFO"] == first.request["PATH_INFO"]


@each_form
def test_stale(club, case):
    sender = Sender(case, club)
    case.meanwhile(club)
    overtaken = rows()

    page = sender.send()

    assert case.is_told in said(page)
    assert rows() == overtaken
    in_fields = [value for form in Forms(page).found for value in form.values.items()]
    for name in sender.typed if case.kept is None else case.kept:
        typed = str(sender.typed[name])
        assert (name, [typed]) in in_fields or typed in said(page).partition("had entered")[2]


@each_form
def test_signed_out(club, case):
    sender = Sender(case, club)
    once = sender.counts_after_one()
    Session.objects.all().delete()
    before = rows()

    page = sender.send()

    if sender.user:
        assert rows() == before
        assert "sign-in ha" in said(page)
        if any("password" in name for name in sender.data):
            assert build.PASSWORD not in page.text
            return
        address, data = pressing(page, "sign_in")
        data |= {"username": sender.user.username, "password": build.PASSWORD}
        page = sender.client.post(address, data)
        page = sender.client.post(*pressing(page, case.view), follow=True)
    assert case.says in said(page)
    assert counts() == once


def test_signed_in_again_in_another_tab(club):
    sender = Sender(next(case for case in CASES if case.view == "enter"), club)
    del sender.client.cookies["csrftoken"]
    sender.client.get("/club/links/")

    page = sender.client.post(*pressing(sender.send(), "enter"), follow=True)

    assert "1 game saved" in said(page)


def test_another_sites_form_is_not_offered_for_sending(club):
    client = browser(club.users["organizer"])
    foreign = {"Origin": "http://elsewhere.example"}
    page = client.post(club.address("roster"), {"player": "Mallory"}, headers=foreign)
    assert (page.status_code, "Mallory" in page.text) == (403, False)


def test_signing_in_and_out_twice(club):
    client = browser()
    address, data = pressing(client.get("/sign-in/"), "sign_in")
    for _click in range(2):
        page = client.post(
            address, data | {"username": "olive", "password": build.PASSWORD}, follow=True
        )
        assert "Sign out" in said(page)
    leaving = pressing(page, "sign_out")
    for _click in range(2):
        assert "Sign in" in said(client.post(*leaving, follow=True))


def test_every_form_is_listed(club):
    listed = {case.view for case in CASES} | HARMLESS
    for role in ("visitor", "member", "admin"):
        client = club.client(role)
        for name in patterns():
            address = club.address(name, role)
            page = client.get(address)
            if "html" in page["Content-Type"]:
                buttons = [button for form in Forms(page).found for button in form.buttons]
                assert {view_of(action) for _, _, action in buttons} <= listed
            if name not in listed and name not in NO_FORM.split() and role == "admin":
                assert client.post(address).status_code == 405, name


def test_every_form_for_a_stored_row_notices_changes():
    def descendants(kind):
        return {each for child in kind.__subclasses__() for each in {child} | descendants(child)}

    ours = [form for form in descendants(ModelForm) if not form.__module__.startswith("django.")]
    unguarded = {form.__name__ for form in ours if not issubclass(form, EditForm)}
    # Two only ever add one, and the admin mixes the third with EditForm.
    assert unguarded - {"AccountForm", "NewGameForm", "RehearsedGameForm"} == set()
