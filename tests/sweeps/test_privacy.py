"""Follows every link and download, looking for what must not be there."""

import re
from urllib.parse import parse_qs, urlsplit

import pytest
from django.utils import timezone

from players.models import Player
from publishing.chat import outbox
from publishing.chat.models import ChatMessage, PostingChoice, Posts
from publishing.chat.posting import post_due
from tests import build
from tests.publishing.chat.mock_service import mock_chat
from tests.sweeps.pages import Page, contents
from tests.world import JUNIOR, SECRETS, patterns

FIRST_NAME, SURNAME = JUNIOR.split()
NOT_FOLLOWED = ("/static/", "/sign-in/", "/language/")
MEMBERS_ONLY = pytest.mark.parametrize("world", [{"public": False}], indirect=True, ids=str)


def crawl(world, role, but=()):
    """{address: contents}, starting from every kind of address, linked to or not."""
    client, seen, found, statuses = world.client(role), set(), {}, {}
    waiting, linked = [world.address(name) for name in patterns()], set()
    # Opening a slip would make anyone a parent.
    waiting.remove(world.address("follow_child"))
    while waiting:
        address = waiting.pop()
        parts = urlsplit(address)
        # One address for each combination of parameters, or the season's links would never end.
        kind = (parts.path, *sorted(parse_qs(parts.query)))
        if kind in seen or parts.netloc or parts.path.startswith(NOT_FOLLOWED + but):
            continue
        seen.add(kind)
        response = client.get(address)
        statuses[address] = response.status_code
        found[address] = contents(response)
        if "Location" in response:
            waiting.append(response["Location"])
        elif "html" in response["Content-Type"]:
            links = Page(address, response.text).links
            waiting += sorted(links)
            linked |= links if response.status_code == 200 else set()
    assert max(statuses.values()) < 500
    # No page offers what its reader cannot open.
    assert {link for link in linked & statuses.keys() if statuses[link] >= 400} == set()
    return found


def holding(pages, *secrets):
    pattern = re.compile("|".join(map(str, secrets)), re.IGNORECASE)
    return [address for address, text in pages.items() if pattern.search(text)]


@pytest.mark.parametrize("role", ["visitor", "parent", "member", "other organizer"])
def test_nobody_else_meets_a_private_junior(db, world, role):
    pages = crawl(world, role)
    assert holding(pages, FIRST_NAME, SURNAME, *SECRETS.values()) == []
    # Not inside a longer number, and not as a rating, which no one here is near.
    assert holding(pages, rf"(?<![\w.,-]){world.born}(?![\w.,])") == []
    met = " ".join(holding(pages, f"Private player {world.junior.pk}"))
    for place in ("crosstable", "projector", "seasons/", "games.xlsx", "games.pgn", ".trf", "feed"):
        assert place in met
    for name in ("recap", "tv", "tonight"):
        assert world.address(name) in met


@pytest.mark.parametrize("role", ["kiosk", "tv"])
def test_the_rooms_own_page_alone_has_a_first_name_and_it_has_no_pseudonym(db, world, role):
    pages, room = crawl(world, role), world.address("room")
    assert holding(pages, FIRST_NAME) == [room]
    assert holding(pages, SURNAME, *SECRETS.values()) == []
    assert ("Zephyrine Q." in pages[room], "Private player" in pages[room]) == (True, False)
    assert "no-store" in pages[room]


def test_their_organizer_does_but_not_in_what_is_made_for_others(db, world):
    met = holding(crawl(world, "organizer"), SURNAME)
    for name in ("leaderboard", "player", "game", "crosstable", "season", "real_names_download"):
        assert world.address(name) in met
    for address in met:
        made_for_others = re.search(
            "projector|/tv/|summary|embed|feed|print|sheet|rating-list", address
        )
        assert not made_for_others or "names=" in address, address


def test_nothing_posted_to_the_chat_has_a_secret(db, world):
    """Of every game and every night, in a pool that posts all it can."""
    PostingChoice.objects.update(posts=Posts.EVERYTHING)
    for game in world.pool.games.all():
        ChatMessage.objects.create(
            kind="result", pool=world.pool, game_id=game.pk, due_at=timezone.now()
        )
        outbox.post_recap(world.pool, game.played_on)
    with mock_chat() as chat:
        post_due()
    posted = dict(enumerate(chat.arrived))
    assert holding(posted, FIRST_NAME, SURNAME, *SECRETS.values(), "<b") == []
    pseudonym = f"Private player {world.junior.pk}"
    assert holding(posted, f"Top score: {pseudonym}")
    assert holding(posted, f"^Hedgerow · 4 Mar 2025\n{pseudonym} 1–0")
    assert holding(posted, "Guest player")


