from io import StringIO

import pytest
from django.core.exceptions import ValidationError
from django.core.management import call_command
from django.urls import reverse
from django.utils import timezone

from games import ledger
from games.identity import merging, moving
from games.models import Game
from members import boards as own_boards
from tests import build
from tests.tournaments import events
from tests.tournaments.events import address, entry
from tournaments import entries, lifecycle, results
from tournaments.arbiter.cup import seeding
from tournaments.format import chart_of
from tournaments.formats.cup import decide, make_draw

UNSEATS_ANN = "That would unseat Ann, who has a result in “Season” (Final, tie 1)."


def drawn(pool, players, *settings):
    cup = events.season(pool, "cup", players, *settings)
    make_draw(cup)
    return cup


def open_board(cup, name):
    return next(b for b in chart_of(cup).open_boards if entry(cup, name) in b.sides)


def win(cup, names):
    """Each in turn wins their open board."""
    for name in names.split():
        board = open_board(cup, name)
        events.record(board, "1-0" if board.white.player.name == name else "0-1", rated=None)


def draw(cup, name):
    results.enter_result(open_board(cup, name), "1/2")


def to_play(cup):
    boards = chart_of(cup).open_boards
    return [f"{b.round}: {' '.join(sorted(e.player.name for e in b.sides))}" for b in boards]


def standings(cup, after=None):
    lines = chart_of(cup).table(after).lines
    return [(line.place, line.entry.player.name, line.points, line.note) for line in lines]


def leaders(cup):
    return [each.player.name for each in chart_of(cup).table().leaders]


@pytest.fixture
def won(pool):
    """Dee 0-1 Ann, Cyd 0-1 Bob, and Ann beats Bob."""
    cup = drawn(pool, 4)
    win(cup, "Ann Bob Ann")
    return cup


def test_the_best_seeds_meet_last():
    assert seeding(3) == [1, 8, 4, 5, 2, 7, 3, 6]


def test_of_eleven_the_top_five_have_byes(pool):
    cup = drawn(pool, 11)
    assert to_play(cup) == [
        "Round 1: Hal Ivy",
        "Round 1: Gus Jon",
        "Round 1: Fay Kit",
        "Quarter-final: Dee Eli",
    ]
    assert [each.player.name for each in chart_of(cup).resting_in(1)] == [
        *("Ann", "Dee", "Eli", "Bob", "Cyd")
    ]


def test_a_draw_by_lot_is_stored_and_can_be_taken_back(pool, as_organizer, monkeypatch):
    cup = events.season(pool, "cup", 3)
    monkeypatch.setattr("random.shuffle", list.reverse)
    for _twice in range(2):
        as_organizer.post(address("pair", cup), {"number": 1, "draw": "lots"})
    assert to_play(cup) == ["Semi-final: Ann Bob"]

    entries.withdraw(cup, [build.player("Ann")])
    as_organizer.post(address("take_back", cup, 3))
    make_draw(cup)
    assert to_play(cup) == ["Final: Bob Cyd"]


@pytest.mark.parametrize(
    ("settings", "rated"),
    [
        ([], [True, True, True, True]),
        (["replays=first"], [True, True, False, False]),
        (["replays=unrated"], [True, False, False, False]),
        (["replays=first", "replay_games=2"], [True, True, True, False]),
    ],
)
def test_replays_turn_the_colours_round(pool, settings, rated):
    cup = drawn(pool, 2, *settings)
    for _game in rated:
        draw(cup, "Ann")
    games = pool.games.values_list("white__name", "rated")
    assert list(games) == list(zip(["Bob", "Ann"] * 2, rated, strict=True))


def test_a_replay_of_two_games_is_played_out(pool):
    cup = drawn(pool, 2, "replay_games=2")
    draw(cup, "Ann")
    win(cup, "Ann Bob Bob")
    assert leaders(cup) == []
    draw(cup, "Ann")
    assert leaders(cup) == ["Bob"]


