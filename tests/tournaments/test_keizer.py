import json
from pathlib import Path

import pytest
from django.core.management import CommandError

from tests import build
from tests.tournaments import events
from tests.tournaments.events import address, night, table
from tournaments import entries, lifecycle, pairing
from tournaments.arbiter.keizer import pair_from_the_top
from tournaments.format import chart_of

PUBLISHED = json.loads(Path(__file__).with_name("keizer.json").read_text("utf-8"))["cases"]


@pytest.fixture
def example(pool):
    """Five players on 6, 5, 4, 3 and 2."""
    keizer = events.season(pool, "keizer", 5)
    night(keizer, ["Ann 1-0 Bob", "Dee 1-0 Cyd"], Eli="bye")
    night(keizer, ["Ann 1/2 Dee", "Cyd 1-0 Eli"], Bob="excused")
    return keizer


def test_all_88_published_rows(db):
    rows = 0
    for at, case in enumerate(PUBLISHED):
        pool = build.pool(f"case-{at}")
        players = [build.member(pool, n, rating=2000 - i) for i, n in enumerate(case["players"])]
        settings = [f"{key}={value}" for key, value in case["settings"].items()]
        keizer = events.season(pool, "keizer", players, *settings)
        for each in case["rounds"]:
            night(
                keizer, [f"{w} {result} {b}" for w, b, result in each["games"]], **each["absences"]
            )
        for number, expected in case["expected"].items():
            lines = chart_of(keizer).table(int(number)).lines
            assert [[line.entry.player.name, line.points] for line in lines] == expected
            rows += len(expected)
        exported = [[row["name"], float(row["points"])] for row in events.exported_standings(pool)]
        assert exported == expected
    assert rows == 88


def test_the_worked_example_is_on_its_pages(example, as_visitor):
    assert table(example, 1) == "Ann 11, Dee 7, Bob 5, Cyd 4, Eli 3.3"
    assert table(example) == "Ann 12.5, Dee 11, Bob 5.3, Cyd 5, Eli 3.3"
    standings = as_visitor.get(address("standings", example))
    assert "1 Ann 2000 12.5" in build.text(standings)

    card = events.entry(example, "Ann").get_absolute_url()
    assert f"{card}#points" in standings.text
    terms = build.text(as_visitor.get(card))
    assert "Own value 6 Place 1 in the ranking before. 1 Won · Bob 4 Place 3, worth 4." in terms
    assert "2 Drew · Dee 1/2 × 5 = 2.5" in terms
    assert "1 Won · Bob 5" in build.text(as_visitor.get(card, {"round": 1}))
    assert "2 Excused 1/3 × 4 = 1.3" in build.text(
        as_visitor.get(events.entry(example, "Bob").get_absolute_url())
    )


def test_a_correction_is_previewed_in_the_table_and_then_flows_into_it(example, pool, as_organizer):
    game = pool.games.first()
    page = f"{game.get_absolute_url()}correct/"
    typed = {"white": "Ann", "black": "Bob", "result": "0-1", "date": build.DAY, "event": "Season"}

    preview = build.text(as_organizer.post(page, typed))
    assert "Season Player Place Score Bob 3 → 1 5.3 → 12.0" in preview
    assert table(example).startswith("Ann 12.5")

    build.confirm(as_organizer, page, typed)
    # Round 1 now leaves Bob, Dee, Ann, Cyd and Eli on 6, 5, 4, 3 and 2.
    assert table(example) == "Bob 12, Dee 10, Ann 6.5, Cyd 5, Eli 3.3"


def test_the_table_follows_a_correction_of_who_played(example, pool):
    game = pool.games.last()
    game.black = build.player("Bob")
    game.save()
    assert table(example) == "Ann 12.5, Dee 11, Cyd 7, Bob 4, Eli 3.3"


def test_a_pending_game_and_a_lost_forfeit_pay_nothing(pool):
    keizer = events.season(pool, "keizer", 4, "loss=0.25")
    night(keizer, ["Ann ? Bob", "Cyd -/+ Dee"])
    assert table(keizer) == "Ann 4, Bob 3, Dee 3, Cyd 2"