def test_not_even_an_admin_is_shown_the_chats_address(db, world):
    page = world.client("admin").get(world.address("chat"))
    assert "Connected to Mattermost" in page.text
    assert SECRETS["chat"] not in page.text


def test_their_organizer_is_told_the_pseudonym(db, world):
    page = build.text(world.client("organizer").get(world.address("roster")))
    assert f"{JUNIOR} {SECRETS['note']} Private player {world.junior.pk}" in page


def test_the_junior_sees_their_own_name(db, world):
    client = build.signed_in(build.account("zeph", plays=Player.objects.get(name=JUNIOR)))
    assert JUNIOR in client.get(world.address("player")).text


@pytest.mark.parametrize("role", ["visitor", "member", "other organizer"])
def test_searching_for_the_name_finds_nothing(db, world, role):
    client, pseudonym = world.client(role), f"Private player {world.junior.pk}"
    for name in ("leaderboard", "games", "player"):
        address = world.address(name, player_id=world.ann.pk)
        assert pseudonym in client.get(address, {"q": pseudonym}).text.partition('id="found"')[2]
        assert pseudonym not in client.get(address, {"q": SURNAME}).text.partition('id="found"')[2]
    asked = client.get(world.address("calculator"), {"first": JUNIOR, "second": "Ann"})
    assert asked.context["form"].errors


def test_another_pools_organizer_cannot_draw_them_in(db, world):
    client, junior = world.client("other organizer"), world.junior
    there = {"slug": world.other_pool.slug, "player_id": build.player("Outsider").pk}
    for typed in (JUNIOR, f"Private player {junior.pk} #{junior.pk}", f"{JUNIOR} #{junior.pk}"):
        client.post(world.address("roster", **there), {"player": typed})
        for name in ("merge_player", "move_games"):
            address = world.address(name, **there)
            fields = Page(address, client.get(address).text).forms[-1].fields
            data = {
                key: typed if kind == "text" else value for key, (kind, value) in fields.items()
            }
            assert SECRETS["note"] not in client.post(address, data).text

    sheet = (
        f"date,white,white_fide_id,black,result\n2025-01-02,Zed,{SECRETS['fide_id']},Outsider,1-0"
    )
    uploaded = client.post(
        world.address("imports", **there), {"kind": "games", "text": sheet}, follow=True
    )
    assert "Zed" in uploaded.text
    assert SURNAME not in uploaded.text
    invitation = client.post(world.address("invite_player", slug=world.other_pool.slug))
    assert invitation.status_code == 404
    assert [place.pool for place in junior.memberships.all()] == [world.pool]


@MEMBERS_ONLY
@pytest.mark.parametrize("role", ["visitor", "outsider", "other organizer"])
def test_a_members_only_pool_shows_nothing_to_outsiders(db, world, role):
    pages = crawl(world, role)
    # Ann is in a public pool too. The rest, and the pool's name, are to be found nowhere.
    assert holding(pages, "Ann")
    pseudonym = rf"Private player {world.junior.pk}\b"
    others = r"\bDee\b", r"\bCyd\b", r"\bO\W.{0,5}Hara"
    assert holding(pages, "(?-i:Hedgerow)", SURNAME, pseudonym, *others) == []


@MEMBERS_ONLY
def test_a_parents_link_opens_only_their_childs_page(db, world):
    pages = crawl(world, "parent")
    assert holding(pages, r"\bCyd\b", "(?-i:Hedgerow)") == [world.address("children")]
    assert holding(pages, SURNAME, r"\bDee\b") == []
    assert "Ann" not in pages[world.address("children")]


@MEMBERS_ONLY
def test_its_members_read_it(db, world):
    pages = crawl(world, "member")
    assert {"/", world.address("leaderboard")} <= set(holding(pages, r"\bBob\b"))
    assert holding(pages, SURNAME) == []


def test_an_admins_phone_is_offered_no_page_that_it_cannot_open(db, world):
    pages = crawl(world, "admin's phone")
    assert world.address("roster") in holding(pages, SURNAME)
    assert holding(pages, 'href="/(admin|club|me|password)/', 'href="[^"]*/parents/') == []
