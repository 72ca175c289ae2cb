from tests import build

EMBED, SHARE = "/pools/ladder/embed/", "/pools/ladder/share/"


def test_only_the_embedded_leaderboard_may_be_framed(played, as_visitor):
    embedded, page = as_visitor.get(EMBED), as_visitor.get(SHARE)
    assert "X-Frame-Options" not in embedded
    assert "frame-ancestors" not in embedded["Content-Security-Policy"]
    assert "default-src 'none'" in embedded["Content-Security-Policy"]
    assert page["X-Frame-Options"] == "DENY"
    assert "frame-ancestors 'none'" in page["Content-Security-Policy"]


def test_it_shows_as_many_players_as_asked(played, as_visitor):
    assert "2 Ann <b> 1524 +24" in build.text(as_visitor.get(EMBED))
    assert "Ann" not in build.text(as_visitor.get(EMBED + "?top=1"))


def test_mistyped_choices_give_the_defaults(played, as_visitor):
    assert (
        as_visitor.get(EMBED + "?top=-1&theme=pink&as_of=soon").text == as_visitor.get(EMBED).text
    )


def test_the_snippet_has_the_public_address_and_the_choices(pool, as_organizer, settings):
    settings.PUBLIC_URL = "https://ratings.example.org"
    pool.name = 'The "A" list'
    pool.save()
    assert (
        '<iframe src="https://ratings.example.org/pools/ladder/embed/?top=5&amp;theme=dark" '
        'title="The &quot;A&quot; list: leaderboard"'
    ) in build.text(as_organizer.get(SHARE + "?top=5&theme=dark"))


def test_a_members_only_pool_has_no_snippet(pool, as_organizer):
    pool.public = False
    pool.save()
    page = as_organizer.get(SHARE)
    assert "no leaderboard to embed" in build.text(page)
    assert "iframe" not in page.text
