"""Every address of a tournament, in every format, before and after its first results."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from tests import build
from tests.sweeps.conftest import undone
from tests.tournaments import events, teams
from tests.world import JUNIOR, patterns
from tournaments.evening import Evening, pair_evening
from tournaments.format import chart_of
from tournaments.formats.cup import make_draw

each_format = pytest.mark.parametrize("format_", ["keizer", "league", "ladder", "cup", "team"])
PUBLISHED = """tournament standings print_standings download_standings embed_standings
    api_tournament"""


def begun(pool, format_, players, client):
    tournament = events.season(pool, format_, players)
    if format_ == "team":
        lines = (f"{player.name}, Uma {player.name[::-1]}, 1-0" for player in players[:6])
        teams.play(client, tournament, *lines, opponent=f"Club {tournament.pk}")
        return tournament
    if format_ == "cup":
        make_draw(tournament)
    else:
        pair_evening(pool, Evening(build.DAY, players, {tournament: 1}, {}))
    events.finish_round(tournament)
    return tournament


def addresses(tournament):
    chart = chart_of(tournament)
    values = {"slug": tournament.pool.slug, "tournament_id": tournament.pk, "number": 1, "place": 1}
    rows = {
        "entry_id": chart.entries,
        "board_id": chart.boards,
        "match_id": tournament.matches.all(),
    }
    values |= {key: found[0].pk if found else 1 for key, found in rows.items()}
    return {
        name: reverse(name, kwargs={key: values[key] for key in keys})
        for name, keys in patterns().items()
        if "tournament_id" in keys
    }


@each_format
@pytest.mark.parametrize("preset", ["club", "fide"])
def test_no_page_fails_or_names_a_private_player_or_guest(db, as_visitor, format_, preset):
    pool = build.pool(preset=preset)
    organizer = build.signed_in(build.account("olive", organizes=[pool]))
    junior = build.member(pool, build.player(JUNIOR, private=True), rating=2100, games=50)
    empty = events.create(pool, format_)
    running = begun(pool, format_, [junior, *events.members(pool, 4)], organizer)

    for tournament in (empty, running):
        for name, address in (addresses(tournament) | {"": pool.get_absolute_url()}).items():
            page = as_visitor.get(address, follow=True)
            assert not any(word in page.text for word in [*JUNIOR.split(), "Uma "]), name
            if tournament is running and name in PUBLISHED.split():
                assert page.status_code == 200, name
            assert organizer.get(address, follow=True).status_code in (200, 404, 405), name
            with undone():
                assert organizer.post(address, follow=True).status_code in (200, 404, 405), name


@each_format
def test_no_public_pages_queries_grow_with_the_field(pool, as_organizer, as_visitor, format_):
    players = events.members(pool, 12)

    def queries(count):
        counts = {}
        for name, address in addresses(begun(pool, format_, players[:count], as_organizer)).items():
            with CaptureQueriesContext(connection) as captured:
                as_visitor.get(address)
            counts[name] = len(captured)
        return counts

    few, many = queries(5), queries(12)
    assert {name: many[name] - few[name] for name in few if many[name] > few[name] + 1} == {}
