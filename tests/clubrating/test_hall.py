"""On a laptop in a hall, passwords stay on it, and a phone borrows one role for the night."""

import pytest
from django.test import Client
from django.urls import reverse

from clubrating.models import Link
from clubrating.serving import network
from tests import build
from tests.sweeps.forms.browsing import pressing
from tests.tournaments import events
from tests.tournaments.room import hall
from tournaments.room import passes

# Set aside for examples. Nothing is sent to it.
IN_THE_HALL = {"REMOTE_ADDR": "203.0.113.7"}
SAYS_WHY = "passwords work only on the computer that runs this site"


@pytest.fixture
def ada(db):
    return build.account("ada", admin=True)


@pytest.fixture
def phone(pool, ada):
    return hall.device(pool, ada, "organizer", Client(**IN_THE_HALL))


def sign_in(client, address="/sign-in/"):
    return client.post(address, {"username": "ada", "password": build.PASSWORD})


@pytest.mark.parametrize("address", ["/sign-in/", "/admin/login/"])
def test_the_right_password_from_another_device_is_refused(ada, address):
    client = Client(**IN_THE_HALL)
    assert SAYS_WHY in build.text(sign_in(client, address))
    assert "sessionid" not in client.cookies


def test_no_page_asks_it_for_one(pool, ada):
    link, client = Link.issue(Link.Purpose.ADMIN), Client(**IN_THE_HALL)
    pages = [client.get(path, follow=True) for path in (link.path, "/admin/", "/password/")]
    pages.append(client.post(reverse("roster", args=[pool.slug]), {"player": "Zoe"}))
    for page in pages:
        assert (SAYS_WHY in build.text(page), 'type="password"' in page.text) == (True, False)
    assert Link.objects.exists()


def test_the_laptops_session_is_nothing_on_another_device(as_admin):
    assert as_admin.get(reverse("accounts")).status_code == 200
    assert as_admin.get(reverse("accounts"), **IN_THE_HALL).url.startswith("/sign-in/")


def test_the_laptop_can_use_its_own_address_on_the_network(ada):
    assert sign_in(Client(REMOTE_ADDR=network.own_addresses()[0])).status_code == 302


def test_an_office_allows_passwords_by_naming_its_address(ada, settings):
    settings.PUBLIC_URL = "http://testserver"
    client = Client(**IN_THE_HALL)
    sign_in(client)
    assert client.get(reverse("accounts")).status_code == 200


def test_a_phone_enters_games_in_its_lenders_name(pool, phone):
    assert phone.get(reverse("room")).url == reverse("club_night", args=[pool.slug])
    phone.post(reverse("enter", args=[pool.slug]), build.night([("Ann", "1-0", "Bob")]))
    assert pool.games.get().log.get().user.username == "ada"


def test_it_has_none_of_its_lenders_other_pools_or_names(pool, ada, phone):
    secret = build.pool("secret", public=False)
    lender = build.member(secret, build.player("Ada Quill", private=True))
    lender.user = ada
    lender.save()
    build.game(build.pool("open"), lender, "1-0", "Bob")
    build.member(pool, build.player("Amelia Brightwater", private=True))

    home, roster = (phone.get(path).text for path in ("/", reverse("roster", args=[pool.slug])))
    suggested = phone.get(reverse("player_suggestions", args=[pool.slug])).text

    assert ("Secret" in home, "Quill" in home + suggested) == (False, False)
    assert "Amelia Brightwater" in roster


def test_it_lets_in_a_kiosk_but_no_other_phone(pool, phone):
    screens = reverse("screens", args=[pool.slug])
    assert phone.post(screens, {"job": "kiosk"}).status_code == 302
    assert phone.post(screens, {"job": "organizer"}).status_code == 403


def test_signing_out_ends_its_pass(pool, phone):
    copied = Client(**IN_THE_HALL)
    copied.cookies[passes.COOKIE] = phone.cookies[passes.COOKIE].value
    enter = reverse("enter", args=[pool.slug])
    assert copied.get(enter).status_code == 200
    phone.post(reverse("sign_out"))
    assert copied.get(enter).status_code == 302


def test_what_it_sends_after_its_pass_has_ended_is_kept_for_the_next(pool, ada, phone):
    events.members(pool, 2)
    passes.end(phone.pass_)
    held = phone.post(reverse("enter", args=[pool.slug]), build.night([("Ann", "1-0", "Bob")]))
    assert not pool.games.exists()
    hall.device(pool, ada, "organizer", phone).post(*pressing(held, "enter"))
    assert pool.games.count() == 1


def test_an_invitation_is_not_offered_to_phones_that_could_not_use_it(pool, as_admin, settings):
    settings.NETWORK_URL = "http://192.168.1.20:8000"
    page = as_admin.post(reverse("invite_admin"), follow=True)
    assert ("on this computer alone" in page.text, "192.168" in page.text) == (True, False)
