"""Whose language a page is in, and what stays the same in all of them."""

import os
import re
import subprocess
import sys

import polib
import pytest
from django.test import Client
from django.urls import reverse
from django.utils import translation

from clubrating.models import Link
from games.identity.anonymizing import anonymize
from players.viewer import Viewer
from pools.models import Club
from pools.numbers import DecimalInput
from pools.systems import PRESETS
from tests import build
from tests.games.importing import files
from tests.languages.catalogues import ROOT, SHIPPED
from tests.tournaments import events


def speaks(language):
    club = Club.current()
    club.language = language
    club.save()


def language_of(page):
    return re.search(r'<html lang="([\w-]+)"', page.text)[1]


def asking(language):
    return {"headers": {"Accept-Language": language}}


@pytest.mark.parametrize(
    ("browser", "shown"),
    [
        ("", "nl"),
        ("de-CH,de;q=0.9", "de"),
        ("en-US", "en-gb"),
        ("pl, fr;q=0.5", "fr"),
        ("pl", "nl"),
    ],
)
def test_the_browser_comes_before_the_club(as_visitor, browser, shown):
    speaks("nl")
    page = as_visitor.get("/", **asking(browser))
    assert (language_of(page), "Accept-Language" in page["Vary"]) == (shown, True)


@pytest.mark.parametrize(
    ("came_from", "back"), [("http://testserver/about/", None), ("http://elsewhere.example/", "/")]
)
def test_a_readers_own_choice_comes_first(as_visitor, came_from, back):
    chosen = as_visitor.get(reverse("choose_language", args=["fr"]), HTTP_REFERER=came_from)
    assert chosen.url == (back or came_from)
    assert language_of(as_visitor.get("/", **asking("de"))) == "fr"
    assert as_visitor.get("/language/xx/").status_code == 404


def test_set_up_offers_the_browsers_and_keeps_the_one_chosen(db):
    client, path = Client(**asking("de")), Link.issue(Link.Purpose.SET_UP).path
    assert '<option value="de" selected' in client.get(path).text
    account = {"username": "ada", "password1": build.PASSWORD, "password2": build.PASSWORD}
    client.post(path, {"name": "De Pion", "language": "nl", "time_zone": "UTC", **account})
    assert Club.current().language == "nl"


def test_what_is_made_for_everyone_is_in_the_clubs(pool, as_organizer):
    speaks("nl")
    swiss = events.begin(pool, 4)
    events.finish_round(swiss)
    shared = [events.address("print_pairings", swiss, 1), events.address("projector", swiss)]
    shared += [reverse(name, args=[pool.slug]) for name in ("tv", "embed", "print_ratings")]
    assert {language_of(as_organizer.get(path, **asking("fr"))) for path in shared} == {"nl"}
    recap = as_organizer.get(reverse("recap", args=[pool.slug, build.DAY]), **asking("fr"))
    assert "mardi 4 mars 2025" in build.text(recap).lower()
    assert "dinsdag 4 maart 2025" in recap.context["text"]


@pytest.mark.parametrize("language", SHIPPED)
def test_downloads_and_json_are_the_same_bytes(pool, as_visitor, language):
    build.member(pool, build.player("Zoe Quist", private=True), rating=1500.5)
    swiss = events.begin(pool, [build.player("Zoe Quist"), *events.members(pool, 3)])
    events.finish_round(swiss, "1/2")
    names = ("games.csv", "ratings.csv", "players.csv", "games.pgn")
    paths = [reverse("download", args=[pool.slug, name]) for name in names]
    paths += [reverse(name, args=[pool.slug]) for name in ("api_leaderboard", "api_games")]
    paths += [
        events.address(n, swiss) for n in ("download_standings", "tournament_trf", "api_tournament")
    ]
    english = [as_visitor.get(path).getvalue() for path in paths]
    assert b"Private player" in english[0]
    speaks(language)
    assert [as_visitor.get(path, **asking(language)).getvalue() for path in paths] == english


