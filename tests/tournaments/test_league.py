from django.urls import reverse

from tests import build
from tests.tournaments import events
from tests.tournaments.events import address, play, table, week
from tournaments import pairing
from tournaments.format import chart_of


def test_with_a_minimum_of_eight_7_of_9_is_ranked_and_6_of_6_is_not(pool, as_visitor):
    league = events.season(pool, "league", 4, "rank_by=percentage", "min_games=8")
    play(league, *["Ann 1-0 Cyd"] * 6, *["Bob 1-0 Dee"] * 7, *["Bob 0-1 Cyd"] * 2)

    lines = {line.entry.player.name: line for line in chart_of(league).table().lines}
    assert (lines["Bob"].place, round(lines["Bob"].values["percent"], 1)) == (1, 77.8)
    assert (lines["Ann"].place, lines["Ann"].values["percent"]) == (None, 100)
    assert "Ann 6 of the 8 games needed" in build.text(as_visitor.get(address("standings", league)))
    assert "100 × 7 ÷ (9 × 1)" in build.text(as_visitor.get(lines["Bob"].entry.get_absolute_url()))


def test_points_are_its_own_and_attending_pays_once_a_day(pool):
    league = events.season(pool, "league", 3, "win=3", "draw=2", "loss=1", "attendance=½")
    play(league, "Ann 1-0 Bob", "Ann 1/2 Cyd")
    play(league, "Bob +/- Cyd", day=week(2))
    assert table(league) == "Ann 5.5, Bob 5, Cyd 2.5"
    assert table(league, 1) == "Ann 5.5, Cyd 2.5, Bob 1.5"


def test_only_a_pairs_first_games_and_a_players_best_count(pool, as_visitor):
    league = events.season(pool, "league", 4, "pair_limit=1", "best=2")
    play(league, "Ann 1/2 Bob", "Ann 1-0 Bob", "Ann 1-0 Cyd", "Ann 1-0 Dee")
    assert table(league) == "Ann 2, Bob 0.5, Cyd 0, Dee 0"
    card = build.text(as_visitor.get(events.entry(league, "Ann").get_absolute_url()))
    assert "Drew · Bob cut 0.5 Not among their best" in card
    assert "Won · Bob cut 1 These two had played all the games that count" in card


def test_a_game_added_on_its_page_counts_and_brings_in_a_newcomer(pool, as_organizer):
    league = events.season(pool, "league", 1)
    typed = {"white": "Ann", "black": "Zoe", "result": "0-1", "day": build.DAY}
    as_organizer.post(address("side_game", league), typed)
    assert table(league) == "Zoe 1, Ann 0"

    game = pool.games.get()
    game.event = None
    game.save()
    assert table(league) == "Ann 0, Zoe 0"


def test_a_night_pairs_neighbours_whose_game_would_count(pool):
    league = events.season(pool, "league", 4, "pair_limit=1")
    play(league, "Ann 1/2 Bob", "Cyd 1/2 Dee")
    pairing.pair_round(league, 1, week(2))
    assert events.pairings(league) == "Cyd-Ann Dee-Bob"


def test_a_merges_preview_shows_the_table(pool, as_organizer):
    league = events.season(pool, "league", 4)
    events.play(league, "Ann 1-0 Cyd", "Bob 1-0 Dee")
    address = reverse("merge_player", args=[pool.slug, build.player("Bob").pk])
    page = as_organizer.post(address, {"other": "Ann", "keep": "this"})
    assert "1 1 → 2 " in build.text(page)