def test_the_table_goes_by_how_far_each_got(pool):
    cup = drawn(pool, 5, "plate=yes", "win=3", "draw=1")
    draw(cup, "Eli")
    win(cup, "Eli Eli Bob")
    assert leaders(cup) == []
    assert to_play(cup) == ["Final: Bob Eli", "Plate semi-final: Ann Dee"]
    win(cup, "Eli Dee Dee")

    assert standings(cup) == [
        (1, "Eli", 10, "Champion"),
        (2, "Bob", 3, "Runner-up"),
        (3, "Ann", 0, "Out: Semi-final · Out: Plate semi-final"),
        (3, "Cyd", 0, "Out: Semi-final · Out: Plate final"),
        (5, "Dee", 7, "Out: Quarter-final · Plate winner"),
    ]
    assert leaders(cup) == ["Eli"]
    assert standings(cup, 1)[0] == (1, "Eli", 4, "Next: Semi-final")
    terms = chart_of(cup).table().terms(entry(cup, "Eli"), "points")
    assert [term.value for term in terms] == ["1", "3", "3", "3"]


def test_a_double_walkover_is_a_bye_and_never_a_win(pool):
    cup = drawn(pool, 4, "plate=yes")
    events.record(open_board(cup, "Ann"), "-/-")
    win(cup, "Cyd")
    assert standings(cup)[0] == (1, "Cyd", 1, "Champion")
    assert not pool.tournaments.running()


def test_someone_who_withdraws_leaves_the_plate_too(pool):
    cup = drawn(pool, 4, "plate=yes")
    win(cup, "Ann Bob")
    entries.withdraw(cup, [build.player("Dee")])
    assert to_play(cup) == ["Final: Ann Bob"]
    entries.enter(cup, [build.player("Dee")])
    assert to_play(cup) == ["Final: Ann Bob", "Plate final: Cyd Dee"]


def test_a_plate_can_be_added_but_not_dropped_once_played(won):
    lifecycle.change_settings(won, settings={"plate": "yes"})
    won.refresh_from_db()
    win(won, "Dee")
    with pytest.raises(ValidationError, match="Plate final"):
        lifecycle.change_settings(won, settings={"plate": "no"})


def test_a_late_entry_takes_a_bye_while_there_is_one(pool):
    cup = drawn(pool, 3)
    entries.enter(cup, [build.member(pool, "Yan")])
    assert to_play(cup) == ["Semi-final: Ann Yan", "Semi-final: Bob Cyd"]
    with pytest.raises(ValidationError, match="no bye left"):
        entries.enter(cup, [build.member(pool, "Zed")])


def test_naming_a_winner_and_taking_that_back(pool, as_organizer):
    cup = drawn(pool, 4)
    draw(cup, "Ann")
    win(cup, "Bob")
    page = address("decide_tie", cup, 1, 1)
    opened = build.hidden_fields(as_organizer, page)
    saved = as_organizer.post(page, {"winner": entry(cup, "Dee").pk, "how": "lot"}, follow=True)
    assert "Decided by lot." in build.text(saved)
    late = as_organizer.post(page, {"winner": entry(cup, "Ann").pk, "how": "lot", **opened})
    assert "changed since you opened it" in build.text(late)
    assert to_play(cup) == ["Final: Bob Dee"]

    win(cup, "Dee")
    assert "would unseat Dee" in build.text(as_organizer.post(page, {"how": "lot"}))
    pool.games.latest("pk").delete()
    as_organizer.post(page, {"how": "lot"})
    assert to_play(cup) == ["Semi-final: Ann Dee"]


def test_a_decided_tie_takes_no_decision(won):
    with pytest.raises(ValidationError, match="has changed"):
        decide(won, (2, 1), entry(won, "Bob"))


def test_a_correction_reseats_the_cup_and_the_plate(pool):
    cup = drawn(pool, 4, "plate=yes")
    win(cup, "Ann Bob")
    events.record(events.board(cup, "Ann", "Dee"), "1-0")
    assert to_play(cup) == ["Final: Bob Dee", "Plate final: Ann Cyd"]


