"""What the user docs of release 8ed301f show still works as they show it.

The expected values are copied from those docs. Nothing here may be changed to suit a rename.
The rest of what they show has tests of its own:

| spellings in files, PGN tags and TRF records read | games/reading |
| the fields of the JSON, the workbook's formulas | publishing |
| the parameters of the season to play with | games/explaining/test_season.py |
| `serve`, `backup`, `restore` and the release's data | clubrating |
"""

import csv
import json
import os
import re
import subprocess
import sys
from dataclasses import FrozenInstanceError, dataclass
from importlib import import_module
from io import StringIO
from pathlib import Path
from pkgutil import resolve_name

import pytest
from django.core.management import CommandError, call_command, get_commands, load_command_class

from games import ledger
from games.importing import plans, saving, undoing
from games.importing.choices import Choices
from games.importing.models import Kind
from games.reading import errors, game_files, outcomes, roster
from games.reading.dates import DateOrder
from games.reading.records import Options
from players.viewer import Viewer
from pools.models import Pool
from pools.roster import Roster
from pools.systems import PRESETS
from pools.systems.fixed_k import FixedK
from pools.systems.settings import Number, setting
from pools.systems.words import n_games, say
from tests import build
from tests.tournaments import events

ROOT = Path(__file__).parents[1]
GAMES = b"date,white,black,result\n2025-03-04,Ann,Bob,1-0\n"

LAYERS = "peak_floor=none decay_points=0 decay_grace_days=180 decay_limit=100"
DEFAULTS = {
    "club": f"""start=1200 provisional_games=25 provisional_k=40 k_bands=0:32,1600:24,2000:16
        floor=100 {LAYERS}""",
    "fixed-k": f"start=1500 k=20 {LAYERS}",
    "casual": f"""start=1500 provisional_games=20 k_bands=0:32,2100:24,2400:16 floor=100 max_gap=400
        max_change=50 higher_win=30 higher_draw=-20 higher_loss=-50 equal_win=40 equal_draw=0
        equal_loss=-40 lower_win=50 lower_draw=20 lower_loss=-50 {LAYERS}""",
    "fide": """period=month start=none first_rating_games=5 lowest=1400 master_k=10 junior_k=40
        junior_age=18 provisional_k=40 provisional_games=30 k=20""",
    "uschess": """start=1300 points_per_year=50 provisional_games=25 assumed_games=10
        bonus_threshold=10 peak_floor=200""",
    "glicko": "start=1500 start_deviation=350 min_deviation=30 c=34.6 provisional_deviation=110",
    "glicko2": """start=1500 start_deviation=350 provisional_deviation=110 start_volatility=0.06
        tau=0.5""",
    "lichess": """start=1500 floor=400 max_change=700 advantage=11.782457 gain_factor=1.01
        start_deviation=500 min_deviation=45 periods_per_day=0.21436 provisional_deviation=110
        start_volatility=0.09 max_volatility=0.1 tau=0.75""",
}
COLUMNS = {
    "export_ratings": """name rating games rank provisional wins draws losses peak deviation
        last_played id fide_id""",
    "export_games": """date white black result rated event round adjustment reason white_id black_id
        white_fide_id black_fide_id""",
    "export_players": """name rating games peak floor deviation volatility id fide_id birth_year
        private""",
    "export_standings": "number name points buchholz buchholz_cut1 sonneborn_berger",
}
# Those that no test below calls.
NAMES = {
    "games.news": "merging anonymizing",
    "pools.systems.base": """System.check System.unit System.prepare System.rate System.adjust
        System.expected System.is_provisional System.explain State.memo""",
    "pools.systems.steps": "worked",
    "pools.systems.words": "Words Section",
    "pools.systems.explanations.questions": "",
    "tournaments.arbiter.dutch": "",
}


def run(line, *more):
    out = StringIO()
    call_command(*line.split(), *more, stdout=out, stderr=out)
    return out.getvalue()


def ratings(line):
    return {row["name"]: row["rating"] for row in csv.DictReader(StringIO(run(line)))}


