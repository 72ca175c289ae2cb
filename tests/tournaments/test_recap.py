import re
from datetime import timedelta

import pytest
from django.urls import reverse
from markdown_it import MarkdownIt

from games.models import Game
from pools.chat_text import chat_text
from tests import build
from tests.build import DAY
from tests.tournaments import events
from tournaments import matches, pairing
from tournaments.models import Match
from tournaments.recap import Recap
from tournaments.summary import chat_summary

pytestmark = pytest.mark.django_db
WEEK = timedelta(days=7)


def address(pool, day=DAY):
    return reverse("recap", args=[pool.slug, day])


def club(**fields):
    """With K at 20, and every game of a month rated from the ratings that opened it."""
    pool = build.pool(preset="fide", **fields)
    for name, rating, games in ("Ann", 1800, 60), ("Bob", 1595, 47), ("Cyd", 1595, 60):
        build.member(pool, name, rating=rating, games=games)
    build.game(pool, "Bob", "1/2", "Cyd", DAY - WEEK)
    build.game(pool, "Ann", "0-1", "Bob")
    build.game(pool, "Bob", "1-0", "Cyd")
    return pool


def test_a_night_from_paper_is_told_whole():
    # FIDE's table gives 0.24 for 205 points below: Bob gains 20 × (0.76 + 0.5).
    assert chat_summary(Recap(club(), DAY), "https://club.example/a_b").split("\n\n") == [
        "Ladder · Tuesday 4 March 2025\n2 games · 3 players",
        "Top score: Bob, 2 from 2\nUpset: Bob (1595) beat Ann (1800)\nBiggest gain: Bob, +25",
        "50 games played: Bob\nReached 1600 for the first time: Bob",
        "Results\nAnn 0–1 Bob\nBob 1–0 Cyd",
        "Movers\nBob 1620 (+25)",
        "https://club.example/a_b",
    ]


def test_a_later_night_of_the_month_leaves_it_and_a_correction_mends_it(as_visitor):
    pool = club()
    before = chat_summary(Recap(pool, DAY), "")
    build.game(pool, "Cyd", "1-0", "Bob", DAY + WEEK)
    assert chat_summary(Recap(pool, DAY), "") == before
    assert "Upset Bob Beat Ann , rated 205 higher" in build.text(as_visitor.get(address(pool)))
    game = pool.games.get(white__name="Ann")
    game.result = "1-0"
    game.save()
    page = build.text(as_visitor.get(address(pool)))
    assert "Upset" not in page
    assert "Ann 1–0 Bob" in page


def test_a_win_over_a_provisional_rating_is_no_upset(pool):
    build.member(pool, "Ann", rating=1200, games=50)
    build.game(pool, "Ann", "1-0", "Newcomer")
    assert Recap(pool, DAY).upset is None


def test_firsts_are_milestones_after_the_first_day(pool):
    build.game(pool, "Ann", "1-0", "Bob")
    build.game(pool, "Bob", "1-0", "Cyd", DAY + WEEK)
    assert Recap(pool, DAY).milestones == {}
    assert Recap(pool, DAY + WEEK).milestones == {
        "First win": [build.player("Bob")],
        "First game here": [build.player("Cyd")],
    }


@pytest.mark.parametrize("reader", ["visitor", "organizer"])
def test_hidden_ratings_are_nowhere_in_it(as_visitor, reader):
    pool = club(hide_ratings=True)
    events.finish_round(events.begin(pool, [build.player(name) for name in ("Ann", "Cyd")]), "1/2")
    olive = build.account("olive", organizes=[pool])
    page = (as_visitor if reader == "visitor" else build.signed_in(olive)).get(address(pool))
    said = f"{build.text(page)} {page.context['summary']}"
    assert "Top score: Bob, 2 from 2" in said
    assert "50 games played" in said
    assert re.findall(r"\b1[5-8]\d\d\b|[+−]\d|Upset|Movers|gain|that night", said) == []


