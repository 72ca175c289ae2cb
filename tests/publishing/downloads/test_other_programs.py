"""Our PGN, read by pgn-extract."""

import re
import subprocess

from django.core.management import call_command

from games.models import Adjustment, Event
from games.results import Result
from tests import build

# Section 9.8.1 of the PGN standard.
TERMINATIONS = {
    *("abandoned", "adjudication", "death", "emergency", "normal", "rules infraction"),
    *("time forfeit", "unterminated"),
}


def test_pgn_extract_reads_every_kind_of_game_without_complaint(pool, tmp_path):
    event = Event.objects.create(pool=pool, name='Été "Open"')
    results = [Result(text) for text in ("1-0", "1/2", "0-1", "+/-", "-/+", "-/-")]
    for result in results:
        build.game(pool, "Réti, Richard", result, 'Bob "the Rook"', event=event, round="SF")
    Adjustment.objects.create(
        pool=pool, player=build.player('Bob "the Rook"'), day=build.DAY, points=5
    )
    call_command("export_games", pool.slug, "--output", tmp_path / "games.pgn")

    program = build.program("pgn-extract", "/usr/games/pgn-extract")
    read = subprocess.run([program, "-s", tmp_path / "games.pgn"], capture_output=True, check=True)

    def tags(name):
        return re.findall(rf'^\[{name} "(.*)"\]$', read.stdout.decode(), re.MULTILINE)

    assert read.stderr == b""
    assert tags("Result") == ["*", "1-0", "1/2-1/2", "0-1", "1-0", "0-1", "*"]
    assert tags("White")[1:] == ["Réti, Richard"] * 6
    assert tags("Event")[1:] == [r"Été \"Open\""] * 6
    assert len(tags("Termination")) == 3
    assert set(tags("Termination")) <= TERMINATIONS
