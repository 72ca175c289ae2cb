from datetime import date, timedelta

import pytest
from django.apps import apps
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from games import news
from games.importing.models import Draft
from games.importing.views import review
from games.reading import limits
from players.models import Player
from tests import build
from tests.games.importing.files import confirm, members, send, sheet, step, stored, upload

ROWS = ["4 Ann 1-0 Bob", "5 Cy 0-1 Ann"]
STEPS = ["", "reading/", "problems/", "names/", "known-games/", "old-ratings/", "cancel/"]


def test_a_clean_file_takes_one_look_and_saves_what_it_showed(as_organizer, organizer, pool):
    page = upload(as_organizer, pool, sheet(*ROWS))
    assert "Ready to import 2 games, 3 new players" in build.text(page)
    assert Player.objects.count() == pool.imports.count() == 0
    shown = {line.name: line.after for line in page.context["ratings"].lines}
    assert "Imported 2 games, 3 new players." in build.text(confirm(page))
    assert build.ratings(pool) == shown
    assert pool.log.first().user == pool.imports.get().user == organizer
    assert not Draft.objects.exists()


def test_pasted_cells_are_read(as_organizer, pool):
    text = "\tWhite\tBlack\tResult\r\n2025-03-04\tZoë\tBob\t1-0\r\n"
    address = reverse("imports", args=[pool.slug])
    confirm(as_organizer.post(address, {"kind": "games", "text": text}, follow=True))
    assert stored(pool) == ["4 Zoë 1-0 Bob"]


def test_a_confirmation_sent_twice_saves_once(as_organizer, pool):
    page = upload(as_organizer, pool, sheet(*ROWS))
    confirm(page)
    assert "Imported 2 games" in build.text(confirm(page))
    assert stored(pool) == ROWS


def test_only_what_was_looked_at_is_saved(as_organizer, pool):
    page = upload(as_organizer, pool, sheet(*ROWS))
    build.member(pool, "Ann")
    again = confirm(page)
    assert "nothing was saved" in build.text(again)
    assert stored(pool) == []
    confirm(again)
    assert stored(pool) == ROWS


@pytest.mark.parametrize(
    ("content", "cause"), [(b"", "empty"), (bytes(range(256)) * 9, "not text"), (b"x" * 5000, "MB")]
)
def test_an_unreadable_file_is_refused_at_once(as_organizer, pool, monkeypatch, content, cause):
    monkeypatch.setattr(limits, "MAX_BYTES", 4000)
    assert cause in str(upload(as_organizer, pool, content).context["form"].errors)
    assert not Draft.objects.exists()


def test_columns_can_be_changed(as_organizer, pool):
    page = upload(as_organizer, pool, sheet(*ROWS))
    page = as_organizer.get(page.request["PATH_INFO"] + "reading/")
    assert "the same thing" in build.text(send(page, column_1="black"))
    confirm(send(page, column_1="black", column_2="white"))
    assert stored(pool) == ["4 Bob 1-0 Ann", "5 Ann 0-1 Cy"]


def test_the_encoding_can_be_changed(as_organizer, pool):
    page = upload(as_organizer, pool, sheet("4 Ağalı 1-0 Bob").encode("cp1254"))
    page = send(page)
    assert "Aðalý" in build.text(page)
    page = as_organizer.get(page.request["PATH_INFO"] + "reading/")
    confirm(send(page, encoding="cp1254"))
    assert members(pool) == ["Ağalı", "Bob"]


def test_an_unclear_date_order_is_asked(as_organizer, pool):
    page = upload(as_organizer, pool, "date,white,black,result\n03/04/2025,Ann,Bob,1-0\n")
    assert "Which day is “03/04/2025”? 3 Apr 2025 4 Mar 2025" in build.text(page)
    confirm(send(page, date_order="dmy"))
    assert pool.games.get().played_on == date(2025, 4, 3)


def test_rows_are_dated_or_left_out_only_on_request(as_organizer, pool):
    page = upload(as_organizer, pool, sheet(*ROWS, "6 Ann banana Bob") + ",Di,Bob,1-0\n")
    assert "1 game has no date" in build.text(page)
    page = send(page, answer="date", fill_dates_down="on")
    assert step(page) == "problems"
    confirm(send(page, answer="skip"))
    assert stored(pool) == [*ROWS, "6 Di 1-0 Bob"]


def test_a_files_ratings_open_newcomers_on_request(as_organizer, pool):
    build.member(pool, "Ann", rating=1800)
    header = "date,white,black,result,white elo,black elo\n"
    text = header + "2025-03-05,Ann,Bob,1/2,2000,1234\n2025-03-04,Ann,Bob,1/2,2000,1800\n"
    page = upload(as_organizer, pool, text)
    assert {line.after for line in page.context["ratings"].lines} != {1800}
    confirm(send(page, opening_ratings="on"), opening_ratings="on")
    assert build.ratings(pool) == {"Ann": 1800, "Bob": 1800}