@pytest.fixture
def blitz(db, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("results.csv").write_bytes(GAMES)
    run("create_pool blitz --name Friday --preset fixed-k --set k=32")
    run("import_games blitz results.csv")
    return Pool.objects.get(name="Friday", public=True)


def test_rating_a_file(blitz):
    assert ratings("export_ratings blitz") == {"Ann": "1516", "Bob": "1484"}
    assert ratings("export_ratings blitz --as-of 2025-03-03") == {"Ann": "1500", "Bob": "1500"}
    assert "Too few games to tell" in run("compare_rules blitz")


def test_verifying_and_rebuilding(blitz):
    run("verify_ratings")
    blitz.standings.update(rating=1, shown=1)
    with pytest.raises(CommandError):
        run("verify_ratings")
    run("rebuild_ratings")
    assert build.ratings(blitz) == {"Ann": 1516, "Bob": 1484}


def test_the_options_of_an_import(blitz):
    Path("more.csv").write_text(
        "date,white,black,result\n04/05/2025,Cy,Di,1-0\n,Cy,Ed,0-1\n04/05/2025,Di,Ed,splat\n"
    )
    line = "import_games blitz more.csv --date 2025-06-30 --date-order mdy --skip-bad-rows"
    run(line, "--dry-run")
    assert blitz.games.count() == 1
    run(line)
    days = sorted(str(game.played_on) for game in blitz.games.all())
    assert days == ["2025-03-04", "2025-04-05", "2025-06-30"]


@pytest.mark.parametrize(
    ("options", "start"),
    [
        ("--output games.csv", b"\xef\xbb\xbfdate,"),
        ("--format csv --output games", b"\xef\xbb\xbfdate,"),
        ("--format pgn --output games", b"[Event "),
        ("--output club.xlsx", b"PK"),
        ("--format xlsx --output games", b"PK"),
    ],
)
def test_moving_a_pool(blitz, options, start):
    Path("players.csv").write_text(run("export_players blitz"))
    run(f"export_games blitz {options}")
    file = Path(options.split()[-1])
    assert file.read_bytes().startswith(start)
    run("create_pool new --preset fixed-k --set k=32")
    run("import_players new players.csv")
    run("import_games new", file)
    assert ratings("export_ratings new") == {"Ann": "1516", "Bob": "1484"}


def test_the_columns_and_tags_of_the_exports(blitz):
    swiss = events.begin(blitz, [build.player("Ann"), build.player("Bob")])
    for command, columns in COLUMNS.items():
        # Later columns may follow them.
        assert run(f"{command} blitz").splitlines()[0].startswith(",".join(columns.split()))
    assert run(f"export_standings blitz --tournament {swiss.pk}") == run("export_standings blitz")

    for number, name in enumerate(("Ann", "Bob"), 1503014):
        player = build.player(name)
        player.fide_id = number
        player.save()
    build.game(blitz, "Ann", "+/-", "Bob")
    blitz.adjustments.create(player=player, day=build.DAY, points=5, reason="Agreed")
    tags = """Event Site Date Round White Black Result WhiteClubId BlackClubId WhiteFideId
        BlackFideId Rated Termination Adjustment Reason"""
    written = re.findall(r"^\[(\w+) ", run("export_games blitz --format pgn"), re.M)
    assert set(written) >= set(tags.split())


def test_a_reset_link(organizer, as_visitor):
    link = re.search(r"/welcome/\S+", run("reset_link olive"))[0]
    assert "new_password1" in as_visitor.get(link).text


@pytest.mark.parametrize(
    ("line", "understood"),
    [
        ("serve", {"host": "127.0.0.1", "port": 8000, "demo": False}),
        ("serve --host 0.0.0.0 --port 80 --demo", {"host": "0.0.0.0", "port": 80, "demo": True}),
        ("backup club.backup", {"file": Path("club.backup")}),
        ("restore club.backup", {"file": Path("club.backup")}),
    ],
)
def test_commands_that_need_a_site_of_their_own_take_their_arguments(line, understood):
    name, *arguments = line.split()
    parser = load_command_class(get_commands()[name], name).create_parser("clubrating", name)
    assert vars(parser.parse_args(arguments)).items() >= understood.items()


@pytest.mark.parametrize(
    ("line", "shown"),
    [
        ("manage.py --version", r"\d+\.\d+"),
        ("-m benchmarks.speed --help", "--games.*--postgres"),
        ("-m benchmarks.durability --help", "--postgres.*--small-disk"),
    ],
)
def test_programs(line, shown):
    printed = subprocess.check_output([sys.executable, *line.split()], cwd=ROOT, text=True)
    assert re.search(shown, printed, re.DOTALL)


def test_the_environment(tmp_path):
    variables = {
        "CLUBRATING_DATA_DIR": str(tmp_path),
        "CLUBRATING_URL": "https://ratings.example.org",
        "CLUBRATING_PROXY": "10.0.0.2",
        "DATABASE_URL": "postgres://clubrating:PASSWORD@127.0.0.1/club",
    }
    show = """import json, clubrating.settings as s; database = s.DATABASES["default"]
print(json.dumps([s.ALLOWED_HOSTS[-1], s.SESSION_COOKIE_SECURE, s.TRUSTED_PROXY,
    database["ENGINE"], database["NAME"]]))"""
    line = [sys.executable, "-c", show]
    assert json.loads(subprocess.check_output(line, cwd=ROOT, env=os.environ | variables)) == [
        *("ratings.example.org", True, "10.0.0.2", "django.db.backends.postgresql", "club")
    ]
    assert (tmp_path / "secret_key").is_file()


@pytest.mark.parametrize("preset", DEFAULTS)
def test_each_presets_settings_and_their_defaults(db, preset):
    run(f"create_pool plain --preset {preset}")
    run(f"create_pool spelt --preset {preset}", *(f"--set={s}" for s in DEFAULTS[preset].split()))
    plain, spelt = (Pool.objects.get(slug=slug).rulebook.first for slug in ("plain", "spelt"))
    assert (plain.key, plain) == (preset, spelt)


def test_addresses(blitz, as_admin):
    ann, pool = build.player("Ann").pk, "/pools/blitz"
    shows = {
        "/healthz": "ok",
        "/admin/": "Games",
        f"{pool}/share/": "iframe",
        f"{pool}/embed/?top=1&theme=dark": "1516",
        f"{pool}/feed/": "http://www.w3.org/2005/Atom",
        f"{pool}/how-ratings-work/": 'id="season"',
        f"{pool}/how-ratings-work/?rules=fixed-k&k=40&beside=10&a=1750&b=1600&c=1400&d=1250"
        "&games=30&seed=1&step=7": "Game 7 of 30",
        f"{pool}/how-ratings-work/compare/": "Too few games to tell",
        f"{pool}/how-ratings-work/calculator/?first=1500&second=1700": "1524",
        f"{pool}/api/leaderboard/?as_of=2025-06-30&page=2&per_page=1": "1484",
        f"{pool}/api/leaderboard/?unranked=true": '"results": []',
        f"{pool}/api/games/?since=2025-03-04&until=2025-03-04&player={ann}": "1516",
        f"{pool}/api/players/{ann}/": "1516",
    }
    for address, text in shows.items():
        page = as_admin.get(address)
        assert (page.status_code, text in page.text) == (200, True), address
    member = build.signed_in(build.account("ann", plays=build.player("Ann")))
    assert "1516" in member.get("/me/").text

    answer = as_admin.get(f"{pool}/api/games/").json()
    assert answer.keys() >= {"pool", "count", "page", "pages", "next", "previous", "results"}
    assert answer["pool"].keys() >= {"slug", "name", "system", "url", "sides"}


@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("White,Black,Result", "Ann,Bob,0-1"),
        ("Player 1,Result,Player 2", "Ann,0-1,Bob"),
        ("Home,Away,Home score,Away score", "Ann,Bob,1,3"),
        ("Name,Score,Name,Score", "Ann,1,Bob,3"),
        ("Player 1,Player 2,Winner", "Ann,Bob,Bob"),
        ("Loser,Winner,Draw", "Ann,Bob,no"),
        ("Player,Opponent,Colour,Result", "Bob,Ann,Black,won"),
        ("Game,Result", "Ann - Bob,0-1"),
    ],
)
def test_the_shapes_of_a_table_of_games(header, row):
    more = "Year,Month,Day,Time,Round,Event,Rated\n", "2025,3,4,19:30,2,Open,no"
    [game] = game_files.read_games(f"{header},{more[0]}{row},{more[1]}".encode(), Options()).games
    winner = {"1-0": game.white, "0-1": game.black}[game.result]
    assert (winner.name, game.date, game.time.hour) == ("Bob", build.DAY, 19)
    assert (game.round, game.event, game.rated) == (2, "Open", False)


