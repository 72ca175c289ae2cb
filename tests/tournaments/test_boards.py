"""Boards as the organizer taps and corrects them, and as the room sees them."""

from datetime import timedelta

from django.utils import timezone

from tests import build
from tests.tournaments import events
from tests.tournaments.events import address
from tournaments import entries, lifecycle
from tournaments.formats import club_night

NOTE = "Corrected from 1–0 to ½–½"


def tap(client, tournament, result):
    board = events.board(tournament, "Ann")
    form = {"result": result, "version": board.version}
    target = address("tap_result", tournament, board.pk)
    return client.post(target, form, headers={"HX-Request": "true"}).text


def read(client, name, tournament, *args):
    return build.text(client.get(address(name, tournament, *args), follow=True))


def test_a_correction_to_an_earlier_day_stays_noted_through_a_round_taken_back(pool, as_organizer):
    tournament = events.begin(pool, 4)
    events.finish_round(tournament)
    board = events.board(tournament, "Ann")
    form = {"white": "as_paired", "result": "1/2", "day": build.DAY}

    as_organizer.post(address("edit_board", tournament, board.pk), form | {"changes": "both"})
    assert NOTE in read(as_organizer, "crosstable", tournament)

    events.pair(tournament)
    lifecycle.take_back(tournament, 2)
    assert NOTE in read(as_organizer, "crosstable", tournament)


def test_a_slip_in_a_back_dated_round_is_mended_by_another_tap(pool, as_organizer):
    tournament = events.begin(pool, 4)

    assert 'value="1-0" aria-pressed="true"' in tap(as_organizer, tournament, "1-0")
    assert 'value="1/2" aria-pressed="true"' in tap(as_organizer, tournament, "1/2")

    assert pool.games.get().result == "1/2"
    assert NOTE not in read(as_organizer, "crosstable", tournament)


def test_a_round_with_a_result_is_not_offered_for_taking_back(pool, as_organizer):
    tournament = events.begin(pool, 4)
    assert "Take back" in read(as_organizer, "pairings", tournament)

    answer = tap(as_organizer, tournament, "1-0")

    assert 'id="take-back" hx-swap-oob' in answer
    assert "Take back" not in answer
    assert "with results cannot be taken back" in read(as_organizer, "take_back", tournament, 1)


def test_a_boards_button_says_whether_it_saves_or_previews(pool, as_organizer):
    tournament = events.begin(pool, 2)
    board = events.board(tournament, "Ann")
    assert read(as_organizer, "edit_board", tournament, board.pk).endswith("Save Cancel")

    today = timezone.localdate()
    build.game(pool, "Ann", "1-0", "Zoe", today)
    assert read(as_organizer, "edit_board", tournament, board.pk).endswith("Preview Cancel")

    form = {"white": "as_paired", "result": "0-1", "day": today}
    assert as_organizer.post(address("edit_board", tournament, board.pk), form).context["preview"]


def test_a_round_robins_projector_has_games_to_play_and_recent_results(pool, as_visitor):
    tournament = events.begin(pool, 4, "single")
    events.record(events.board(tournament, "Ann", "Bob"), "1-0", build.DAY + timedelta(days=1))
    events.record(events.board(tournament, "Cyd", "Ann"), "1/2")

    to_play, recent = read(as_visitor, "projector", tournament).split("Recent results")

    assert "1.1 Ann – Dee 1.2 Bob – Cyd 2.1 Dee – Cyd 3.1 Bob – Dee Open" in to_play
    assert recent.startswith(" 2.2 Ann 1–0 Bob 3.2 Cyd ½–½ Ann")


def test_someone_who_left_without_playing_has_no_score(pool, as_visitor):
    ann, bob, cyd = events.members(pool, 3)
    night = club_night.open_night(pool, build.DAY)
    entries.change_players(night, [ann, bob])
    club_night.pair_next_game(night, 1)
    entries.change_players(night, [cyd])
    events.finish_round(night)
    entries.change_players(night, left=[ann, cyd])

    for name in ("projector", "standings"):
        page = read(as_visitor, name, night)
        assert "Ann" in page.partition("Scores")[2]
        assert "Cyd" not in page


def test_an_unplayed_round_robin_board_has_todays_rating_and_a_blank_square(pool, as_visitor):
    tournament = events.begin(pool, 4, "double")
    events.record(events.board(tournament, "Ann", "Dee"), "0-1")

    assert f"Ann {build.ratings(pool)['Ann']}" in read(as_visitor, "pairings", tournament)
    assert "…" not in read(as_visitor, "crosstable", tournament)


def test_an_organizer_sees_a_private_players_pseudonym_too(pool, as_organizer):
    junior = build.member(pool, build.player("Zebedee Quill", private=True))
    tournament = events.begin(pool, [*events.members(pool, 1), junior])

    for name in ("pairings", "choose_players"):
        page = read(as_organizer, name, tournament)
        assert f"Private player {junior.pk}" in page.partition("Zebedee Quill")[2]
