"""A tournament written as a TRF, and read by another program or by us."""

from datetime import timedelta

import pytest
from gacrux.trf2json import trf2json

from games.importing.undoing import undo
from players.models import Player
from players.viewer import Viewer
from pools.models import Club
from tests import build
from tests.tournaments import events
from tournaments import entries
from tournaments.format import chart_of
from tournaments.trf_export import export_trf

LONG_NAME = "Maria de los Ángeles Fernández de Córdoba"
OPERATOR = Viewer.operator()


@pytest.fixture
def bring_in(tmp_path):
    def bring_in(pool, text, *options):
        (tmp_path / "cup.trf").write_bytes(text.encode())
        return events.import_trf(pool, tmp_path / "cup.trf", *options)

    return bring_in


@pytest.fixture
def swiss(pool):
    """Round 1 of 3: Ann beat Dee, Eli–Bob is postponed, Cyd beat Fay a week late. Fay has left."""
    tournament = events.begin(pool, 6, planned_rounds=3)
    events.record(events.board(tournament, "Ann"), "1-0")
    events.record(events.board(tournament, "Bob"), "", postponed=True)
    events.record(events.board(tournament, "Cyd"), "1-0", build.DAY + timedelta(days=7))
    entries.withdraw(tournament, [build.player("Fay")])
    entries.set_byes(events.entry(tournament, "Dee"), {2: "H"})
    return tournament


def written(tournament, viewer=OPERATOR):
    return export_trf(chart_of(tournament), viewer)


def state(tournament):
    chart = chart_of(tournament)
    return (
        [(entry.number, entry.player_id, entry.withdrawn) for entry in chart.entries],
        sorted((bye.entry.number, bye.round, bye.outcome) for bye in chart.byes),
        sorted(
            (b.round.number, b.sides[0].number, b.sides[1].number, b.result, b.postponed)
            for b in chart.boards
        ),
        sorted(chart.pool.games.values_list("played_on", "white", "black", "result")),
    )


def test_gacrux_reads_the_tournament(swiss):
    Club.objects.create(city="Leeds", federation="ENG", chief_arbiter="Ada King")
    reader = trf2json()
    reader.parse_file(written(swiss), 1)
    read = reader.get_tournament(1)

    assert reader.chessjson["status"]["code"] == 0
    assert (read["numRounds"], read["topColor"].lower()) == (3, "w")
    assert [read["tournamentInfo"][key] for key in ("site", "federation")] == ["Leeds", "ENG"]
    assert "King, Ada" in str(reader.chessjson)
    points = {player["cid"]: player["gamePoints"] for player in read["competitors"]}
    assert points == {1: 1, 2: 0.5, 3: 1, 4: 0, 5: 0.5, 6: 0}
    assert [player["cid"] for player in read["competitors"] if not player["present"]] == [4, 6]


def test_pairing_programs_find_what_they_require(swiss):
    """bbpPairings wants a result beside each opponent, and JaVaFo its own records."""
    lines = written(swiss).splitlines()
    cells = [line[91:99] for line in lines if line.startswith("001")]
    assert cells == ["   4 w 1", "   5 b D", "   6 w 1", "   1 b 0", "   2 w D", "   3 b 0"]
    assert {"XXR 3", "XXC white1", "XXZ 4 6", "022 ", "032 ", "102 "} <= set(lines)


def test_a_swiss_comes_back_whole_in_another_pool_and_adds_nothing_to_its_own(swiss, bring_in):
    Player.objects.filter(name="Ann").update(name=LONG_NAME)
    build.player(LONG_NAME).save()
    before = state(swiss)

    assert state(bring_in(build.pool("copy"), written(swiss))) == before
    assert state(bring_in(swiss.pool, written(swiss))) == before
    assert (Player.objects.count(), swiss.pool.tournaments.count()) == (6, 1)


def test_a_round_robins_leaver_comes_back_as_one_without_games(pool, bring_in):
    tournament = events.begin(pool, 4, "single")
    events.record(events.board(tournament, "Ann", "Bob"), "1/2")
    entries.withdraw(tournament, [build.player("Dee")])

    assert state(bring_in(build.pool("copy"), written(tournament))) == state(tournament)


