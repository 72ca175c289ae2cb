"""The copy is the live site, however it came to be."""

import html
import random
import re
from datetime import UTC, date, datetime, timedelta
from unittest.mock import patch

import pytest
from django.db import transaction
from django.utils import timezone

from clubrating.demo import create_demo
from games import ledger
from games.identity import merging
from games.identity.models import Merge
from games.models import Adjustment
from games.tables.games import GamesTable
from games.tables.history import HistoryTable
from players.models import Player, private_players
from pools.models import Club, Pool
from publishing.static_copy import digests, rendering
from tests import build
from tests.tournaments import events
from tests.world import JUNIOR, SECRETS, World
from tournaments.models import Board

from . import copies
from .test_folder import change

pytestmark = [pytest.mark.slow, pytest.mark.django_db]


def table_rows(text):
    rows = re.findall(r"<tr\b.*?</tr>|<dl\b.*?</dl>", text, re.DOTALL)
    return [html.unescape(re.sub(r"<[^>]+>", " ", row)).split() for row in rows]


def test_the_demo_has_no_broken_link_no_private_name_and_the_live_figures(tmp_path, as_visitor):
    create_demo()
    copies.publish(tmp_path)
    assert copies.faults(tmp_path) == []
    everything = b"".join(copies.contents(tmp_path).values()).decode(errors="replace")
    private = Player.objects.filter(private_players())
    assert private
    assert [player for player in private if player.name in html.unescape(everything)] == []
    manifest = (tmp_path / "clubrating-manifest.json").read_text()
    assert [player for player in Player.objects.all() if player.name in manifest] == []

    for pool in Pool.objects.filter(public=True):
        pages = {"": "index"}
        pages |= {f"players/{row.player_id}/": f"players/{row.player_id}" for row in pool.members()}
        pages |= {
            f"games/{game.pk}/": f"games/{game.pk}" for game in pool.games.not_void().reverse()[:20]
        }
        pages |= {f"seasons/{each.pk}/": f"seasons/{each.pk}" for each in pool.seasons.all()}
        for each in pool.tournaments.competitions():
            pages[f"tournaments/{each.pk}/standings/"] = f"tournaments/{each.pk}-standings"
        for path, file in pages.items():
            live = as_visitor.get(pool.get_absolute_url() + path).text
            copy = (tmp_path / f"pools/{pool.slug}/{file}.html").read_text()
            shown, expected = table_rows(copy), table_rows(live)
            # A long history is on the pages of its years.
            for year in sorted(tmp_path.glob(f"pools/{pool.slug}/{file}-year-*"), reverse=True):
                rows = table_rows(year.read_text())
                shown += rows[1:] if rows[0] in shown else rows
            assert shown[: len(expected)] == expected, path
        years = tmp_path.glob(f"pools/{pool.slug}/games/index-year-*.html")
        assert (
            sum(len(table_rows(year.read_text())) - 1 for year in years)
            == pool.games.not_void().count()
        )


@pytest.mark.parametrize("hide_ratings", [False, True])
def test_a_club_with_everything_keeps_its_secrets(hide_ratings, tmp_path):
    change(World().pool, hide_ratings=hide_ratings)
    copies.publish(tmp_path)
    assert copies.faults(tmp_path) == []
    for secret in (*JUNIOR.split(), *map(str, SECRETS.values()), '<b class="hostile"'):
        assert copies.files_with(tmp_path, secret) == []


