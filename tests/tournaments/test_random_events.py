"""Whole events played out at random, through the models."""

from collections import Counter
from itertools import combinations
from random import Random

import pytest

from players.viewer import Viewer
from tests import build
from tests.tournaments import events
from tournaments import entries, pairing, results
from tournaments.arbiter.dutch import NoLegalPairing
from tournaments.arbiter.tiebreaks import TieBreak
from tournaments.format import chart_of
from tournaments.formats import club_night
from tournaments.models import Board
from tournaments.standings import Standings
from tournaments.trf_export import export_trf

IN_A_TRF = [each for each in TieBreak if each is not TieBreak.SCORE_DIFFERENCE]
RESULTS = ["1-0", "0-1", "1/2"] * 3 + ["+/-", "-/+", "-/-"]


def play(tournament, random, share):
    for board in chart_of(tournament).open_boards:
        board.refresh_from_db()
        if random.random() < share:
            rated, turned = random.random() < 0.9, random.random() < 0.1
            events.record(board, random.choice(RESULTS), rated=rated, colours_reversed=turned)
        elif tournament.kind == "swiss":
            events.record(board, "", postponed=True)
    assert set(Board.objects.open()) == set(chart_of(tournament).open_boards)


def table(tournament):
    return [
        (line.entry.number, line.entry.player.name, line.place, line.values | {"rating_change": 0})
        for line in Standings(chart_of(tournament)).lines
    ]


def assert_survives_a_trf(tournament, tmp_path):
    path = tmp_path / "event.trf"
    path.write_text(export_trf(chart_of(tournament), Viewer.operator()))
    copy = events.import_trf(build.pool("copy"), path)

    assert (copy.kind, chart_of(copy).tie_breaks) == (
        tournament.kind,
        chart_of(tournament).tie_breaks,
    )
    assert table(copy) == table(tournament)
    return copy


@pytest.mark.parametrize("seed", build.some_quick(range(8), 0))
def test_a_swiss_with_byes_late_entries_and_withdrawals(pool, tmp_path, seed):
    random = Random(seed)
    players = events.members(pool, random.randint(9, 12))
    late = [players.pop(random.randrange(len(players))) for _ in range(2)]
    order = random.sample([tie_break.value for tie_break in IN_A_TRF], 3)
    tournament = events.entered(pool, players, planned_rounds=6, chosen_tie_breaks=order)

    for number in range(1, random.randint(3, 6)):
        active = chart_of(tournament).active
        away, leaver = random.sample(active, 2)
        entries.set_byes(away, {number: random.choice("HZ")})
        present = {entry.player for entry in active if entry != away}
        if random.random() < 0.3:
            entries.withdraw(tournament, [leaver.player])
            present.remove(leaver.player)
        if late and random.random() < 0.5:
            present.add(late[-1])
            entries.enter(tournament, [late.pop()])
        try:
            events.pair(tournament)
        except NoLegalPairing:
            break
        chart = chart_of(tournament)
        seated = [entry.player for board in chart.boards_in(number) for entry in board.sides]
        seated += [bye.entry.player for bye in chart.byes_in(number) if bye.outcome == "U"]
        assert Counter(seated) == Counter(present)
        play(tournament, random, share=0.9)

    chart = chart_of(tournament)
    played = [b for b in chart.boards if b.is_open or b.counted_game.was_played]
    assert set(Counter(frozenset(board.sides) for board in played).values()) == {1}
    assert set(Counter(bye.entry for bye in chart.byes if bye.outcome == "U").values()) <= {1}

    entries.set_byes(chart.active[0], {chart.rounds_paired + 1: random.choice("HZ")})
    copy = assert_survives_a_trf(tournament, tmp_path)
    to_pair = [{e.number for e in pairing.to_be_paired(chart_of(t))} for t in (tournament, copy)]
    assert to_pair[0] == to_pair[1]


@pytest.mark.parametrize("seed", build.some_quick(range(8), 0))
def test_a_round_robin_with_withdrawals(pool, tmp_path, seed):
    random = Random(seed)
    kind, times = random.choice([("single", 1), ("double", 2)])
    players = events.members(pool, random.randint(3, 6))
    tournament = events.begin(pool, players, kind)

    play(tournament, random, share=0.5)
    entries.withdraw(tournament, random.sample(players, random.randint(0, 2)))
    play(tournament, random, share=random.choice([0.5, 1]))

    met = Counter(frozenset(e.player for e in b.sides) for b in chart_of(tournament).boards)
    assert met == {frozenset(pair): times for pair in combinations(players, 2)}
    assert_survives_a_trf(tournament, tmp_path)


@pytest.mark.parametrize("seed", build.some_quick(range(4), 0))
def test_a_night_on_which_people_come_and_go(pool, seed):
    random, players = Random(seed), events.members(pool, 12)
    night, here = club_night.open_night(pool, build.DAY), set(players[:7])
    entries.change_players(night, players[:7])

    for number in range(1, 5):
        club_night.pair_next_game(night, number)
        moving = random.sample(players, 2)
        for player in moving:
            entries.change_players(night, {player} - here, {player} & here)
            here ^= {player}
        chart = chart_of(night)
        playing = [entry.player for board in chart.open_boards for entry in board.sides]
        waiting = [entry.player for entry in chart.waiting]
        assert Counter(playing + waiting) == Counter(here)
        assert len(waiting) == len(here) % 2
        for board in chart.open_boards:
            results.enter_result(board, random.choice(RESULTS[:3]))
