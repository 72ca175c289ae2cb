"""The feed and the link previews, as other people's programs read them."""

from datetime import date
from html import unescape

import feedparser
import pytest
from webpreview import webpreview

from tests import build

SITE = "https://ratings.example.org"


@pytest.fixture
def pool(db):
    return build.pool(preset="fide", name='Blitz & "Bullet"')


@pytest.fixture
def month(pool, settings):
    """Under FIDE's rules: at 200 points behind, a win is worth 0.76 and a loss −0.24, times 20."""
    settings.PUBLIC_URL = SITE
    ann = build.member(pool, "Ann O'Réti <b>", rating=1500, games=40)
    zoe = build.member(pool, build.player("Zoë", private=True), rating=1700, games=40)
    first = build.game(pool, ann, "1-0", zoe, date(2025, 3, 4))
    return first, build.game(pool, zoe, "1-0", ann, date(2025, 3, 11))


def read_feed(client, query=""):
    response = client.get(f"/pools/ladder/feed/{query}")
    headers = {"content-type": response["Content-Type"]}
    feed = feedparser.parse(response.content, response_headers=headers)
    assert (feed.version, feed.bozo) == ("atom10", False)
    return feed


def test_a_feed_reader_gets_each_game_and_a_months_change(month, as_organizer):
    first, second = month
    hidden = f"Private player {first.black_id}"
    feed = read_feed(as_organizer)
    assert feed.feed.title == 'Blitz & "Bullet" · Club ratings'
    assert [entry.link for entry in feed.entries] == [
        f"{SITE}/pools/ladder/games/{game.pk}/" for game in (second, first)
    ]
    latest, earlier = feed.entries
    assert latest.published_parsed[:3] == (2025, 3, 11)
    assert unescape(latest.summary) == (
        f"White won · 11 Mar 2025 · {hidden} 1690 (−10 in period) · "
        "Ann O'Réti <b> 1510 (+10 in period)"
    )
    assert earlier.summary == "White won · 4 Mar 2025"


def test_an_earlier_days_feed_has_that_days_figures(month, as_visitor):
    feed = read_feed(as_visitor, "?as_of=2025-03-10")
    [entry] = feed.entries
    assert "1515 (+15 in period)" in entry.summary
    assert feed.feed.link == f"{SITE}/pools/ladder/?as_of=2025-03-10"
    assert as_visitor.get("/pools/ladder/feed/?as_of=soon").status_code == 400


def test_a_first_rating_is_news(db, as_visitor):
    pool = build.pool(preset="uschess")
    build.game(pool, "Dot", "1/2", build.member(pool, "Ann", rating=1300, games=40))
    assert "Dot 1300 (first rating)" in read_feed(as_visitor).entries[0].summary


def test_a_chat_shows_what_a_visitor_would_see(month, as_organizer):
    game, ann, pool = month[1], "Ann O'Réti <b>", 'Blitz & "Bullet"'
    hidden = f"Private player {game.white_id}"
    expected = {
        "": (pool, f"1. {hidden} 1690 · 2. {ann} 1510"),
        "?as_of=2025-03-10": (pool, f"1. {hidden} 1685 · 2. {ann} 1515"),
        f"players/{game.white_id}/": (
            f"{hidden} · {pool}",
            "Rated 1690 · ranked 1 · won 1, drew 0, lost 1",
        ),
        f"games/{game.pk}/": (
            f"{hidden} 1–0 {ann}",
            f"{pool} · 11 Mar 2025 · {hidden} 1690 (−10 in period) · {ann} 1510 (+10 in period)",
        ),
    }
    for path, words in expected.items():
        address = f"/pools/ladder/{path}"
        preview = webpreview(
            SITE + address,
            content=as_organizer.get(address).text,
            target_attribute="property",
            properties=["og:title", "og:description", "og:image", "og:url"],
        )
        assert (preview.title, preview.description) == words
        # Some chats fetch this address again, and show what they find there.
        assert preview["url"] == SITE + address
        picture = as_organizer.get(preview.image.removeprefix(SITE))
        assert picture.getvalue().startswith(b"\x89PNG")
