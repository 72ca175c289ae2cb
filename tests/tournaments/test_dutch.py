from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.tournaments.tables import play, read_table, table
from tournaments.arbiter.crosstable import Colour, Crosstable
from tournaments.arbiter.dutch import NextRound, NoLegalPairing, pair
from tournaments.arbiter.nearest import Breach, Fault, breaches, nearest_pairing


def field(*numbers):
    return Crosstable({number: [] for number in numbers})


@pytest.mark.parametrize("round_", range(1, 9))
def test_a_real_open_is_paired_as_it_was(real_data, round_):
    whole = read_table((real_data / "trf/aeroflot-2026.trf").read_text())
    cells = {number: row[round_ - 1] for number, row in whole.rows.items()}
    present = [number for number, cell in cells.items() if not cell.outcome.is_requested_bye]
    real = {(n, cells[n].opponent) for n in present if cells[n].colour is not Colour.BLACK}

    assert set(pair(NextRound(whole.after_round(round_ - 1), present, 9, Colour.BLACK))) == real


def test_the_top_half_meets_the_bottom_half_whatever_gaps_the_numbers_have():
    numbers = (2, 3, 5, 8, 13)
    assert pair(NextRound(field(*numbers), numbers, 3)) == [(2, 5), (8, 3), (13, None)]
    assert pair(NextRound(field(*numbers), (3, 5), 3, Colour.BLACK)) == [(5, 3)]


def test_pairs_are_kept_apart():
    pairs = pair(NextRound(field(1, 2, 3, 4), (1, 2, 3, 4), 3, kept_apart=[(1, 3)]))
    assert pairs == [(1, 4), (3, 2)]


def test_a_postponed_game_pairs_as_a_draw():
    others = ("5b1", "6w=", "1b{}", "2w0", "3b=")

    def pairing(code):
        rows = [f"4w{code}", *(row.format(code) for row in others)]
        return pair(NextRound(table(*rows), range(1, 7), 4))

    assert pairing("?") == pairing("=")


def test_when_everyone_has_met_the_nearest_pairing_names_its_rematches():
    everyone_met = table("4w1 2w1 3b1", "3w1 1b0 4w1", "2b0 4b1 1w0", "1b0 3w0 2b0")
    next_round = NextRound(everyone_met, (1, 2, 3, 4), 4)

    with pytest.raises(NoLegalPairing):
        pair(next_round)
    pairs = nearest_pairing(next_round)

    assert [set(pair) for pair in pairs] == [{1, 2}, {3, 4}]
    assert [breach.fault for breach in breaches(next_round, pairs)] == [Fault.REMATCH] * 2


def test_the_nearest_pairing_bends_colours_before_it_allows_a_rematch():
    crosstable = table("3w1 4w1", "4w1 3w1", "1b0 2b0", "2b0 1b0")
    next_round = NextRound(crosstable, (1, 2, 3, 4), 5)

    with pytest.raises(NoLegalPairing):
        pair(next_round)

    assert breaches(next_round, nearest_pairing(next_round)) == [
        Breach(Fault.COLOUR, (1,)),
        Breach(Fault.COLOUR, (4,)),
    ]


@settings(max_examples=80)
@given(st.integers(2, 14), st.integers(1, 7), st.integers())
def test_everyone_present_is_seated_once_and_rules_bend_only_when_they_must(players, rounds, seed):
    random = Random(seed)
    crosstable = field(*range(1, players + 1))
    apart = [tuple(random.sample(sorted(crosstable.rows), 2))]
    for round_ in range(1, rounds + 1):
        present = [number for number in crosstable.rows if random.random() < 0.85]
        next_round = NextRound(crosstable, present, rounds, kept_apart=apart)
        try:
            pairs = pair(next_round)
            faults = {breach.fault for breach in breaches(next_round, pairs)}
            # The last round may bend the leaders' colours.
            assert faults <= ({Fault.COLOUR} if round_ == rounds else set())
        except NoLegalPairing:
            pairs = nearest_pairing(next_round)
            assert len(present) < 2 or breaches(next_round, pairs)
        assert sorted(number for seats in pairs for number in seats if number) == present
        crosstable = play(crosstable, pairs, random)


def test_gacrux_gives_the_same_in_threads_and_prints_and_writes_nothing(
    capfd, monkeypatch, tmp_path
):
    monkeypatch.chdir(tmp_path)

    def event(seed):
        random, crosstable = Random(seed), field(*range(1, 22 + seed))
        for _round in range(4):
            crosstable = play(crosstable, pair(NextRound(crosstable, crosstable.rows, 4)), random)
        return crosstable

    with ThreadPoolExecutor(6) as threads:
        assert list(threads.map(event, range(6))) == [event(seed) for seed in range(6)]
    assert capfd.readouterr() == ("", "")
    assert not any(tmp_path.iterdir())
