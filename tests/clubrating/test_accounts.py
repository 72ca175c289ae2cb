import logging
from datetime import timedelta
from io import StringIO

import pytest
from django.contrib.auth.models import User
from django.core.management import call_command
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from clubrating.logs import SecretlessFormatter
from clubrating.models import Link
from pools.models import Club, Pool
from tests import build

NEW_PASSWORD = "rook lifts to h3"
ACCOUNT = {"username": "new", "password1": NEW_PASSWORD, "password2": NEW_PASSWORD}


def sign_in(username, password, address="/sign-in/", **client):
    data = {"username": username, "password": password}
    return Client(**client).post(address, data).status_code


def test_set_up_makes_the_admin_the_club_and_a_pool_once(as_visitor):
    path = Link.issue(Link.Purpose.SET_UP).path
    data = {**ACCOUNT, "name": "Riverside", "time_zone": "Europe/Oslo", "pool": "Ladder"}
    assert as_visitor.post(path, data).url == "/pools/ladder/"
    assert (Club.current().name, Club.current().time_zone) == ("Riverside", "Europe/Oslo")
    assert "Enter the first results" in as_visitor.get("/pools/ladder/").text
    assert Client().post(path, {**data, "username": "late"}).status_code == 410
    assert User.objects.get().is_superuser


def test_a_weak_password_does_not_use_up_the_link(as_visitor):
    path = Link.issue(Link.Purpose.ADMIN).path
    weak = {**ACCOUNT, "password1": "password", "password2": "password"}
    assert "too common" in as_visitor.post(path, weak).text
    assert as_visitor.post(path, ACCOUNT).status_code == 302


def test_an_invitation_makes_one_organizer_of_one_pool(pool, as_admin, as_visitor):
    build.pool("other")
    invited = as_admin.post(
        reverse("organizers", args=[pool.slug]), {"action": "invite"}, follow=True
    )
    path = build.link_on(invited)
    as_visitor.get(path)
    as_visitor.post(path, ACCOUNT)
    assert list(Pool.objects.filter(organizers__username="new")) == [pool]
    assert Client().get(path).status_code == 410


def test_a_reset_link_changes_the_password_and_ends_old_sessions(organizer, as_organizer, as_admin):
    made = as_admin.post(
        reverse("change_account", args=[organizer.pk]), {"action": "reset"}, follow=True
    )
    data = {"new_password1": NEW_PASSWORD, "new_password2": NEW_PASSWORD}
    Client().post(build.link_on(made), data)
    assert sign_in("olive", NEW_PASSWORD) == 302
    assert as_organizer.get("/pools/ladder/enter/").status_code == 302
    assert Client().post(build.link_on(made), data).status_code == 410


def test_the_operator_can_print_a_reset_link(organizer, as_visitor):
    printed = StringIO()
    call_command("reset_link", "olive", stdout=printed)
    assert "A new password for olive" in as_visitor.get(printed.getvalue().strip()).text


def test_a_link_expires(as_visitor):
    link = Link.issue(Link.Purpose.ADMIN)
    assert link.expires < timezone.now() + timedelta(days=8)
    Link.objects.update(expires=timezone.now())
    assert as_visitor.post(link.path, ACCOUNT).status_code == 410
    assert not User.objects.exists()


def test_a_link_is_neither_stored_nor_logged(db):
    path = Link.issue(Link.Purpose.ADMIN).path
    token = path.split("/")[2]
    record = logging.makeLogRecord({"msg": "Gone: %s", "args": (path,)})
    assert SecretlessFormatter().format(record) == "Gone: /welcome/***/"
    assert token not in str(Link.objects.values().get())


def test_an_admin_cannot_end_their_own_role(as_admin):
    as_admin.post(reverse("change_account", args=[User.objects.get().pk]), {"action": "demote"})
    assert User.objects.get().is_superuser


@pytest.mark.parametrize("address", ["/sign-in/", "/admin/login/"])
def test_a_guesser_is_stopped_and_stops_no_one_else(db, address):
    build.account("ada", admin=True)
    build.account("ben", admin=True)
    assert [sign_in("ada", "guess", address) for _ in range(5)] == [200, 200, 200, 200, 429]
    assert sign_in("ada", build.PASSWORD, address) == 429
    assert sign_in("ben", build.PASSWORD, address) == 302
    assert sign_in("ada", build.PASSWORD, address, REMOTE_ADDR="127.0.0.2") == 302