@pytest.mark.parametrize("preset", build.some_quick(list(PRESETS), "club", "glicko2"))
def test_the_worked_example_and_a_receipt_have_the_same_numbers(as_visitor, preset):
    pool = build.pool(preset=preset)
    game = build.game(pool, events.members(pool, 2)[0], "1/2", "Bob")
    for path in (reverse("how_ratings_work", args=[pool.slug]), game.get_absolute_url()):
        sums = {}
        for language in ("en-gb", *SHIPPED):
            page = as_visitor.get(path, **asking(language)).text
            sums[language] = re.findall(r'class="step-(?:value|formula)">(.*?)<', page)
        english = sums.pop("en-gb")
        assert re.search(r"\d\.\d", " ".join(english))
        with_commas = [each.replace(", ", "; ").replace(".", ",") for each in english]
        assert sums == dict.fromkeys(SHIPPED, with_commas)


@pytest.mark.parametrize(
    ("language", "day"), [("nl", "4 mrt 2025"), ("de", "4. Mär 2025"), ("fr", "4 mars 2025")]
)
def test_dates_are_written_as_the_language_writes_them(pool, as_visitor, language, day):
    build.game(pool, "Ann", "1-0", "Bob")
    assert day in build.text(as_visitor.get(reverse("games", args=[pool.slug]), **asking(language)))


@pytest.mark.parametrize(
    ("language", "typed", "read"),
    [
        *(("nl", "1,5", "1.5"), ("nl", "1.5", "1.5"), ("de", "1.500", "1500")),
        *(("fr", "0.060", "0.060"), ("fr", "173,718", "173.718")),
        *(("en-gb", "1,5", "1.5"), ("en-gb", "1,500", "1500"), ("en-gb", "1.500", "1.500")),
    ],
)
def test_a_decimal_is_typed_either_way(language, typed, read):
    with translation.override(language):
        assert DecimalInput().value_from_datadict({"n": typed}, None, "n") == read


def test_an_opening_rating_with_a_comma_is_saved_and_shown_so(pool, as_organizer):
    ann = build.member(pool, "Ann")
    address = reverse("edit_player", args=[pool.slug, ann.pk])
    as_organizer.defaults["HTTP_ACCEPT_LANGUAGE"] = "nl"
    build.confirm(as_organizer, address, {"name": "Ann", "rating": "1612,5"})
    assert ann.memberships.get().rating == 1612.5
    assert 'value="1612,5"' in as_organizer.get(address).text


def test_the_change_log_is_worded_for_its_reader_and_keeps_old_entries(pool, organizer):
    german, log = build.signed_in(organizer), reverse("change_log", args=[pool.slug])
    german.defaults["HTTP_ACCEPT_LANGUAGE"] = "de"
    files.confirm(files.upload(german, pool, "date,white,black,result\n2025-03-04,Ann,Bob,1-0"))
    pool.log.create(action="did", summary="Open: round 3 paired")

    english, in_german = (
        build.text(build.signed_in(organizer).get(log)),
        build.text(german.get(log)),
    )

    assert "Imported a file: 1 game, 2 new players." in english
    assert "1 Partie, 2 neue" in in_german
    assert "Open: round 3 paired" in in_german


def test_a_name_is_taken_out_of_a_fact_but_not_out_of_its_sentence(pool, as_organizer):
    paired = build.member(pool, "Paired")
    swiss = events.begin(pool, 2, name="Paired memorial")
    anonymize(paired, Viewer.operator())
    said = str(pool.log.filter(fact__values__what__values__number=1).get())
    assert said == f"Anonymous {paired.pk} memorial: round 1 paired"
    assert swiss.rounds.exists()


def test_a_club_corrects_a_word_and_adds_a_language_in_its_data_folder(tmp_path):
    for language, word in ("nl", "Eregalerij"), ("pl", "Ranking"):
        own = polib.POFile()
        own.metadata = {"Content-Type": "text/plain; charset=UTF-8"}
        own.append(polib.POEntry(msgid="Leaderboard", msgstr=word))
        (folder := tmp_path / "locale" / language / "LC_MESSAGES").mkdir(parents=True)
        own.save_as_mofile(folder / "django.mo")
    code = """
from django.conf import settings
from django.utils import translation
for code, name in settings.LANGUAGES:
    with translation.override(code):
        print(code, translation.gettext("Leaderboard"), translation.gettext("White"))
"""
    settings = {
        "CLUBRATING_DATA_DIR": str(tmp_path),
        "DJANGO_SETTINGS_MODULE": "clubrating.settings",
    }
    command = [sys.executable, ROOT / "manage.py", "shell", "-v0", "-c", code]
    printed = subprocess.check_output(command, env=os.environ | settings, text=True).splitlines()
    assert {"nl Eregalerij Wit", "pl Ranking White"} <= set(printed)
