import csv
from random import Random

import pytest
from gacrux.tiebreak import tiebreak
from gacrux.trf2json import trf2json

from tests.tournaments.tables import play, read_table, table
from tournaments.arbiter import tiebreaks
from tournaments.arbiter.crosstable import Crosstable
from tournaments.arbiter.dutch import NextRound
from tournaments.arbiter.nearest import nearest_pairing
from tournaments.arbiter.ranking import rank
from tournaments.arbiter.tiebreaks import TieBreak
from tournaments.arbiter.trf_writer import TrfEntrant, TrfReport, write_trf

DE = TieBreak.DIRECT_ENCOUNTER


def places(crosstable, *order):
    return {placing.number: placing.place for placing in rank(crosstable, order)}


def test_a_real_swiss_with_every_kind_of_bye(real_data):
    crosstable = read_table((real_data / "trf/weekly-swiss-2018.trf").read_text())
    lines = (real_data / "expected/weekly-swiss-2018.standings.csv").read_text().splitlines()
    expected = {int(number): [*map(float, values)] for number, *values in csv.reader(lines[1:])}
    order = [TieBreak.BUCHHOLZ, TieBreak.BUCHHOLZ_CUT1, TieBreak.SONNEBORN_BERGER]

    assert len(expected) == 137
    assert expected == {
        placing.number: [placing.points, *(w.value for w in placing.tie_breaks.values())]
        for placing in rank(crosstable, order)
    }


@pytest.mark.parametrize("seed", range(60))
def test_places_agree_with_fides_own_program(seed):
    random = Random(seed)
    crosstable = Crosstable({number: [] for number in range(1, random.randint(10, 16))})
    rounds = random.randint(2, 5)
    for _round in range(rounds):
        present = [number for number in crosstable.rows if random.random() < 0.85]
        pairs = nearest_pairing(NextRound(crosstable, present, rounds))
        crosstable = play(crosstable, pairs, random)
    order = random.sample(list(TieBreak), random.randint(1, 5))

    reader = trf2json()
    entrants = {number: TrfEntrant("A", place=number) for number in crosstable.rows}
    reader.parse_file(write_trf(TrfReport(crosstable, entrants, rounds, round_dates=[])), 0)
    event = reader.get_tournament(1)
    params = {"tiebreak": ["PTS", *order], "check": False, "swiss": True, "unrated": 0}
    theirs = tiebreak(event, rounds, params).compute_tiebreaks(event, params)

    assert places(crosstable, *order) == {c["cid"]: c["rank"] for c in theirs["competitors"]}


@pytest.mark.parametrize(
    ("row", "seen_by_opponents"),
    [
        ("2w1 Z Z", 2),
        ("2w1 H Z", 2),
        ("Z 2w1 3b0", 1),
        ("2w1 Z 3b-", 1.5),
        ("2w1 Z U", 2),
        ("2w1 3b- 4w-", 1),
    ],
)
def test_rounds_missed_at_the_end_look_like_draws_to_opponents(row, seen_by_opponents):
    assert tiebreaks.adjusted_score(table(row), 1) == seen_by_opponents


def test_unplayed_rounds_count_against_a_capped_dummy_and_a_requested_bye_is_cut_first():
    crosstable = table("2w1 H 3b+", "1b0 3w0 U", "U 2b1 1w-")

    working = tiebreaks.buchholz_cut1(crosstable, 1)

    assert [(term.value, term.against_dummy, term.cut) for term in working.terms] == [
        (1, False, False),
        (1.5, True, True),
        (2, True, False),
    ]
    assert working.value == 3


def test_forfeits_and_byes_score():
    assert table("2w+ H F U Z", "1b- Z Z Z Z").totals == {1: 3.5, 2: 0}


def test_in_a_round_robin_a_forfeit_is_a_game_and_a_rest_is_nothing():
    crosstable = table("Z 2w+ 3b0", "3w1 1b- Z", "2b0 Z 1w1", round_robin=True)

    working = tiebreaks.sonneborn_berger(crosstable, 1)

    assert [(term.round, term.value) for term in working.terms] == [(2, 1), (3, 0)]


def test_two_who_split_a_double_round_robin_stay_tied_on_direct_encounter():
    crosstable = table(
        "Z 2w1 3b1 Z 2b0 3w1", "3w1 1b0 Z 3b1 1w1 Z", "2b0 Z 1w0 2w0 Z 1b0", round_robin=True
    )

    first, second, _third = rank(crosstable, [DE])

    assert (first.place, second.place, first.shared) == (1, 1, True)
    assert first.tie_breaks[DE].value is None
    assert [term.value for term in first.tie_breaks[DE].terms] == [1, 0]


def test_direct_encounter_ignores_a_forfeit_in_a_swiss_alone():
    rows = ("2w- F", "1b+ Z")
    assert places(table(*rows), DE) == {1: 1, 2: 1}
    assert places(table(*rows, round_robin=True), DE) == {2: 1, 1: 2}


def test_where_not_all_have_met_only_a_player_out_of_reach_goes_first():
    assert places(table("2w1 3b1", "1b0 F F", "F 1w0 F"), DE) == {1: 1, 2: 2, 3: 2}
    assert places(table("2w1 Z", "1b0 F", "F Z"), DE) == {1: 1, 2: 1, 3: 1}