def test_a_result_that_another_program_filled_in_counts(swiss, bring_in):
    text = written(swiss).replace("5 b D", "5 b =").replace("2 w D", "2 w =")
    assert events.points(bring_in(build.pool("copy"), text))["Bob"] == 0.5


def test_a_name_cut_short_by_another_program_is_the_member_who_has_it(swiss, bring_in):
    Player.objects.filter(name="Ann").update(name=LONG_NAME)
    build.player(LONG_NAME).save()
    bring_in(swiss.pool, written(swiss).partition("### name")[0])
    assert Player.objects.count() == 6


def test_a_private_player_is_known_by_their_pseudonym(swiss, bring_in):
    Player.objects.filter(name="Ann").update(private=True)
    text, before = written(swiss, Viewer()), state(swiss)
    assert "Ann" not in text

    assert state(bring_in(swiss.pool, text)) == state(bring_in(build.pool("copy"), text)) == before
    assert not build.player("Ann").spellings.exists()


def test_another_clubs_private_player_is_nobody_here_and_stays_private(swiss, bring_in):
    ann = build.player("Ann")
    Player.objects.filter(pk=ann.pk).update(private=True)
    text = written(swiss, Viewer())
    for name in events.NAMES[1:6]:
        text = text.replace(name, name[::-1].lower())

    copy = build.pool("copy")
    stranger = bring_in(copy, text).entries.first().player
    assert (stranger.name, stranger.private) == (f"Unnamed player {ann.pk}", True)
    assert bring_in(copy, text + "\r\n").entries.first().player == stranger


def test_a_later_file_cancels_a_bye_and_its_undo_brings_it_back(swiss, bring_in):
    copy = bring_in(build.pool("copy"), written(swiss))
    before = state(copy)
    entries.set_byes(events.entry(swiss, "Dee"), {2: ""})
    entries.enter(swiss, [build.player("Fay")])

    assert state(bring_in(copy.pool, written(swiss))) == state(swiss) != before
    undo(copy.pool.imports.first(), OPERATOR)
    assert state(copy) == before


def test_the_same_file_again_leaves_a_bye_asked_for_since(swiss, bring_in):
    copy = bring_in(build.pool("copy"), written(swiss))
    entries.set_byes(events.entry(copy, "Ann"), {3: "Z"})
    before = state(copy)
    assert state(bring_in(copy.pool, written(swiss))) == before
    assert copy.pool.imports.count() == 1


@pytest.mark.parametrize("first_undone", [0, 1])
def test_two_states_of_a_tournament_are_undone_in_either_order(swiss, bring_in, first_undone):
    pool, files, states = build.pool("copy"), [written(swiss)], [state(swiss)]
    events.pair(swiss)
    events.record(events.board(swiss, "Ann"), "1/2")
    files, states = [*files, written(swiss)], [*states, state(swiss)]
    for text in files:
        copy = bring_in(pool, text)

    undo(pool.imports.order_by("pk")[first_undone], OPERATOR)
    assert state(copy) == states[1 - first_undone]
    undo(pool.imports.get(), OPERATOR)
    assert not any(rows.exists() for rows in (pool.tournaments, pool.events, pool.memberships))


@pytest.mark.parametrize("recorded", [True, False])
def test_an_undo_takes_the_tournament_though_one_game_was_there_before(swiss, bring_in, recorded):
    pool = build.pool("copy")
    game = build.game(pool, "Ann", "1-0", "Dee")
    bring_in(pool, written(swiss), "--known-games", "keep")
    if not recorded:
        pool.imports.update(tournament=None, tournament_changes=[])

    undo(pool.imports.get(), OPERATOR)

    assert (pool.tournaments.count(), pool.events.count(), pool.games.get()) == (0, 0, game)
    assert {place.player.name for place in pool.memberships.all()} == {"Ann", "Dee"}