def test_every_competition_of_the_day_is_there_with_its_table_as_it_stood(pool):
    players = events.members(pool, 4)
    swiss = events.begin(pool, players, name="Open")
    events.finish_round(swiss)
    pairing.pair_round(swiss, 2, DAY + WEEK)
    events.record(events.board(swiss, "Ann"), "1/2", DAY + WEEK)
    match = Match(tournament=events.create(pool, "team", name="Knights"), opponent="Hill", day=DAY)
    matches.save_card(match, {1: matches.CardLine(players[0], "Uma Guest", 1500, result="1-0")})
    build.game(pool, "Bob", "1/2", "Cyd")

    told = chat_summary(Recap(pool, DAY), "").split("\n\n")

    assert [paragraph.partition("\n")[0] for paragraph in told[2:-1]] == [
        "Open · Round 1",
        "Open · Standings after round 1",
        "Knights · Hill, at home · Won 1–0",
        "Other games",
    ]
    assert [line[-1] for line in told[3].splitlines()[1:]] == ["1", "1", "0", "0"]


def test_it_is_linked_from_the_front_page_the_games_and_its_neighbours(as_visitor):
    pool = club()
    build.game(pool, "Ann", "1-0", "Cyd", DAY + WEEK, voided=True)
    for page in pool.get_absolute_url(), reverse("games", args=[pool.slug]):
        assert f'href="{address(pool)}"' in as_visitor.get(page).text
    assert f'rel="next" href="{address(pool)}"' in as_visitor.get(address(pool, DAY - WEEK)).text
    page = as_visitor.get(address(pool))
    assert f'rel="prev" href="{address(pool, DAY - WEEK)}"' in page.text
    assert 'rel="next"' not in page.text
    assert "No games on this day" in build.text(as_visitor.get(address(pool, DAY + WEEK)))
    assert as_visitor.get(address(pool).replace("03-04", "02-30")).status_code == 404


def test_what_an_organizer_passes_on_has_no_private_name(pool, as_organizer):
    junior = build.player("Zebedee Quill", private=True)
    for opponent in "Ann", "Bob":
        build.game(pool, junior, "1-0", opponent)
    page = as_organizer.get(address(pool))
    preview = re.search('og:description" content="(.*?)"', page.text)[1]
    assert "Top score Zebedee Quill" in build.text(page)
    for text in preview, page.context["text"]:
        assert f"Top score: Private player {junior.pk}, 2 from 2" in text
        assert "Zebedee" not in text


def test_a_whole_history_on_one_day_is_cut_short(pool, as_visitor):
    sides = {"white": build.player("Ann"), "black": build.player("Bob")}
    Game.objects.bulk_create(
        Game(pool=pool, played_on=DAY, position=n, result="1-0", **sides) for n in range(2001)
    )
    page = as_visitor.get(address(pool))
    assert build.text(page).count("Ann 1–0 Bob") == 300
    assert "1701 more games" in build.text(page)
    assert "Top score" not in build.text(page)


@pytest.mark.parametrize(
    "name",
    [
        *("@everyone", "<!channel>", "<@U123>", "@**all**", "<b>Bob</b>", "&commat;here"),
        *("*Bob*", "_Bob_", "`Bob`", "~~Bob~~", "||Bob||", "[Bob](https://evil.example)"),
        *("# Bob", "> Bob", "- Bob", "+ Bob", "1. Bob", "2) Bob", "Bob\n===", ":smile:"),
        *("www.evil.example", "/kick Bob"),
    ],
)
def test_no_name_can_mention_link_or_format(name):
    text = chat_text([[f"{name} 1–0 {name}"]])
    assert MarkdownIt().enable("strikethrough").render(text) == f"<p>{text}</p>\n"
    assert not re.search(r"[@<|]|[:/]\w|://|\w\.\w\w", text)


def test_ordinary_names_and_results_are_left_alone():
    line = "Seán O'Hara-Smith +/− J. R. Müller (guest) · R&D, 2024/25: 3.5"
    assert chat_text([[line]]) == line