def test_events_are_proposed_by_edition_and_carried_on(run, as_organizer, pool):
    days = ["2024-03-04", "2024-03-05", "2025-03-04", "2025-03-05"]
    text = "date,white,black,result,event\n" + "".join(f"{d},Ann,Bob,1-0,Cup\n" for d in days)
    text += "2025-03-05,Ann,Cy,1-0,Casual game\n"
    page = upload(as_organizer, pool, text)
    _last_year, this_year = page.context["proposals"]
    confirm(send(page, events=this_year.key), events=this_year.key)
    run(text + "2025-03-06,Cy,Bob,1-0,Cup\n")
    in_event = pool.events.get(name="Cup 2025").games.values_list("played_on", flat=True)
    assert list(in_event) == [date(2025, 3, day) for day in (4, 5, 6)]


def test_old_ratings_are_set_against_the_new(as_organizer, pool):
    build.member(pool, "Ann Lee", rating=1600)
    build.member(pool, "Bob", rating=1600)
    page = upload(as_organizer, pool, "date,white,black,result\n2025-03-04,Ann Lee,Bob,1/2\n")
    page = as_organizer.get(page.request["PATH_INFO"] + "old-ratings/")
    shown = build.text(send(page, text="name\trating\nLee, Ann\t1600\nBob\t1590\nZed\t1500\n"))
    assert "1 of 2 agree" in shown
    assert "Not found here: Zed" in shown
    assert "Bob 1590 +10 1600" in shown


@pytest.mark.parametrize("path", STEPS)
def test_a_draft_is_its_uploaders_alone(as_organizer, as_admin, pool, path):
    address = upload(as_organizer, pool, sheet(*ROWS)).request["PATH_INFO"] + path
    colleague = build.signed_in(build.account("carl", organizes=[pool]))
    for client in (colleague, as_admin):
        assert client.get(address).status_code == client.post(address).status_code == 404
    assert Draft.objects.exists()


@pytest.mark.parametrize("path", STEPS[:-1])
@pytest.mark.parametrize("junk", build.some_quick(["\0", "9" * 5000, "-1", "player-1"], "-1"))
def test_nonsense_is_no_error_and_saves_nothing(as_organizer, pool, path, junk):
    address = upload(as_organizer, pool, sheet(*ROWS)).request["PATH_INFO"] + path
    names = "confirm events answer rest means spelling header_row encoding kind column_0 text"
    page = as_organizer.post(address, dict.fromkeys(names.split(), junk), follow=True)
    assert page.status_code == 200
    assert stored(pool) == []


def test_a_draft_goes_when_cancelled_or_expired(as_organizer, pool):
    page = upload(as_organizer, pool, sheet(*ROWS))
    as_organizer.post(page.request["PATH_INFO"] + "cancel/")
    assert not Draft.objects.exists()
    page = upload(as_organizer, pool, sheet(*ROWS))
    Draft.objects.update(at=timezone.now() - timedelta(hours=25))
    assert "no longer waiting" in build.text(confirm(page))
    assert not Draft.objects.exists()
    assert stored(pool) == []


def test_anonymizing_leaves_no_name_and_the_file_does_not_bring_it_back(run, as_organizer, pool):
    text = sheet("4 Xylo 1-0 Bob")
    confirm(upload(as_organizer, pool, text, name="xylo_games.csv"))
    upload(as_organizer, pool, text)
    player = build.player("Xylo")
    news.anonymizing.send(Player, player=player)
    Player.objects.filter(pk=player.pk).update(name="Anonymous", name_key="anonymous")
    for model in apps.get_app_config("importing").get_models():
        assert "xylo" not in str(list(model.objects.values())).lower()
    assert not Draft.objects.exists()
    assert "Xylo" not in run(sheet("4 Xylo 1-0 Bob", "5 Xylo 1-0 Bob"))
    assert members(pool) == ["Anonymous", "Bob"]
    assert not player.spellings.exists()


def test_queries_do_not_grow_with_the_file(as_organizer, pool):
    def queries(rows):
        text = sheet(*(f"4 A{rows}-{n} 1-0 B{rows}-{n}" for n in range(rows)))
        with CaptureQueriesContext(connection) as made:
            confirm(upload(as_organizer, pool, text))
        return len(made)

    queries(1)
    assert queries(2) == queries(20)


@pytest.mark.django_db(transaction=True)
def test_a_long_import_shows_its_progress(as_organizer, organizer, pool, monkeypatch):
    monkeypatch.setattr(review, "LONG", 1)
    page = confirm(upload(as_organizer, pool, sheet(*ROWS)))
    streamed = b"".join(page.streaming_content).decode()
    stages = ["Reading the file", "Adding games", "Working out ratings", 'http-equiv="refresh"']
    assert sorted(stages, key=streamed.index) == stages
    assert stored(pool) == ROWS
    assert pool.log.first().user == organizer


def test_the_last_page_lists_the_games_that_it_corrects(as_organizer, pool):
    build.game(pool, "Ann", "0-1", "Bob")
    page = send(upload(as_organizer, pool, sheet(*ROWS)), rest="correct")
    listed = [(game["white"], game["corrected"]) for game in page.context["games"]]
    assert listed == [("Ann", True), ("Cy", False)]
    assert '<span class="result-note">corrected</span>' in page.text
