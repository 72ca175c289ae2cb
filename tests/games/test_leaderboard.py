from concurrent.futures import ThreadPoolExecutor
from datetime import date, timedelta

import pytest
from django.db import connection

from games.leaderboard import Leaderboard
from players.viewer import Viewer
from pools.systems import PRESETS
from tests import build
from tests.games.explaining.clubs import load
from tests.games.importing import files


def shown(client, pool, **query):
    table = client.get(pool.get_absolute_url(), query).context["table"]
    places = [table.places[row.record.player_id] for row in table.page.object_list]
    return [(place.rank, place.player.name, place.rating) for place in places]


@pytest.fixture
def ladder(pool):
    build.game(pool, "Ann", "1-0", "Zoë", date(2025, 1, 7))
    build.game(pool, "Cy", "1/2", "Bob", date(2025, 3, 4))
    return pool


def test_ties_share_a_rank(ladder, as_visitor):
    expected = [(1, "Ann", 1220), (2, "Bob", 1200), (2, "Cy", 1200), (4, "Zoë", 1180)]
    assert shown(as_visitor, ladder) == expected


def test_a_row_has_its_record_and_marks(ladder, as_visitor):
    build.game(ladder, "Ann", "1-0", "Bob", date(2025, 3, 4))
    page = build.text(as_visitor.get(ladder.get_absolute_url()))
    # The 20 points of January are more than 30 days old.
    assert "1239 ? +19 2–0–0 4 Mar 2025" in page


@pytest.mark.parametrize("as_of", ["", "2025-06-01"])
def test_searching_and_sorting_keep_each_rank(ladder, as_visitor, as_of):
    assert shown(as_visitor, ladder, q="ZOE", as_of=as_of) == [(4, "Zoë", 1180)]
    by_name = shown(as_visitor, ladder, sort="-player", as_of=as_of)
    assert [rank for rank, *_ in by_name] == [4, 2, 2, 1]
    for column in ("rating", "change", "record", "last_played"):
        assert len(shown(as_visitor, ladder, sort=column, as_of=as_of)) == 4


def test_as_of_a_date(ladder, as_visitor):
    assert shown(as_visitor, ladder, as_of="2025-01-07") == [(1, "Ann", 1220), (2, "Zoë", 1180)]
    assert shown(as_visitor, ladder, as_of="2025-01-06") == []


def test_the_idle_and_those_without_a_game_are_one_click_away(ladder, as_visitor):
    build.member(ladder, "New", rating=1900)
    build.game(ladder, "Cy", "1/2", "Bob", date(2026, 1, 7))
    assert len(shown(as_visitor, ladder)) == 4
    build.game(ladder, "Cy", "1/2", "Bob", date(2026, 1, 8))
    assert shown(as_visitor, ladder) == [(1, "Bob", 1200), (1, "Cy", 1200)]
    assert "3 players are not ranked" in build.text(as_visitor.get(ladder.get_absolute_url()))
    unranked = [(None, "Ann", 1220), (None, "New", 1900), (None, "Zoë", 1180)]
    assert shown(as_visitor, ladder, unranked=1) == unranked


def test_an_archived_player_is_ranked_only_in_the_past(ladder, as_visitor):
    ladder.memberships.filter(player__name="Ann").update(archived=True)
    assert shown(as_visitor, ladder)[0] == (1, "Bob", 1200)
    assert shown(as_visitor, ladder, as_of="2025-03-04")[0] == (1, "Ann", 1220)


def test_decay_is_applied_on_reading(db, as_visitor):
    pool = build.pool(settings={"decay_points": 15, "decay_grace_days": 0})
    build.game(pool, "Ann", "1-0", "Bob")
    two_months_on = build.DAY + timedelta(days=60)
    build.game(pool, "Cy", "1/2", "Di", two_months_on)
    assert shown(as_visitor, pool, as_of=two_months_on)[2] == (3, "Ann", 1190)
    assert build.ratings(pool)["Ann"] == 1220


def test_it_is_paged(pool, as_visitor):
    load(pool, [(build.DAY, f"Winner {n}", "1-0", f"Loser {n}") for n in range(26)])
    assert len(shown(as_visitor, pool, per_page=1000)) == 50
    assert [rank for rank, *_ in shown(as_visitor, pool, page=2)] == [27, 27]