class Story:
    """A club's weeks, and the mishaps between them."""

    def __init__(self, preset):
        self.dice, self.today = random.Random(preset), date(2025, 11, 25)
        self.pool = build.pool(preset=preset)

    def now(self):
        return datetime.combine(self.today, datetime.min.time(), UTC) + timedelta(hours=20)

    def begin(self):
        self.players = [
            build.member(self.pool, name, rating=1500 + 40 * n, games=30)
            for n, name in enumerate(["Ann", "Bob", "Cyd", "Dot", "Eve"])
        ]
        change(self.players[4], birth_year=2007)
        self.pool.seasons.create(
            name="Last", starts_on=date(2024, 1, 1), ends_on=date(2024, 12, 31)
        )
        self.pool.seasons.create(name="This", starts_on=date(2025, 1, 1), ends_on=date(2026, 6, 30))
        with ledger.batch(self.pool):
            for weeks in (90, 55, 52, 2):
                self.play(self.today - timedelta(weeks=weeks))
        self.swiss = events.entered(self.pool, self.players[:4], starts_on=self.today)
        self.league = events.entered(self.pool, self.players[:4], "league", starts_on=self.today)

    def play(self, day, **fields):
        for _ in range(2):
            white, black = self.dice.sample(self.players, 2)
            build.game(self.pool, white, self.dice.choice(["1-0", "0-1"]), black, day, **fields)

    def old_game(self):
        return self.dice.choice(self.pool.games.not_void()[:6])

    def a_night(self):
        self.today += timedelta(weeks=1)
        self.play(self.today)

    def a_league_night(self):
        self.today += timedelta(days=1)
        self.play(self.today, event=self.league.own_event())

    def a_pairing(self):
        events.pair(self.swiss)

    def its_results(self):
        for board in Board.objects.open():
            events.record(board, "1-0", self.today)

    def a_newcomer(self):
        self.players.append(build.member(self.pool, "Fay", rating=2100, games=50))

    def an_old_correction(self):
        game = self.old_game()
        change(game, result="0-1" if game.result == "1-0" else "1-0")

    def a_void(self):
        change(self.old_game(), voided=True)

    def an_adjustment(self):
        Adjustment.objects.create(
            pool=self.pool,
            player=self.players[0],
            day=self.old_game().played_on,
            points=70,
            reason="Why",
        )

    def a_rename(self):
        change(self.players[1], name="Rob")

    def a_namesake(self):
        self.twin = build.member(self.pool, Player.objects.create(name="Ann"))
        build.game(self.pool, self.twin, "1-0", "Cyd", self.today)

    def a_merge(self):
        merging.merge(self.players[0], self.twin)

    def its_undo(self):
        merging.undo(Merge.objects.get())

    def a_rule_change(self):
        rules = self.pool.rules.get()
        change(rules, preset="glicko2" if rules.preset == "club" else "club", settings={})

    def a_junior_comes_of_age(self):
        self.today = date(2026, 1, 1)

    def hidden_ratings(self):
        change(self.pool, hide_ratings=True)

    def a_new_colour(self):
        Club.objects.create(colour="#883311")


HAPPENINGS = """a_night a_league_night a_pairing a_night its_results a_newcomer a_night
    an_old_correction a_void an_adjustment a_rename a_namesake a_merge its_undo
    a_junior_comes_of_age a_night a_rule_change a_new_colour hidden_ratings a_night"""


@pytest.mark.parametrize("preset", ["club", "glicko2"])
def test_an_updated_copy_equals_a_fresh_one(preset, tmp_path, monkeypatch):
    for table in (GamesTable, HistoryTable):
        monkeypatch.setattr(table, "rows_per_page", 4)
    story, site = Story(preset), tmp_path / "site"

    def check(name):
        copies.publish(site)
        copies.publish(fresh := tmp_path / name)
        assert copies.differing(site, fresh) == [], name

    with patch.object(timezone, "now", story.now):
        story.begin()
        build.game(story.pool, "Eve", "1-0", "Dot", story.today - timedelta(weeks=60))
        copies.publish(site)
        assert copies.files_with(site, ">Eve<") == []
        # As a restore does, this takes the club back, and its ids are then used again.
        with transaction.atomic():
            build.game(story.pool, "Ann", "1-0", "Gus", story.today)
            copies.publish(site)
            transaction.set_rollback(True)
        build.game(story.pool, "Hal", "1-0", "Bob", story.today)
        check("restored")
        for number, happening in enumerate(HAPPENINGS.split()):
            getattr(story, happening)()
            check(f"{number} {happening}")
    assert copies.files_with(site, ">Eve<")
    assert copies.faults(site) == []


def test_a_night_redraws_no_older_night_and_an_upgrade_redraws_all(tmp_path):
    story, real = Story("club"), rendering.rewrite

    def redrawn():
        with patch.object(rendering, "rewrite", side_effect=real) as rewrite:
            copies.publish(tmp_path)
        return {call.args[1].file for call in rewrite.call_args_list}

    with patch.object(timezone, "now", story.now):
        story.begin()
        story.today -= timedelta(weeks=1)
        story.play(story.today)
        first = redrawn()
        story.players.append(build.member(story.pool, "Fay"))
        story.a_night()
        # The last night's recap now leads on to this one.
        assert [file for file in first & redrawn() if "nights/" in file] == [
            "pools/ladder/nights/2025-11-18.html"
        ]
        assert redrawn() == set()
        with patch.object(digests, "of_program", return_value="newer"):
            assert redrawn() >= first
