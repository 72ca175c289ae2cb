import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests import build
from tests.members.club import days_ago, queue, results, settle
from tests.tournaments import events
from tournaments import entries, lifecycle, pairing
from tournaments.formats import club_night, round_robin
from tournaments.models import Board, Tournament
from tournaments.results import enter_result


def tournament(pool, kind, players):
    made = lifecycle.create(Tournament(pool=pool, name="Cup", kind=kind, starts_on=days_ago(20)))
    entries.enter(made, players)
    return made


@pytest.fixture
def board(pool, ann, ben):
    """Ann has White."""
    round_robin.make_schedule(tournament(pool, "single", [ann.player, ben.player]))
    board = Board.objects.get()
    assert board.white.player == ann.player
    return board


def test_a_confirmed_report_goes_on_its_board(board, pool, ann, ben):
    assert "Still to play Ben Cup, round 1 · you are White Report" in ann.page()

    ann.report(ben, board_id=board.pk)
    assert Board.objects.get().is_open
    ben.do("confirm", ann.latest)

    assert Board.objects.get().result == "1-0"
    assert pool.games.get().event.name == "Cup"
    assert "Still to play" not in ann.page()


def test_a_swiss_board_is_dated_by_its_round(pool, ann, ben):
    pairing.pair_round(tournament(pool, "swiss", [ann.player, ben.player]), 1, days_ago(2))
    form = ann.client.get(f"/pools/ladder/report/board/{Board.objects.get().pk}/").context["form"]
    assert form["date"].value() == days_ago(2)


def test_colours_played_the_other_way_round_are_recorded(board, pool, ann, ben):
    ann.report(ben, "won", "black", board_id=board.pk)
    ben.do("confirm", ann.latest)
    assert results(pool) == [("Ben", "0-1", "Ann")]
    assert Board.objects.get().is_reversed


def test_two_reports_of_one_board_match_whatever_their_dates(board, pool, ann, ben):
    ann.report(ben, board_id=board.pk, date=days_ago(6))
    again = ann.report(ben, board_id=board.pk, rematch="on")
    ben.report(ann, "lost", "black", board_id=board.pk)

    assert "reported already" in build.text(again)
    assert Board.objects.get().game == pool.games.get(played_on=days_ago(6))


def test_an_ordinary_report_asks_whether_it_was_the_tournament_game(board, pool, ann, ben):
    assert "Say whether this was it" in build.text(ann.report(ben))

    ann.report(ben, board=0, date=days_ago(10))
    ben.do("confirm", ann.latest)
    assert Board.objects.get().is_open

    ann.report(ben, "drew", board=board.pk)
    ben.do("confirm", ann.latest)
    assert Board.objects.get().result == "1/2"


def test_nobody_reports_another_players_board(board, pool, ann, cy):
    assert "not waiting for a result from you" in build.text(cy.report(ann, board_id=board.pk))
    assert not pool.reports.exists()


def test_a_form_opened_for_an_earlier_pairing_is_refused(board, pool, ann, cy):
    assert "paired again" in build.text(ann.report(cy, board_id=board.pk))
    assert not pool.reports.exists()


def test_a_result_entered_on_the_board_meanwhile_is_not_doubled(board, pool, ann, ben):
    ann.report(ben, board_id=board.pk)
    enter_result(board, "1-0")
    ben.do("confirm", ann.latest)
    assert ann.latest.game == pool.games.get()


def test_a_board_with_another_result_by_now_is_not_overwritten(board, pool, ann, ben, as_organizer):
    ann.report(ben, board_id=board.pk, date=days_ago(10))
    enter_result(board, "-/+")

    ben.do("confirm", ann.latest)

    assert results(pool) == [("Ann", "-/+", "Ben")]
    assert "another result by now" in queue(as_organizer)


def test_a_report_outlives_a_round_taken_back(pool, ann, ben, as_organizer):
    cup = tournament(pool, "swiss", [ann.player, ben.player])
    pairing.pair_round(cup, 1, days_ago(1))
    ann.report(ben, board_id=Board.objects.get().pk)
    lifecycle.take_back(cup, 1)

    assert "no longer waits" in build.text(settle(as_organizer, ann.latest, "accept"))
    settle(as_organizer, ann.latest, "accept")

    assert pool.games.get().event is None


def test_a_dispute_over_one_board_is_never_two_games(board, pool, ann, ben, as_organizer):
    ann.report(ben, board_id=board.pk)
    ben.report(ann, "won", "black", board_id=board.pk)

    page = queue(as_organizer)
    assert "says Ann · Cup, round 1" in page
    assert "two games" not in page

    assert "Choose one" in build.text(settle(as_organizer, ann.latest, "both"))
    assert results(pool) == []


@pytest.mark.parametrize(("age", "is_listed"), [(0, True), (14, False)])
def test_a_club_nights_board_is_listed_only_while_it_is_recent(pool, ann, ben, age, is_listed):
    night = club_night.open_night(pool, days_ago(age))
    entries.change_players(night, arrived=[ann.player, ben.player])
    club_night.pair_next_game(night, 1)
    assert ("Still to play" in ann.page()) == is_listed


def test_queries_do_not_grow_with_boards(pool, ann):
    def queries(count):
        rivals = [build.member(pool, f"Rival {count} {number}") for number in range(count)]
        round_robin.make_schedule(tournament(pool, "single", [ann.player, *rivals]))
        with CaptureQueriesContext(connection) as captured:
            ann.page()
        return len(captured)

    assert queries(1) == queries(5)


def test_a_member_reports_a_challenge_that_is_within_reach(pool, ann, ben):
    between = build.member(pool, "Cyd")
    ladder = events.season(pool, "ladder", [ben.player], "reach=1", name="Rungs")
    events.play(ladder, "Ben 1-0 Cyd", day=days_ago(9))
    entries.enter(ladder, [ann.player])
    assert "Say what the game counts for" in ann.report(ben).text
    assert "not someone whom you can play in “Rungs”" in ann.report(ben, counts_for=ladder.pk).text

    entries.withdraw(ladder, [between])
    ann.report(ben, counts_for=ladder.pk)
    assert "Rungs" in ben.page()
    ben.do("confirm", ann.latest)
    assert events.order(ladder).startswith("Ann Ben")
