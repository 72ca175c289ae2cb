"""In a made-up language with no Latin letters, any on a page are the club's data or unmarked."""

import re
from html.parser import HTMLParser
from pprint import pformat

import pytest
from django.apps import apps
from django.conf import settings
from django.db import models

from games.models import LogEntry, Reason
from pools.models import Club
from pools.systems import PRESETS
from tests import build
from tests.languages.catalogues import PSEUDO, pseudo_language
from tests.sweeps.forms.cases import CASES
from tests.sweeps.forms.sender import Sender
from tests.sweeps.test_privacy import crawl
from tests.world import ROLES

READ_OUT = ("alt", "title", "placeholder", "aria-label", "label", "data-says", "data-done")
READ_OUT += ("data-unsent", "data-moved", "data-offline", "data-failed", "data-too-large")
UNREAD = ("script", "style", "code", "kbd", "pre")
# Names, and the symbols in formulas, which are the same in every language.
THE_SAME = """FIDE Elo Glicko Lichess US Chess CSV PGN TRF Excel JSON Atom Django clubrating
    Mattermost SQLite PostgreSQL RD RDo Ro max min ln Alba Bruno Cleo Dara Lee Day Cy Fox"""
# What the pasted file has, a backup's name, and a word that a file may have as its result.
THE_SAME += " Bobb date white black result backup daily bye"
OUR_FORMS = [case for case in CASES if not case.view.startswith("admin:")]
TYPED = {"name", "username", "note", "description", "slug", "opponent", "group", "file_name"}


class Shown(HTMLParser):
    """What a page shows or reads out, but for what it says is in another language."""

    def __init__(self, page):
        super().__init__()
        self.texts, self.skipping = [], []
        self.feed(page)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        is_foreign = attrs.get("lang", PSEUDO) != PSEUDO or attrs.get("translate") == "no"
        if tag == "input" or not (self.skipping or is_foreign):
            self.texts += [attrs[key] for key in READ_OUT if attrs.get(key)]
            if attrs.get("property") in ("og:title", "og:description"):
                self.texts.append(attrs["content"])
        opens = self.skipping[-1:] == [tag] or tag in UNREAD or is_foreign
        self.skipping += [tag] if opens and tag != "input" else []

    def handle_endtag(self, tag):
        if self.skipping[-1:] == [tag]:
            self.skipping.pop()

    def handle_data(self, data):
        self.texts += [] if self.skipping else [data]


def latin_words(text):
    """Not those of an address, a script's blank, a time zone, or HTML to paste elsewhere."""
    text = re.sub(r"\w+://\S+|\{\w+\}|^[A-Z]\w+/[\w/ -]+$|^UTC$|(?s:<iframe.*)", "", text)
    return set(re.findall(r"[A-Za-z]{2,}", text))


def typed_by_the_club(*more):
    texts = [*more, *set(LogEntry.objects.values_list("reason", flat=True)) - set(Reason)]
    for model in apps.get_models():
        if model._meta.app_label != "auth" or model.__name__ == "User":
            for field in model._meta.fields:
                if field.name in TYPED | {"reason"} and isinstance(field, models.CharField):
                    texts += model._base_manager.values_list(field.name, flat=True)
    return latin_words(" ".join(map(str, texts)))


def english_in(pages, *typed):
    """{text: one address that has it}"""
    known = typed_by_the_club(THE_SAME, *dict(settings.LANGUAGES).values(), *typed)
    return {
        f"{sorted(latin_words(text) - known)} in {' '.join(text.split())[:60]}": address
        for address, page in pages.items()
        if "<html" in page
        for text in Shown(page[page.index("<html") :]).texts
        if latin_words(text) - known
    }


@pytest.fixture(scope="module", autouse=True)
def _pseudo(tmp_path_factory):
    with pseudo_language(tmp_path_factory.mktemp("locale")):
        yield


@pytest.fixture(autouse=True)
def _spoken_by_the_club(db):
    club = Club.current()
    club.language = PSEUDO
    club.save()


@pytest.mark.parametrize("role", [*ROLES, "tv"])
def test_no_page_has_any(club, role):
    # Help has files of its own for each language, and the Django admin stays in English.
    found = english_in(crawl(club, role, but=("/help/", "/admin/")))
    assert not found, pformat(found, width=200)


@pytest.mark.parametrize("preset", PRESETS)
def test_no_rating_system_has_any(club, preset):
    as_admin = club.client("admin")
    pool = build.pool("pool", preset)
    for name in ("Ann", "Bob"):
        build.member(pool, name, rating=1500, games=40)
    games = [build.game(pool, "Ann", "1-0", other) for other in ("Bob", "Cyd")]
    paths = ["how-ratings-work/", "rules/", *(f"games/{game.pk}/" for game in games)]
    pages = {path: as_admin.get(pool.get_absolute_url() + path) for path in paths}
    assert {page.status_code for page in pages.values()} == {200}
    found = english_in({path: page.text for path, page in pages.items()})
    assert not found, pformat(found, width=200)


@pytest.mark.parametrize("case", OUR_FORMS, ids=lambda case: case.name)
def test_no_answer_to_a_form_has_any(club, case):
    """What it says on success, and then what the change log makes of it."""
    sender, log = Sender(case, club), club.address("change_log")
    names = typed_by_the_club()
    pages = {"answer": sender.send().text}
    pages["log"] = build.signed_in(club.users["organizer"]).get(log).text
    found = english_in(pages, *names, *sender.typed.values())
    assert not found, pformat(found, width=200)


def test_the_crawl_notices_one_word(club):
    page = club.client("visitor").get(club.address("games")).text
    assert english_in({"games": page.replace("</main>", "<p>Ann wins</p></main>")})