@pytest.mark.slow
@pytest.mark.parametrize("page", ["correct_game", "void_game", "edit_board", "move_games", "enter"])
def test_each_page_refuses_on_its_form(won, pool, as_organizer, page):
    game = pool.games.first()
    told = {"white": "Dee", "black": "Ann", "result": "1-0", "date": build.DAY}
    ids, data = {
        "correct_game": ([game.pk], told),
        "void_game": ([game.pk], {}),
        "edit_board": ([won.pk, game.board.pk], told | {"white": "as_paired", "day": build.DAY}),
        "move_games": ([game.black_id], {"games": [game.pk], "target": "Anne Other"}),
        "enter": ([], build.night([("Dee", "1-0", "Ann")]) | {f"repeat-{game.pk}": "correct"}),
    }[page]
    answer = as_organizer.post(reverse(page, args=[pool.slug, *ids]), {"version": 1, **data})
    assert answer.status_code == 200
    assert UNSEATS_ANN in build.text(answer)
    assert pool.games.first().version == 1


def test_the_admin_refuses_with_the_reason(won, pool, as_admin):
    game = pool.games.first()
    form = {"pool": pool.pk, "white": game.white_id, "black": game.black_id, "result": "1-0"}
    sent = [
        ("change", [game.pk], form | {"played_on": build.DAY}),
        ("delete", [game.pk], {"post": "yes"}),
        ("changelist", [], {"action": "delete_selected", "_selected_action": game.pk, "post": 1}),
    ]
    for page, ids, data in sent:
        answer = as_admin.post(reverse(f"admin:games_game_{page}", args=ids), data, follow=True)
        assert (answer.status_code, UNSEATS_ANN in answer.text) == (200, True), page
    page = reverse("admin:tournaments_entry_delete", args=[entry(won, "Dee").pk])
    assert "The bracket of" in as_admin.post(page, {"post": "yes"}).text
    assert (leaders(won), pool.games.first().result) == (["Ann"], "0-1")


@pytest.mark.parametrize("has_event", [True, False])
def test_a_finished_cup_still_follows_its_games(won, pool, has_event):
    lifecycle.finish(won, True)
    if not has_event:
        pool.events.all().delete()
    with pytest.raises(ValidationError, match="would unseat Ann"):
        pool.games.first().delete()
    pool.games.all().delete()
    assert to_play(won) == ["Semi-final: Ann Dee", "Semi-final: Bob Cyd"]


def test_a_game_given_to_another_player_leaves_its_tie_until_it_is_given_back(won, pool):
    final = pool.games.last()
    paired, final.white = final.white, build.member(pool, "Zed")
    final.save()
    assert to_play(won) == ["Final: Ann Bob"]
    final.white = paired
    final.save()
    assert leaders(won) == ["Ann"]


def test_a_namesake_who_played_every_game_takes_the_place(won, pool):
    ann = build.player("Ann")
    moving.move_games(pool, [g.pk for g in pool.games.of(ann)], ann, build.player("Anne"))
    assert leaders(won) == ["Anne"]


def test_merging_two_entrants_keeps_the_place_that_was_played_from(pool):
    cup = drawn(pool, 4)
    entries.withdraw(cup, [build.player("Cyd")])
    win(cup, "Dee")
    cyd = build.player("Cyd")
    merging.merge(cyd, build.player("Dee"))
    assert to_play(cup) == ["Final: Bob Cyd"]
    merging.undo(cyd.merges.get())
    assert to_play(cup) == ["Final: Bob Dee"]


def test_two_who_have_both_played_cannot_be_merged(pool):
    cup = drawn(pool, 5)
    win(cup, "Dee Bob")
    with pytest.raises(ValidationError, match="would unseat"):
        merging.merge(build.player("Bob"), build.player("Eli"))


def test_undoing_an_import_unseats_nobody_who_has_played_on(pool, tmp_path, as_organizer):
    cup, file = events.season(pool, "cup", 4), tmp_path / "cup.csv"
    file.write_text("date,white,black,result\n2025-03-01,Ann,Dee,1-0\n2025-03-01,Bob,Cyd,1-0\n")
    call_command("import_games", pool.slug, str(file), stdout=StringIO())
    chart_of(cup).adopt_games(pool.games.all())
    win(cup, "Ann")
    page = reverse("undo_import", args=[pool.slug, pool.imports.get().pk])
    assert "would unseat" in build.text(as_organizer.get(page, follow=True))

    pool.games.last().delete()
    build.confirm(as_organizer, page, {})
    assert to_play(cup) == ["Semi-final: Ann Dee", "Semi-final: Bob Cyd"]


