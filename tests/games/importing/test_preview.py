"""An import's preview writes nothing, and promises the ratings that saving gives."""

import random
from dataclasses import replace
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games import ledger
from games.importing.choices import Choices
from games.importing.plans import GamesPlan, make_plan
from games.importing.preview import preview_ratings
from games.importing.saving import save
from players.viewer import Viewer
from pools.roster import Roster
from pools.systems import PRESETS
from tests import build
from tests.games.importing import files

NAMES = ["Ann", "Bob", "Cyd", "Dee", "Eli", "Fay", "Gus"]


def row(dice, players):
    day = build.DAY + timedelta(days=dice.choice([0, 1, 9, 35]))
    white, black = dice.sample(NAMES[:players], 2)
    return [str(day), white, black, dice.choice(["1-0", "0-1", "1/2"]), dice.choice(["", "Cup"])]


def promise_and_deed(pool, kind, text):
    def plan(choices):
        return make_plan(Roster(pool, Viewer.operator()), kind, text.encode(), choices)

    first = plan(Choices())
    events = [proposal.key for proposal in first.events] if isinstance(first, GamesPlan) else []
    choices = Choices(rows={doubt.key: "correct" for doubt in first.doubts}, events=events)
    choices = replace(choices, events=[each.key for each in getattr(plan(choices), "events", ())])
    promised = {line.name: line.after for line in preview_ratings(plan(choices), []).lines}
    with ledger.batch(pool):
        save(plan(choices))
    today = timezone.localdate()
    given = {
        row.player.name: pool.system.shown_on(row.state, today) for row in pool.standings.all()
    }
    assert promised
    return promised, {name: given[name] for name in promised}


@pytest.mark.parametrize("preset", build.some_quick(PRESETS, "club"))
def test_the_ratings_promised_are_the_ratings_given(db, preset):
    pool, dice = build.pool(preset=preset), random.Random(preset)
    rows = [row(dice, 4) for _ in range(12)]
    listed = "name,rating,games,birth year\nAnn,1900,40,2015\nBob,1700,40,\nCyd,1500,3,1960\n"
    for players in (4, 5, 7):
        for _ in range(4):
            rows.insert(dice.randrange(len(rows)), row(dice, players))
        rows[0][3], rows[1][0] = dice.choice(["1-0", "0-1"]), str(build.DAY + timedelta(players))
        sheet = "date,white,black,result,event\n" + "\n".join(map(",".join, rows))
        promised, given = promise_and_deed(pool, "games", sheet)
        assert promised == given
        promised, given = promise_and_deed(pool, "players", listed.replace("00,", f"0{players},"))
        assert promised == given


def test_no_step_writes_a_game_or_takes_the_lock(pool, as_organizer):
    page = files.upload(as_organizer, pool, files.sheet("4 Ann 1-0 Bob"))
    with CaptureQueriesContext(connection) as queries:
        assert "1220" in build.text(as_organizer.get(page.request["PATH_INFO"]))
    assert {query["sql"].split()[0] for query in queries} == {"SELECT"}
    assert not any("advisory" in query["sql"] for query in queries)