def test_the_columns_about_each_side():
    data = b"White,Black,Result,White Elo,black_id,WhiteFideId,Notes\n"
    data += b"Ann,Bob,1-0,1510,7,1503014,walkover"
    [game] = game_files.read_games(data, Options()).games
    assert (game.white_rating, game.black.club_id, game.white.fide_id) == (1510, "7", 1503014)
    assert game.result == outcomes.parse_result("+/-") == "+/-"


@pytest.mark.parametrize(
    "header",
    [
        "name,rating,peak,games,deviation,volatility,birth year,private,FIDE id,id",
        "Player,Elo,Highest,Played,RD,Vol,Born,Hidden,FIDE no,Member number",
        "name,DWZ,peak,Rated games,deviation,volatility,Date of birth,private,fide_id,id",
    ],
)
def test_the_columns_of_a_list_of_players(header):
    data = f"{header},floor\nAnn,1510,1600,30,85.2,0.06,2011,yes,1503014,7,1400".encode()
    [row] = roster.read_roster(data, Options()).players
    assert (row.player.name, row.player.fide_id, row.player.club_id) == ("Ann", 1503014, "7")
    assert (row.rating, row.peak, row.floor, row.games) == (1510, 1600, 1400, 30)
    assert (row.deviation, row.volatility, row.birth_year, row.private) == (85.2, 0.06, 2011, True)


