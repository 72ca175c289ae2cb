import csv
import re
from dataclasses import replace

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.models import Adjustment, Event
from publishing.downloads.files import DOWNLOADS
from tests import build
from tests.publishing.downloads import spreadsheets

PAGE = "/pools/ladder/downloads/"
SECRETS = ("Quillfeather", "7654321", "2016", "sandbagging")


@pytest.fixture
def junior(pool):
    junior = build.player("Aaron Quillfeather", birth_year=2016, fide_id=7654321)
    build.game(pool, junior, "1-0", build.player("=Bob", fide_id=1503014))
    Adjustment.objects.create(
        pool=pool, player=junior, day=build.DAY, points=50, reason="sandbagging"
    )
    return junior


def contents(response):
    assert response.status_code == 200
    data = b"".join(response.streaming_content)
    return str(spreadsheets.parts(data)) if data.startswith(b"PK") else data.decode()


def secrets_in(text):
    return {secret for secret in SECRETS if re.search(rf"\b{secret}\b", text)}


@pytest.mark.parametrize("name", DOWNLOADS)
def test_ordinary_files_are_the_visitors_whoever_asks(name, junior, as_visitor, as_organizer):
    for client in (as_visitor, as_organizer, build.signed_in(build.account("al", plays=junior))):
        text = contents(client.get(PAGE + name))
        assert f"Private player {junior.pk}" in text
        assert secrets_in(text) == set()


def test_an_organizers_files_have_real_names_and_say_so(junior, as_organizer):
    found = set()
    for name in DOWNLOADS:
        response = as_organizer.get(f"{PAGE}real-names/{name}")
        text = contents(response)
        found |= secrets_in(text)
        assert "Quillfeather" in text
        assert re.search(r'ladder-\w+-[\d-]{10}-real-names\.\w+"', response["Content-Disposition"])
        assert ("For organizers only" in text) == name.endswith("xlsx")
    assert found == set(SECRETS)
    assert "Do not publish them" in build.text(as_organizer.get(PAGE))


def test_only_the_pools_organizers_get_real_names(junior, as_visitor):
    stranger = build.signed_in(build.account("sam", organizes=[build.pool("blitz")]))
    assert as_visitor.get(f"{PAGE}real-names/games.csv").status_code == 302
    assert stranger.get(f"{PAGE}real-names/games.csv").status_code == 403
    assert "real-names" not in stranger.get(PAGE).text


def test_a_members_only_pools_files_are_for_its_members(pool, junior, as_visitor):
    pool.public = False
    pool.save()
    assert {as_visitor.get(PAGE + name).status_code for name in ["", *DOWNLOADS]} == {404}
    member = build.signed_in(build.account("al", plays=junior))
    assert "=Bob" in contents(member.get(PAGE + "games.csv"))


def test_csv_is_made_for_excel(junior, as_visitor):
    text = contents(as_visitor.get(PAGE + "games.csv"))
    assert text.startswith("\ufeffdate,")
    assert list(csv.reader(text.splitlines()))[2][2:4] == ["'=Bob", "1–0"]


def test_the_roster_is_not_in_the_order_of_real_names(junior, pool, as_visitor):
    build.member(pool, "Carl")
    rows = csv.reader(contents(as_visitor.get(PAGE + "players.csv")).splitlines()[1:])
    assert [row[0] for row in rows] == ["'=Bob", "Carl", f"Private player {junior.pk}"]


def test_the_page_links_to_every_file_and_no_other_exists(junior, as_visitor):
    assert set(re.findall(rf'href="{PAGE}([^"]+)"', as_visitor.get(PAGE).text)) == set(DOWNLOADS)
    assert as_visitor.get(PAGE + "secret.txt").status_code == 404


def test_a_pool_past_the_limit_is_refused_to_readers(junior, as_visitor, as_organizer, monkeypatch):
    monkeypatch.setitem(
        DOWNLOADS, "games.xlsx", replace(DOWNLOADS["games.xlsx"], most_for_readers=1)
    )
    refusal = as_visitor.get(PAGE + "games.xlsx")
    assert refusal.status_code == 403
    assert "too many to make it here" in build.text(refusal)
    assert f"{PAGE}games.xlsx" not in as_visitor.get(PAGE).text
    assert "=Bob" in contents(as_organizer.get(PAGE + "games.xlsx"))


@pytest.mark.slow
@pytest.mark.parametrize("name", DOWNLOADS)
def test_queries_do_not_grow_with_the_pool(name, pool, junior, as_visitor):
    def queries():
        with CaptureQueriesContext(connection) as made:
            contents(as_visitor.get(PAGE + name))
        return len(made)

    few = queries()
    for number in range(5):
        event = Event.objects.create(pool=pool, name=f"Event {number}")
        game = build.game(pool, f"Player {number}", "0-1", junior, event=event)
        Adjustment.objects.create(pool=pool, player=game.white, day=build.DAY, points=1)
    assert queries() == few
