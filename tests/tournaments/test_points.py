"""A competition's own points, and acceleration, against Gacrux and through a TRF."""

import json
import random
import subprocess
import sys

import pytest

from games.reading.trf import parse_trf
from players.viewer import Viewer
from tests import build
from tests.tournaments import events
from tournaments import entries
from tournaments.format import chart_of
from tournaments.trf_export import export_trf

TIE_BREAKS = ["PTS", "BH/C1", "BH", "SB", "WIN"]
KEYS = ["points", "buchholz_cut1", "buchholz", "sonneborn_berger", "wins"]
RESULTS = ["1-0", "1-0", "0-1", "0-1", "1/2", "1/2", "+/-", "-/+"]
PLAYER = "001    1      Ann" + " " * 63 + "{points:4.1f}    1  0000 - U  0000 - H  0000 - Z"


def gacrux(tool, text, folder, *options):
    """Its own command, on our file."""
    (folder / "in.trf").write_text(text, newline="")
    command = [sys.executable, "-m", f"gacrux.{tool}", "-i", folder / "in.trf", *options]
    return json.loads(subprocess.run(command, capture_output=True, check=True).stdout)


def play(tournament, rounds, dice):
    for _round in range(rounds):
        number = tournament.rounds.count() + 1
        entries.set_byes(dice.choice(chart_of(tournament).entries), {number: dice.choice("HZ")})
        events.pair(tournament)
        for board in chart_of(tournament).open_boards:
            events.record(board, dice.choice(RESULTS))


def brought_back(tournament, folder):
    text = export_trf(chart_of(tournament), Viewer.operator())
    assert parse_trf(text).warnings == ()
    (folder / "out.trf").write_text(text, newline="")
    return text, events.import_trf(build.pool("copy"), folder / "out.trf")


def figures(tournament):
    lines = chart_of(tournament).table().lines
    return {line.entry.number: [line.values[key] for key in KEYS] for line in lines}


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("points", ["win=3 draw=1", "win=3 draw=2 loss=1"])
def test_tie_breaks_equal_gacruxs_and_survive_a_trf(pool, tmp_path, points, seed):
    swiss = events.season(pool, "swiss", 12, "planned_rounds=4", *points.split())
    play(swiss, 4, random.Random(seed))
    text, copy = brought_back(swiss, tmp_path)

    in_force = [f"{each}/V2026" for each in TIE_BREAKS]  # Or it goes by the first day.
    checked = gacrux("tiebreakchecker", text, tmp_path, "-s", "-t", *in_force)
    theirs = {
        each["cid"]: list(map(float, each["tiebreakScore"]))
        for each in checked["tiebreakResult"]["competitors"]
    }
    assert figures(swiss) == figures(copy) == theirs


@pytest.mark.slow
@pytest.mark.parametrize("points", ["", "win=3 draw=1"])
def test_an_accelerated_swiss_pairs_as_gacrux_does_and_goes_on_after_a_trf(pool, tmp_path, points):
    swiss = events.season(
        pool, "swiss", 12, "planned_rounds=6", "acceleration=baku", *points.split()
    )
    events.pair(swiss)
    # The top six play among themselves, where Ann would usually have met Gus.
    assert events.pairings(swiss).startswith("Ann-Dee Eli-Bob Cyd-Fay")
    events.finish_round(swiss)
    play(swiss, 1, random.Random(1))
    text, copy = brought_back(swiss, tmp_path)
    win = 3 if points else 1
    assert parse_trf(text).boosts == ((win, 1, 2, 1, 6), (win / 2, 3, 3, 1, 6))

    paired = gacrux("pairingchecker", text, tmp_path, "-p", "-m", "dutch")["pairingResult"]["pairs"]
    for each in (swiss, copy):
        events.pair(each)
        assert [[b.white.number, b.black.number] for b in chart_of(each).boards_in(3)] == paired


@pytest.mark.parametrize(
    "records",
    [
        "162  W 3.0    D 2.0    L 1.0    A 0.0    P 2.0",
        "162  W 3.0    D 2.0    L 1.0    Z 0.0    P 2.0",
        "XXS W=3 D=2 WL=1 BL=1 PAB=2",
        "XXS WW=3.0 BW=3.0 WD=2.0 BD=2.0 WL=1.0 BL=1.0 ZPB=0.0 HPB=2.0 FPB=3.0 PAB=2.0",
        "BBW  3.0\nBBD  2.0\nBBL  1.0\nBBZ  0.0\nBBF  0.0\nBBU  2.0",
    ],
)
def test_each_programs_way_to_state_points_is_read(records):
    file = parse_trf(f"{PLAYER.format(points=4)}\n{records}\n")
    assert file.points == {"win": 3, "draw": 2, "loss": 1, "absence": 0, "bye": 2}
    assert file.warnings == ()


def test_javafos_acceleration_is_read():
    lines = "".join(f"XXA {number:4}  1.0  1.0  0.5  0.0\n" for number in (1, 2, 3))
    assert parse_trf(f"{PLAYER.format(points=1.5)}\n{lines}").boosts == (
        (1, 1, 2, 1, 3),
        (0.5, 3, 3, 1, 3),
    )


def test_a_round_robin_pays_its_own_points_on_every_page(pool, as_visitor):
    tournament = events.begin(pool, 2, "single", settings={"win": 3, "draw": 2, "loss": 1})
    events.finish_round(tournament)
    assert "1 Ann 2000 3 3 " in build.text(as_visitor.get(events.address("crosstable", tournament)))
    assert events.table(tournament) == "Ann 3, Bob 1"
