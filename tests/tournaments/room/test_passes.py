"""How a device becomes the kiosk or the TV, and how that ends."""

import re
from datetime import timedelta

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from clubrating.backups.saving import LEFT_OUT
from players import names
from tests import build
from tests.sweeps.forms.browsing import browser, pressing, same_browser
from tests.tournaments import events
from tests.tournaments.room import hall
from tournaments.models import RoomPass
from tournaments.room import passes

ROOM = reverse("room")


def open_a(job, pool, client):
    page = client.get(reverse("screens", args=[pool.slug]))
    return client.post(*pressing(page, "screens", f"job={job}"), follow=True)


def test_the_organizer_is_signed_out_of_a_kiosk_even_by_a_double_click(pool, organizer):
    tablet = browser(organizer)
    use_this_one = pressing(open_a("kiosk", pool, tablet), "room")
    second_click, session = same_browser(tablet), same_browser(tablet)
    tablet.post(*use_this_one)

    assert "Tap your name" in build.text(second_click.post(*use_this_one, follow=True))
    for client in (tablet, second_click, session):
        assert client.get(reverse("enter", args=[pool.slug])).url.startswith("/sign-in/")


def test_the_organizer_stays_signed_in_beside_a_tv(pool, organizer):
    laptop = browser(organizer)
    laptop.post(*pressing(open_a("tv", pool, laptop), "room"))
    assert "The pairings will appear here" in build.text(laptop.get(ROOM))
    assert laptop.get(reverse("enter", args=[pool.slug])).status_code == 200


def test_a_code_is_typed_as_it_looks_and_works_for_one_device(pool, organizer, settings):
    settings.NETWORK_URL = "http://192.168.1.20:8000"
    code = re.search(r'class="room-code">(.*?)<', open_a("kiosk", pool, browser(organizer)).text)[1]
    typed = code.lower().replace("o", "0").replace("i", "1")
    said = []
    for device in (browser(), browser()):
        address, form = pressing(device.get(ROOM), "room")
        said.append(build.text(device.post(address, form | {"code": typed}, follow=True)))
    assert "Tap your name" in said[0]
    assert "mistyped, used or too old" in said[1]


@pytest.mark.parametrize(("job", "minutes"), [("kiosk", 16), ("phones", 0)])
def test_no_code_works_late_or_for_phones(pool, organizer, job, minutes):
    made = passes.issue(pool, "kiosk", organizer)
    code = passes.code_of(made)
    RoomPass.objects.update(job=job, made=timezone.now() - timedelta(minutes=minutes))
    assert "too old" in build.text(Client().post(ROOM, {"code": code}))


ENDINGS = {
    "closed": lambda pass_: passes.end(pass_),
    "expired": lambda pass_: RoomPass.objects.update(expires=timezone.now()),
    "no organizer now": lambda pass_: pass_.pool.organizers.clear(),
    "account closed": lambda pass_: type(pass_.made_by).objects.update(is_active=False),
    "archived": lambda pass_: type(pass_.pool).objects.update(archived=True),
}


@pytest.mark.parametrize("job", ["kiosk", "tv"])
@pytest.mark.parametrize("ending", ENDINGS)
def test_the_names_go_when_the_pass_does(pool, organizer, job, ending):
    hall.night(pool)
    type(build.player("Ann")).objects.filter(name="Ann").update(name="Ann Quill", private=True)
    device = hall.device(pool, organizer, job)
    assert "Ann Q." in device.get(ROOM).text
    ENDINGS[ending](device.pass_)
    page = build.text(device.get(ROOM))
    assert ("Closed for tonight" in page, "Ann" in page) == (True, False)


def test_a_members_only_pools_tv_needs_no_account(organizer):
    hidden = build.pool("hidden", public=False)
    hidden.organizers.add(organizer)
    hall.night(hidden)
    tv = hall.device(hidden, organizer, "tv")
    assert "Ann" in build.text(tv.get(ROOM))
    assert tv.get(reverse("tv", args=[hidden.slug])).status_code == 404


def test_a_restore_brings_no_pass_back():
    assert RoomPass._meta.db_table in LEFT_OUT


def test_a_wall_sheet_has_short_names_for_an_organizer_who_asks(pool, as_organizer, as_visitor):
    junior = build.member(pool, build.player("Amelia Brightwater", private=True))
    swiss = events.begin(pool, [junior, *events.members(pool, 2)])
    pseudonym = f"Private player {junior.pk}"
    for name, *number in (("print_pairings", 1), ("print_standings",), ("print_crosstable",)):
        address = events.address(name, swiss, *number)
        wall = as_organizer.get(address, {"names": "short"}).text
        assert ("Amelia B." in wall, "Bright" in wall, pseudonym in wall) == (True, False, False)
        assert "Amelia" not in as_visitor.get(address, {"names": "short"}).text
    trf = as_organizer.get(events.address("tournament_trf", swiss), {"names": "short"})
    assert "Amelia" not in trf.text


@pytest.mark.parametrize(
    ("full", "short"),
    [
        ("Amelia Brightwater", "Amelia B."),
        ("Brightwater, Amelia Rose", "Amelia B."),
        ("Jan van der Berg (U12)", "Jan B."),
        ("Amelia B.", "Amelia B."),
        ("Priya", "Priya"),
        ("Anonymous 12", "Anonymous"),
        ("Amelia Brown; Amelia Baker; Ben Brown", "Amelia Br.; Amelia Ba.; Ben B."),
        ("Amelia Brown; Amelia Bright", "Amelia Br. (1); Amelia Br. (2)"),
        ("Li Wu; Li Wang", "Li W.; Li Wa."),
    ],
)
def test_short_names(full, short):
    assert "; ".join(names.shortened(dict(enumerate(full.split("; ")))).values()) == short
