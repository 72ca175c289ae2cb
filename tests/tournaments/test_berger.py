from collections import Counter
from itertools import combinations, permutations

import pytest

from tournaments.arbiter.berger import schedule


def test_six_players_follow_the_handbooks_table():
    rounds = [" ".join(f"{white}-{black}" for white, black in pairs) for pairs in schedule(6)]
    assert rounds == ["1-6 2-5 3-4", "6-4 5-3 1-2", "2-6 3-1 4-5", "6-5 1-4 2-3", "3-6 4-2 5-1"]


@pytest.mark.parametrize("players", range(2, 21))
def test_each_pair_meets_once_or_once_with_each_colour(players):
    numbers = range(1, players + 1)
    single = [tuple(sorted(pair)) for pairs in schedule(players) for pair in pairs]
    double = [pair for pairs in schedule(players, double=True) for pair in pairs]

    assert Counter(single) == Counter(combinations(numbers, 2))
    assert Counter(double) == Counter(permutations(numbers, 2))


@pytest.mark.parametrize("players", range(6, 21, 2))
def test_nobody_has_one_colour_three_times_running(players):
    games = [pair for pairs in schedule(players, double=True) for pair in pairs]
    for number in range(1, players + 1):
        colours = "".join("wb"[pair.index(number)] for pair in games if number in pair)
        assert "www" not in colours
        assert "bbb" not in colours