def adopt(cup, *games):
    with ledger.batch(cup.pool):
        chart_of(cup).adopt_games([build.game(cup.pool, *game.split()) for game in games])


def test_results_so_far_are_adopted(pool):
    cup = events.season(pool, "cup", 4, "plate=yes")
    adopt(cup, "Ann 1/2 Dee", "Bob 1-0 Cyd", "Dee 1-0 Ann", "Ann 1-0 Cyd")
    assert to_play(cup) == ["Final: Bob Dee"]
    assert [game.round for game in cup.event.games.all()] == ["1", "1", "1", "3"]


@pytest.mark.parametrize(
    ("game", "why"),
    [
        ("Ann 1-0 Zed", "Ann 1–0 Zed, 2025-03-04 does not fit “Season”: one of them is not"),
        ("Ann 1-0 Bob", "the draw has not brought them together"),
        ("Dee 1-0 Ann", "their tie was decided already"),
    ],
)
def test_a_game_that_does_not_fit_is_not_adopted(pool, game, why):
    cup = events.season(pool, "cup", 4)
    with pytest.raises(ValidationError, match=why):
        adopt(cup, "Ann 1-0 Dee", game)
    assert not cup.rounds.exists()


def test_a_whole_cup_can_be_typed_on_one_sheet(pool, as_organizer):
    cup = drawn(pool, 3)
    games = [("Bob", "1/2", "Cyd"), ("Cyd", "1-0", "Bob"), ("Ann", "0-1", "Cyd")]
    as_organizer.post(reverse("enter", args=[pool.slug]), build.night(games, event="Season"))
    assert leaders(cup) == ["Cyd"]


def test_a_members_own_replay_is_unrated_if_the_cup_says_so(pool):
    cup = drawn(pool, 2, "replays=unrated")
    draw(cup, "Ann")
    [board] = own_boards.to_play(build.player("Ann"))
    game = Game(white=board.white, black=board.black, result="1-0", played_on=board.day)
    assert not own_boards.record(board, game, events.another_game()).rated
    assert (board.title, leaders(cup)) == ("Season, final", ["Ann"])


def test_club_night_offers_its_ties_and_the_keizer_pays_duty(pool, as_organizer):
    players = events.members(pool, 4)
    cup, keizer = drawn(pool, players[:3]), events.season(pool, "keizer", players, name="Keizer")
    page = f"{reverse('club_night', args=[pool.slug])}?for={cup.pk}&for={keizer.pk}"
    assert "Cyd – Bob Season · Semi-final" in build.text(as_organizer.get(page))
    form = {f"round-{cup.pk}": 4, f"round-{keizer.pk}": 1, "day": timezone.localdate()}
    form |= {"ticked": [each.pk for each in players], "boards": open_board(cup, "Bob").pk}
    as_organizer.post(page, form)
    assert events.pairings(keizer) == "Dee-Ann"
    assert [bye.reason for bye in chart_of(keizer).byes] == ["duty", "duty"]


def test_the_chat_summary_says_who_won_and_who_plays_next(pool, as_visitor):
    cup = drawn(pool, 4, "plate=yes")
    win(cup, "Ann Bob Ann")
    text = as_visitor.get(address("chat_summary", cup), follow=True).context["text"]
    assert "\n\nChampion: Ann\n\nTo play\nPlate final: Dee – Cyd\n\n" in text


@pytest.mark.parametrize("is_drawn", [False, True])
def test_no_public_page_names_a_private_player(pool, as_visitor, is_drawn):
    secret = build.member(pool, build.player("Quentin Secret", private=True), rating=2500)
    cup = events.season(pool, "cup", [secret, *events.members(pool, 2)], "plate=yes")
    names = "tournament pairings standings crosstable print_schedule print_standings projector"
    pages = [[name] for name in [*names.split(), "chat_summary"]]
    pages.append(["entry_card", entry(cup, secret.name).pk])
    if is_drawn:
        make_draw(cup)
        win(cup, "Ann")
        draw(cup, secret.name)
        pages += [["tie", 2, 1], ["round", 1], ["round", 3], ["print_pairings", 2]]
    for name, *ids in pages:
        page = as_visitor.get(address(name, cup, *ids), follow=name == "chat_summary")
        assert (page.status_code, "Secret" in page.text) == (200, False), name