def test_reading_in_code():
    data = b"date,white,black,result\n04/03/2025,Ann,Bob,1-0\n"
    with pytest.raises(errors.DateOrderUnclear) as question:
        game_files.read_games(data, Options())
    assert isinstance(question.value, errors.ReadError)
    answer = Options(roles=question.value.layout.roles, date_order=DateOrder.DMY)
    [game] = game_files.read_games(data, answer).games
    assert game.date == build.DAY
    with pytest.raises(FrozenInstanceError):
        game.date = None
    with pytest.raises(errors.ColumnsUnclear):
        roster.read_roster(b"Ann,Leeds\nBob,York", Options())


def test_importing_in_code(pool):
    viewer = Viewer.operator()
    with ledger.batch(pool):
        plan = plans.make_plan(Roster(pool, viewer), Kind.GAMES, GAMES, Choices())
        saving.save(plan, "results.csv")
    assert build.ratings(pool) == {"Ann": 1220, "Bob": 1180}
    undoing.undo(pool.imports.get(), viewer)
    assert build.ratings(pool) == {}


def test_adding_a_system(db, as_visitor, monkeypatch):
    @dataclass(frozen=True)
    class Settling(FixedK):
        key = "settling"
        title = say("Settling Elo")
        suits = say("Clubs that want K to shrink with every game.")

        least_k: int = setting(10, Number(label=say("Smallest K"), low=1, high=400))

        def k_for(self, rating, games):
            return max(self.least_k, self.k - games)

        def why_k(self, rating, games):
            return say("After {games}.", games=n_games(games))

    monkeypatch.setitem(PRESETS, "settling", Settling)
    pool = build.pool(preset="settling", settings={"least_k": 12})
    build.member(pool, "Ann", rating=1500, games=30)
    game = build.game(pool, "Ann", "1-0", "Bob")
    assert build.ratings(pool) == {"Ann": 1506, "Bob": 1490}
    assert "After 30 games." in build.text(as_visitor.get(game.get_absolute_url()))


@pytest.mark.parametrize("module", NAMES)
def test_other_names(module):
    assert import_module(module).__name__ == module
    for name in NAMES[module].split():
        assert resolve_name(f"{module}:{name}") is not None
