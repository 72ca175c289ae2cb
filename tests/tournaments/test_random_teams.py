"""Random team seasons, against cards kept in plain lists and games entered plainly."""

from collections import Counter
from dataclasses import dataclass
from datetime import date, timedelta
from random import Random

import pytest

from games import ledger
from games.guests import make_member
from games.history import History
from games.identity import merging
from games.receipts import receipt
from players.models import Player
from players.viewer import Viewer
from pools.systems import PRESETS
from tests import build
from tests.tournaments import events, teams
from tournaments import matches
from tournaments.format import chart_of
from tournaments.models import Match

OURS = events.NAMES[:6]
THEIRS = ["Uma", "Vic", "Wes", "Xia", "Ann"]
PAID = {"1-0": (3, 0), "1/2": (1, 1), "0-1": (0, 3), "+/-": (3, 0), "-/+": (0, 3), "-/-": (0, 0)}
PLAYED = ["1-0", "1/2", "0-1"]


@dataclass
class Paper:
    day: date
    at_home: bool
    rated: bool
    # [our player, theirs, their rating, the result]
    boards: list


def random_paper(dice, day):
    boards = []
    for ours, theirs in zip(dice.sample(OURS, 3), dice.sample(THEIRS, 3), strict=True):
        result = dice.choice([*PLAYED, *PLAYED, *PAID, ""])
        if result not in PLAYED:
            ours, theirs = dice.choice([ours, ""]), dice.choice([theirs, ""])
        rating = dice.choice([None, *dice.sample(range(1600, 2200), 3)]) if theirs else None
        boards.append([ours, theirs, rating, result])
    return Paper(day, dice.random() < 0.5, dice.random() < 0.8, boards)


def write(match, paper, members):
    match.day, match.at_home, match.rated = paper.day, paper.at_home, paper.rated
    lines = {
        number: matches.CardLine(members.get(ours), theirs, rating, result=result)
        for number, (ours, theirs, rating, result) in enumerate(paper.boards, 1)
    }
    matches.save_card(match, lines)


def expected_tables(papers):
    points, verdicts = Counter(), Counter(win=0, draw=0, loss=0)
    for paper in papers:
        used = [
            (ours, result) for ours, theirs, _, result in paper.boards if ours or theirs or result
        ]
        points.update({ours: PAID[result][0] for ours, result in used if ours and result})
        if used and all(result for _, result in used):
            lead = sum(PAID[result][0] - PAID[result][1] for _, result in used)
            verdicts["win" if lead > 0 else "loss" if lead < 0 else "draw"] += 1
    return dict(points), {**verdicts, "points": 2 * verdicts["win"] + verdicts["draw"]}


def entered_plainly(preset, papers, members):
    """Each rated board as a game against a new, established member of that rating."""
    pool = build.pool("plain", preset)
    event = pool.events.create(name="Season")
    with ledger.batch(pool):
        for index, player in enumerate(members.values()):
            build.member(pool, player, rating=2000 - 50 * index, games=40)
        for paper in papers:
            for number, (ours, _theirs, rating, result) in enumerate(paper.boards, 1):
                if paper.rated and rating and result in PLAYED:
                    regular = Player.objects.create(name="Regular")
                    build.member(pool, regular, rating=rating, games=200, deviation=60)
                    sides = members[ours], result, regular
                    if paper.at_home == (number % 2 == 1):
                        sides = regular, PLAYED[2 - PLAYED.index(result)], members[ours]
                    build.game(pool, *sides, paper.day, event=event)
    return pool


def states(pool, members):
    return {row.player_id: row.state for row in pool.standings.filter(player__in=members.values())}


@pytest.mark.parametrize("preset", build.some_quick(list(PRESETS), "club"))
def test_a_random_season(db, preset):
    dice, pool = Random(preset), build.pool(preset=preset)
    team = events.season(pool, "team", len(OURS), "win=3", "draw=1")
    members = {name: build.player(name) for name in OURS}
    days = [build.DAY + timedelta(offset) for offset in dice.sample(range(120), 60)]
    papers = {}

    def check():
        chart = chart_of(team)
        table = {line.entry.player.name: line.points for line in chart.table().lines if line.place}
        assert (table, chart.record) == expected_tables(papers.values())
        assert ledger.verify(pool) == 0
        assert not pool.standings.filter(player__guest=True).exists()

    for step in range(24):
        deed = dice.choice(["play", "play", "rewrite", "mend", "void", "merge", "delete"])
        if deed == "play" or len(papers) < 7:
            match, paper = (
                Match(tournament=team, opponent="Rivertown"),
                random_paper(dice, days.pop()),
            )
            write(match, paper, members)
            papers[match] = paper
            continue
        match = dice.choice(list(papers))
        paper, line = papers[match], dice.randrange(3)
        if deed == "rewrite":
            papers[match] = random_paper(dice, days.pop())
            write(match, papers[match], members)
        elif deed == "mend" and paper.boards[line][1]:
            paper.boards[line][2] = dice.choice([None, 1777])
            write(match, paper, members)
        elif deed == "void":
            for board in teams.card(match).boards:
                if board.number == line + 1 and (game := board.counted_game):
                    game.voided, paper.boards[line][3] = True, ""
                    game.save()
        elif deed == "merge":
            guest = dice.choice(list(pool.guests()))
            for merged in (guest, members[dice.choice(OURS)]):
                twin = Player.objects.create(name=merged.name, guest=merged.guest)
                merging.merge(build.member(pool, twin), merged)
                check()
                merging.undo(twin.merges.get())
                twin.delete()
        elif deed == "delete" and step % 2:
            matches.delete_match(match)
            del papers[match]
        check()

    make_member(pool, pool.guests().first())
    check()
    plain = entered_plainly(preset, papers.values(), members)
    assert plain.games.count() > 3
    assert states(pool, members) == states(plain, members)
    midway = build.DAY + timedelta(70)
    for player in members.values():
        ours, theirs = (History(each, player, midway).games for each in (pool, plain))
        assert [(g.change, g.opponent_rating) for g in ours] == [
            (g.change, g.opponent_rating) for g in theirs
        ]
    for game in pool.games.all():
        for side in receipt(game, Viewer()).sides:
            if side.change:
                period = game.rating_changes.get().period
                last = side.player.rating_changes.filter(pool=pool, period=period).latest("number")
                assert side.change.after == pool.system.shown(last.rating)
