"""A merge and its undo, among tournaments, reports, seasons and imports."""

import io

import pytest
from django.core.exceptions import ValidationError
from django.core.management import call_command

from games.identity.merging import merge, undo
from games.identity.models import Merge
from players.models import Spelling
from seasons.closing import close_season
from tests import build
from tests.games.identity import dump
from tests.tournaments import events
from tournaments import entries


def undoes_exactly(kept, merged, check):
    before = dump.club()
    merge(kept, merged)
    check()
    undo(Merge.objects.get())
    assert dump.club() == before


def test_two_entries_in_one_tournament_become_one_and_two_again(pool):
    swiss = events.begin(pool, 4)
    events.finish_round(swiss)
    swiss.entries.filter(player__name="Ann").update(withdrawn=True)
    anne = build.member(pool, "Anne")
    entries.enter(swiss, [anne])
    events.pair(swiss)

    def check():
        assert swiss.entries.count() == 4

    undoes_exactly(anne, build.player("Ann"), check)


def test_an_undo_is_refused_once_the_moved_entry_has_played_on(pool):
    swiss = events.begin(pool, 4)
    events.finish_round(swiss)
    merge(build.member(pool, "Anne"), build.player("Ann"))
    events.pair(swiss)

    with pytest.raises(ValidationError, match="a later board relies on it"):
        undo(Merge.objects.get())


def test_reports_between_the_two_go_and_come_back(pool):
    ann, anne = build.member(pool, "Ann"), build.member(pool, "Anne")
    game = {"reporter_is_white": True, "result": "1-0", "played_on": build.DAY}
    first = pool.reports.create(reporter=ann, opponent=anne, **game)
    first.rival = pool.reports.create(reporter=anne, opponent=ann, rival=first, **game)
    first.save()

    def check():
        assert not pool.reports.exists()

    undoes_exactly(ann, anne, check)


def test_awards_and_imported_names_follow_the_player(pool, tmp_path):
    sheet = tmp_path / "games.csv"
    sheet.write_text("date,white,black,result\n2025-03-04,Zed,Bob,1-0\n2025-03-04,Zed,Cy,1-0\n")
    call_command("import_games", pool.slug, sheet, stdout=io.StringIO())
    ann, zed = build.member(pool, "Ann"), build.player("Zed")
    Spelling.objects.create(player=ann, key="z.")
    zed.imported_names.update(spelling=Spelling.objects.create(player=zed, key="z."))
    day = {"starts_on": build.DAY, "ends_on": build.DAY}
    close_season(pool.seasons.create(name="Spring", least_games=1, **day))
    won = zed.awards.count()

    def check():
        assert ann.awards.count() == won > 0
        assert ann.imported_names.exists()

    undoes_exactly(ann, zed, check)