def test_a_private_name_is_neither_found_nor_sorted_by(ladder, as_visitor, as_organizer):
    ann = build.player("Ann")
    ann.private = True
    ann.save()
    for as_of in ("", "2025-06-01"):
        assert shown(as_visitor, ladder, q="ann", as_of=as_of) == []
        assert shown(as_organizer, ladder, q="ann", as_of=as_of) == [(1, "Ann", 1220)]
        by_name = shown(as_visitor, ladder, sort="player", as_of=as_of)
        assert [name for _, name, _ in by_name] == ["Bob", "Cy", "Ann", "Zoë"]


@pytest.mark.django_db(transaction=True)
def test_a_game_saved_in_mid_page_does_not_show_in_half_of_it(ladder, as_visitor, monkeypatch):
    def enter():
        build.game(ladder, "Zoë", "1-0", "Ann", date(2025, 3, 5))
        connection.close()

    def interrupted(board, rows):
        with ThreadPoolExecutor() as elsewhere:
            elsewhere.submit(enter).result()
        return places(board, rows)

    places = Leaderboard.places
    monkeypatch.setattr(Leaderboard, "places", interrupted)
    assert shown(as_visitor, ladder)[::3] == [(1, "Ann", 1220), (4, "Zoë", 1180)]
    assert ladder.games.count() == 3


@pytest.mark.parametrize("as_of", ["", "2025-06-01"])
def test_a_search_finds_unranked_members_after_the_others(ladder, as_visitor, as_of):
    build.member(ladder, "Annette", rating=1900)
    expected = [(1, "Ann", 1220), (None, "Annette", 1900)]
    assert shown(as_visitor, ladder, q="ann", as_of=as_of) == expected
    assert shown(as_visitor, ladder, q="ann", as_of=as_of, unranked=1) == expected


def test_the_change_is_from_the_rating_that_idleness_had_left(db, as_visitor):
    pool = build.pool(preset="fixed-k", settings={"decay_points": 50, "decay_grace_days": 0})
    build.game(pool, "Ann", "1-0", "Bob", date(2025, 1, 1))
    build.game(pool, "Cy", "1/2", "Di", date(2025, 4, 20))
    build.game(pool, "Ann", "1-0", "Bob", date(2025, 6, 1))
    page = build.text(as_visitor.get(pool.get_absolute_url(), {"as_of": "2025-06-01"}))
    # Ann had lost her 100 points by 2 May. Cy, who has not played since, lost 50 on 20 May.
    assert "1419 +9 2–0–0" in page
    assert "1450 −50 0–1–0" in page
    assert "Changes are since 2 May 2025" in page


def test_sorting_by_the_change(ladder, as_visitor):
    build.game(ladder, "Zoë", "1-0", "Cy")
    names = [name for _rank, name, _rating in shown(as_visitor, ladder, sort="-change")]
    assert names == ["Zoë", "Ann", "Bob", "Cy"]


@pytest.mark.parametrize("preset", PRESETS)
def test_a_month_open_30_days_ago_takes_few_queries(
    db, as_visitor, django_assert_max_num_queries, preset
):
    pool = build.pool(preset=preset)
    for name in ("Ann", "Bob"):
        build.member(pool, name, rating=1500, games=40)
    for day in (date(2025, 1, 7), date(2025, 1, 28), date(2025, 2, 11)):
        build.game(pool, "Ann", "1-0", "Bob", day)
    with django_assert_max_num_queries(12):
        page = as_visitor.get(pool.get_absolute_url())
    assert "Ann" in build.text(page)


@pytest.mark.parametrize("preset", ["club", "glicko2", "fixed-k", "lichess"])
def test_a_list_of_ratings_is_ranked_at_once_and_until_the_pool_is_a_year_old(
    db, as_visitor, preset
):
    pool = build.pool(preset=preset)
    client = build.signed_in(build.account("ada", admin=True))
    files.confirm(
        files.upload(client, pool, "name,rating\nNora,2100\nOmar,1600\nPia,\n", "players")
    )

    def ranked(day=None):
        board = Leaderboard(pool, Viewer(), day)
        places = board.places(board.rows())
        assert board.ranked_count == len(places)
        return [(place.rank, place.player.name) for place in places]

    assert ranked() == [(1, "Nora"), (2, "Omar")]
    assert "Nora" in build.text(as_visitor.get("/"))
    assert "Nora" in build.text(as_visitor.get(pool.get_absolute_url()))
    for days in (0, 366):
        build.game(pool, "Omar", "1-0", "Pia", build.DAY + timedelta(days))
    assert ranked() == [(1, "Omar"), (2, "Pia")]
    assert ranked(build.DAY + timedelta(365)) == [(1, "Nora"), (2, "Omar"), (3, "Pia")]
