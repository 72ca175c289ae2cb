"""No link in the docs is dead, on GitHub or in the app, and each page links to its Help."""

import re
from pathlib import Path
from urllib.parse import urldefrag

import pytest
from django.urls import reverse

from clubrating.help import (
    EXPLAINS,
    MARKDOWN,
    REFERENCE,
    SECTIONS,
    TASKS,
    address_of,
    anchor_of,
)
from tests.world import World, patterns

ROOT = Path(__file__).parents[2]
DOCS = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")])


def paths_in(doc):
    """Where its links and pictures lead, other sites aside."""
    html = MARKDOWN.render(doc.read_text("utf-8"))
    return re.findall(r'<(?:a href|img src)="(?!https://)([^"]*)"', html)


def anchors_in(doc):
    return map(anchor_of, re.findall(r"^#+ (.+)", doc.read_text("utf-8"), re.M))


def assert_opens(client, address):
    path, anchor = urldefrag(address)
    response = client.get(path)
    assert response.status_code == 200, address
    assert not anchor or f'id="{anchor}"' in response.text, address


def help_link(response):
    assert response.status_code == 200
    found = re.search(r'class="help-link[^"]*" href="([^"]+)"', response.text)
    return found and found[1]


@pytest.mark.parametrize("doc", DOCS, ids=lambda doc: doc.name)
def test_links_and_pictures_resolve_between_files(doc):
    for path, anchor in map(urldefrag, paths_in(doc)):
        target = doc.parent / path if path else doc
        assert target.exists(), path
        assert not anchor or anchor in anchors_in(target), (path, anchor)


@pytest.mark.parametrize("page", TASKS + REFERENCE)
def test_links_and_pictures_resolve_in_the_app(as_visitor, page):
    here = address_of(page)
    article = re.search("<article.*</article>", as_visitor.get(here).text, re.S)[0]
    for address in re.findall(r'<(?:a href|img src)="(?!https://)([^"]*)"', article):
        assert address.startswith(("/", "#")), address
        assert_opens(as_visitor, here + address if address.startswith("#") else address)
    assert 'alt=""' not in article
    assert " style=" not in article


def test_every_page_but_the_developers_is_served_and_every_picture_is_shown():
    assert {doc.stem for doc in ROOT.glob("docs/help/*.md")} == set(TASKS)
    assert {doc.stem for doc in ROOT.glob("docs/*.md")} == {*REFERENCE, "architecture"}
    shown = {(doc.parent / path).resolve() for doc in DOCS for path in paths_in(doc)}
    assert {picture.resolve() for picture in ROOT.glob("static/help/*")} <= shown


@pytest.mark.parametrize("page", ["architecture", "nowhere"])
def test_no_other_file_is_served(as_visitor, page):
    assert as_visitor.get(f"/help/{page}/").status_code == 404


def test_the_table_names_real_pages_once_and_real_sections(as_visitor):
    assert {name.rpartition(":")[2] for name in SECTIONS} <= set(patterns())
    assert len(SECTIONS) == len(" ".join(EXPLAINS.values()).split())
    for section in EXPLAINS:
        assert_opens(as_visitor, address_of(section))


@pytest.mark.slow
def test_a_page_links_to_the_section_that_explains_it(db, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    world = World()

    def link(name, role="organizer", **chosen):
        return help_link(world.client(role).get(world.address(name, **chosen)))

    assert link("enter") == "/help/club-night/#enter-results-from-paper"
    assert link("pairings") == "/help/competitions/#enter-and-correct-results"
    assert link("pairings", tournament_id=world.night.pk) == "/help/club-night/#pair-the-room"
    assert link("me", "member") == "/help/members/#invite-a-member"
    assert link("home") == reverse("help") == "/help/"
    assert link("leaderboard", "visitor") is None
    for name in ("embed", "help"):
        assert link(name) is None, name