def test_a_joiner_comes_in_by_rating_and_changes_no_earlier_table(example, pool):
    before = table(example, 2)
    entries.enter(example, [build.member(pool, "Zed", rating=1960)])
    assert table(example, 2) == before
    assert table(example) == f"{before}, Zed 0"

    night(example, [])
    # Six players are worth 7 down to 2: Ann, Zed, Dee, Bob, Cyd, Eli.
    assert table(example) == "Ann 13.5, Dee 11.5, Zed 6, Bob 5.3, Cyd 5, Eli 3.3"


def test_a_later_rating_moves_no_table(pool):
    keizer = events.season(pool, "keizer", 2)
    pool.adjustments.create(player=build.player("Bob"), day=build.DAY, points=500, reason="x")
    assert events.order(keizer) == "Ann Bob"


def test_the_first_ranking_can_be_set_by_hand(pool, as_organizer):
    keizer = events.season(pool, "keizer", 3)
    cyd = events.entry(keizer, "Cyd")
    as_organizer.post(address("edit_entry", keizer, cyd.pk), {"rating": cyd.rating, "number": 1})
    assert table(keizer) == "Cyd 3, Ann 2, Bob 1"


def test_a_clubs_own_reasons_have_shares_and_limits(pool, as_organizer):
    settings = ["top=30", "own_value=no", "excused=1/3, at most 1", "reasons=Ill: 50%"]
    keizer = events.season(pool, "keizer", 3, *settings)
    night(keizer, [], Ann="ill", Bob="excused")
    night(keizer, [], Bob="excused")
    assert table(keizer) == "Ann 15, Bob 9.7, Cyd 0"

    typed = {"name": "Season", "starts_on": build.DAY, "reasons": ""}
    assert "“ill” is in use" in build.text(
        as_organizer.post(address("tournament_settings", keizer), typed)
    )


@pytest.mark.parametrize(
    ("setting", "cause"),
    [
        ("excused=a third", "Give a share"),
        ("excused=1/0", "Give a share"),
        ("reasons=Duty: 1", "a name of its own"),
        ("win=0", "A win has to pay more"),
        ("win=nan", "Enter a number"),
        ("reach=3", "no setting 'reach'"),
    ],
)
def test_a_bad_setting_is_explained(pool, setting, cause):
    with pytest.raises(CommandError, match=cause):
        events.create(pool, "keizer", setting)
    assert not pool.tournaments.exists()


def test_it_pairs_from_the_top_and_the_bye_goes_round(example):
    pairing.pair_round(example, 3, events.week(3))
    # Ann has met Dee and Bob, and Eli has had the bye. Without Cyd, Ann can only play Eli.
    assert events.pairings(example) == "Eli-Ann Bob-Dee"
    assert [bye.entry.player.name for bye in chart_of(example).byes_in(3)] == ["Cyd"]


@pytest.mark.parametrize(
    ("met", "expected"),
    [
        ({}, [(1, 2), (3, 4)]),
        ({(1, 2): 4}, [(1, 3), (2, 4)]),
        ({(1, 2): 5}, [(1, 2), (3, 4)]),
        # It backtracks before it shortens the gap.
        ({(3, 4): 1, (2, 4): 1}, [(1, 4), (2, 3)]),
        ({(1, 2): 1, (1, 3): 3, (1, 4): 2}, [(1, 3), (2, 4)]),
    ],
)
def test_rematches_wait(met, expected):
    assert pair_from_the_top([1, 2, 3, 4], {}, lambda a, b: met.get((a, b), 99), 4) == expected


def test_a_rematch_reverses_colours(pool):
    keizer = events.season(pool, "keizer", 2)
    pairing.pair_round(keizer, 1, build.DAY)
    assert events.pairings(keizer) == "Bob-Ann"
    pairing.pair_round(keizer, 2, build.DAY)
    assert events.pairings(keizer) == "Ann-Bob"


def test_a_joiner_is_in_a_round_that_is_paired_again(pool):
    keizer = events.season(pool, "keizer", 3)
    pairing.pair_round(keizer, 1, build.DAY)
    entries.enter(keizer, [build.member(pool, "Zed")])
    lifecycle.take_back(keizer, 1)
    pairing.pair_round(keizer, 1, build.DAY)
    assert events.pairings(keizer) == "Bob-Ann Zed-Cyd"
