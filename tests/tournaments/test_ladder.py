import pytest

from tests import build
from tests.tournaments import events
from tests.tournaments.events import address, order, play, week
from tournaments import entries, pairing


@pytest.mark.parametrize(
    ("settings", "game", "expected"),
    [
        ([], "Dee 1-0 Ann", "Dee Ann Bob Cyd Eli"),
        ([], "Bob 0-1 Dee", "Ann Dee Bob Cyd Eli"),
        ([], "Ann 1-0 Dee", "Ann Bob Cyd Dee Eli"),
        ([], "Dee 1/2 Ann", "Ann Bob Cyd Dee Eli"),
        ([], "Ann -/+ Bob", "Bob Ann Cyd Dee Eli"),
        (["reach=1"], "Eli 1-0 Ann", "Eli Ann Bob Cyd Dee"),
        (["move=swap"], "Dee 1-0 Ann", "Dee Bob Cyd Ann Eli"),
        (["after_draw=lift"], "Dee 1/2 Ann", "Ann Bob Dee Cyd Eli"),
        (["after_draw=lift"], "Bob 1/2 Ann", "Ann Bob Cyd Dee Eli"),
    ],
)
def test_one_game(pool, settings, game, expected):
    ladder = events.season(pool, "ladder", 5, *settings)
    play(ladder, game)
    assert order(ladder) == expected


def test_correcting_an_old_game_replays_the_later_ones(pool):
    ladder = events.season(pool, "ladder", 4)
    [first] = play(ladder, "Dee 1-0 Ann")
    play(ladder, "Cyd 1-0 Dee", day=week(2))
    assert (order(ladder, 1), order(ladder)) == ("Dee Ann Bob Cyd", "Cyd Dee Ann Bob")

    first.voided = True
    first.save()
    assert order(ladder) == "Ann Bob Cyd Dee"


def test_joiners_start_at_the_bottom_and_leavers_leave_no_gap(pool):
    ladder = events.season(pool, "ladder", 3)
    play(ladder, "Cyd 1-0 Bob")
    entries.enter(ladder, [build.member(pool, "Zed", rating=2600)])
    entries.withdraw(ladder, [build.player("Ann")])
    assert (order(ladder), order(ladder, 1)) == ("Cyd Bob Zed", "Ann Cyd Bob")


def test_an_idle_player_drops_one_place(pool):
    ladder = events.season(pool, "ladder", 3, "idle_days=10")
    for number in (1, 2, 3):
        play(ladder, "Bob 1-0 Cyd", day=week(number))
    assert (order(ladder, 2), order(ladder)) == ("Ann Bob Cyd", "Bob Ann Cyd")


def test_its_page_says_who_may_challenge_whom_and_shows_each_move_with_its_game(pool, as_visitor):
    ladder = events.season(pool, "ladder", 5, "reach=2")
    [game] = play(ladder, "Cyd 1-0 Ann")

    page = as_visitor.get(ladder.get_absolute_url())
    assert "5 Eli May challenge Dee, Bob" in build.text(page)
    assert "Cyd 3 → 1 4 Mar 2025 · Cyd 1–0 Ann" in build.text(page)
    assert game.get_absolute_url() in page.text
    assert "Overtaken 2 → 3" in build.text(
        as_visitor.get(events.entry(ladder, "Bob").get_absolute_url())
    )
    assert "Cyd" in as_visitor.get(address("print_standings", ladder)).text


def test_a_night_pairs_nobody_beyond_reach(pool):
    ladder = events.season(pool, "ladder", 8)
    away = [events.entry(ladder, name) for name in ("Dee", "Eli", "Fay", "Gus")]
    pairing.pair_round(ladder, 1, build.DAY, absent=away)
    assert len(events.pairings(ladder).split()) == 1
    assert "Hal" not in events.pairings(ladder)
