from datetime import timedelta

import pytest
from django.core.exceptions import ValidationError
from django.urls import reverse
from django.utils import timezone

from games.identity import merging
from games.identity.moving import move_games
from tests import build
from tests.tournaments import events, teams
from tournaments.evening import Evening, pair_evening
from tournaments.format import chart_of

FOUR = ("Ann, Uma Ash, 2000, 1-0", "Bob, Vic Elm, 1/2", "Cyd, , +/-", ", , -/-")


@pytest.fixture
def pool(db):
    """K is 32, so a win between equals is worth 16."""
    return build.pool(preset="fixed-k", settings={"k": 32})


@pytest.fixture
def team(pool):
    return events.season(pool, "team", 5, "boards=4", "rated=yes", name="Knights")


def games(pool):
    return [
        f"{game.white.name} {game.result} {game.black.name}{'' if game.rated else ' unrated'}"
        for game in pool.games.not_void().order_by("pk")
    ]


def test_a_whole_match_in_one_form(pool, team, as_organizer, as_visitor):
    match = teams.play(as_organizer, team, *FOUR)

    assert games(pool) == ["Uma Ash 0-1 Ann", "Bob 1/2 Vic Elm unrated"]
    assert build.ratings(pool) == {"Ann": 2016, "Bob": 1950, "Cyd": 1900, "Dee": 1850, "Eli": 1800}
    assert events.table(team) == "Ann 1, Cyd 1, Bob 0.5, Dee 0, Eli 0"
    season = build.text(as_visitor.get(team.get_absolute_url()))
    assert "home Won 2½–½ 2 Match points 2" in season
    assert "Projector" not in season
    assert "Won 1, drawn 0, lost 0" in build.text(as_visitor.get(pool.get_absolute_url()))
    assert "Ann Won Rivertown player 2000" in build.text(as_visitor.get(match.get_absolute_url()))
    assert "Side games" not in build.text(as_visitor.get(events.address("standings", team)))
    record = build.text(as_organizer.get(events.entry(team, "Ann").get_absolute_url()))
    assert "Won · Uma Ash (guest) 1 Rivertown, board 1" in record


@pytest.mark.slow
@pytest.mark.parametrize(
    ("venue", "turned", "whites"),
    [("home", False, "Uma Bob"), ("away", False, "Ann Vic"), ("home", True, "Ann Vic")],
)
def test_the_away_team_has_white_on_the_odd_boards(pool, team, as_organizer, venue, turned, whites):
    match = teams.play(
        as_organizer, team, "Ann, Uma, 1-0", "Bob, Vic, 1-0", venue="away", turned=True
    )
    teams.correct(as_organizer, match, venue=venue, turned=turned)
    assert " ".join(game.white.name for game in pool.games.all()) == whites
    assert teams.card(match).scores == (2, 0)


def test_a_school_pays_its_own_points(pool, as_organizer):
    team = events.season(pool, "team", 3, "win=3", "draw=2", "loss=1", "match_win=3")
    match = teams.play(
        as_organizer, team, "Ann, Uma, 1-0", "Bob, Vic, 1/2", "Cyd, Wes, -/+", ", , +/-"
    )
    assert events.table(team) == "Ann 3, Bob 2, Cyd 0"
    assert teams.card(match).scores == (8, 6)
    assert chart_of(team).record == {"win": 1, "draw": 0, "loss": 0, "points": 3}


def test_a_line_up_is_saved_and_its_results_tapped(pool, team, as_organizer):
    match = teams.play(as_organizer, team, "Ann, Uma, 2000,", "Bob, Vic,")
    first, second = teams.card(match).boards

    def tap(board, result):
        data = {"result": result, "version": board.version}
        return build.text(
            as_organizer.post(
                teams.address("tap_match_result", match, board.number), data, follow=True
            )
        )

    assert "So far 0–1" in tap(first, "0-1")
    assert chart_of(team).record["loss"] == 0
    assert "Someone else" not in tap(first, "0-1")
    assert "Someone else has changed board 1" in tap(first, "1-0")
    assert "Drawn 1–1" in tap(second, "1-0")
    assert games(pool) == ["Uma 1-0 Ann", "Bob 1-0 Vic unrated"]


@pytest.mark.parametrize(
    ("boards", "days_ahead", "error"),
    [
        (["Ann, , 1-0"], 0, "needs both names"),
        (["Ann, , 1500, +/-"], 0, "Give their player's name too"),
        (["Ann, Uma, 1-0", "Ann, Vic, 1-0"], 0, "Ann is on this card twice"),
        (["Ann, Uma, 1-0", "Bob, uma,"], 0, "Uma is on this card twice"),
        (["Ann, Uma, 9999, 1-0"], 0, "less than or equal to 5000"),
        (["Ann, Uma, 1-0"], 1, "cannot be in the future"),
    ],
)
def test_a_faulty_card_saves_nothing(pool, team, as_organizer, boards, days_ahead, error):
    day = timezone.localdate() + timedelta(days_ahead)
    page = teams.send(
        as_organizer, events.address("new_match", team), *boards, opponent="R", day=day
    )
    assert error in build.text(page)
    assert 'value="Ann"' in page.text
    assert [*team.matches.all(), *pool.games.all(), *pool.guests()] == []


def test_two_captains_cannot_enter_one_match_twice(pool, team, as_organizer):
    match = teams.play(as_organizer, team, "Ann, Uma,")
    page = teams.address("edit_match", match)
    stale = teams.filled(as_organizer, page, ["Ann, Uma, 0-1"], {})
    teams.correct(as_organizer, match, "Ann, Uma, 1-0")

    assert "This has changed since you opened it" in build.text(as_organizer.post(page, stale))
    new = events.address("new_match", team)
    again = teams.send(as_organizer, new, "Ann, Uma, 1-0", opponent="rivertown", day=build.DAY)
    assert "has a card already" in build.text(again)
    assert pool.games.count() == 1


def test_a_correction_is_previewed_and_leaves_no_stray_guest(pool, team, as_organizer):
    match = teams.play(as_organizer, team, *FOUR)
    page, boards = teams.address("edit_match", match), ["Ann, Una Ash, 2400, 1/2"]

    preview = build.text(as_organizer.post(page, teams.filled(as_organizer, page, boards, {})))
    assert "After: Board 1 · Ann ½–½ Una Ash 2400" in preview
    assert "Ann 1 → 2 1 → ½" in preview
    assert build.ratings(pool)["Ann"] == 2016

    teams.correct(as_organizer, match, *boards, day=events.week(2))
    # 32 × (½ − 1/11)
    assert build.ratings(pool)["Ann"] == 2013
    assert [guest.name for guest in pool.guests()] == ["Una Ash", "Vic Elm"]
    assert [game.played_on for game in pool.games.all()] == [events.week(2)] * 2


def test_a_rating_given_later_rates_the_game(pool, team, as_organizer):
    match = teams.play(as_organizer, team, "Ann, Uma, 1-0")
    teams.correct(as_organizer, match, "Ann, Uma, 2000, 1-0")
    assert build.ratings(pool)["Ann"] == 2016
    teams.correct(as_organizer, match, rated=False)
    assert build.ratings(pool)["Ann"] == 2000


def test_the_card_follows_its_games(pool, team, as_organizer):
    match = teams.play(as_organizer, team, "Ann, Uma, 2000, 1-0")
    game = pool.games.get()
    move_games(pool, [game.pk], build.player("Ann"), build.member(pool, "Zoe"))
    assert events.order(team) == "Zoe"

    build.confirm(as_organizer, reverse("void_game", args=[pool.slug, game.pk]), {"reason": ""})
    assert teams.card(match).verdict == ""
    teams.correct(as_organizer, match, "Zoe, Uma, 2000, 0-1")
    assert [(each.pk, each.voided, each.result) for each in pool.games.all()] == [
        (game.pk, False, "1-0")
    ]


def test_deleting_a_match_voids_its_games(pool, team, as_organizer):
    match = teams.play(as_organizer, team, *FOUR)
    build.confirm(as_organizer, teams.address("delete_match", match), {})
    assert (games(pool), pool.games.count(), team.matches.count()) == ([], 2, 0)


def test_team_mates_of_one_match_are_two_people(pool, team, as_organizer):
    teams.play(as_organizer, team, *FOUR)
    with pytest.raises(ValidationError, match="Both are on the card"):
        merging.merge(build.player("Ann"), build.player("Cyd"))


@pytest.mark.slow
@pytest.mark.parametrize("card_first", [True, False])
def test_a_board_for_the_team_is_duty_in_the_keizer(pool, team, as_organizer, card_first):
    players = [build.player(name) for name in events.NAMES[:5]]
    keizer = events.season(pool, "keizer", players)

    def away():
        return {bye.entry.player.name: bye.reason for bye in chart_of(keizer).byes}

    if card_first:
        match = teams.play(as_organizer, team, "Ann, Uma,", "Bob,")
    # At a home match, the team is ticked as here with everyone else.
    present = players[:4] if card_first else players[2:4]
    pair_evening(pool, Evening(build.DAY, present, {keizer: 1}, {players[1].pk: "excused"}))
    if not card_first:
        match = teams.play(as_organizer, team, "Ann, Uma, 1-0", "Bob, , +/-")
    assert away() == {"Ann": "duty", "Bob": "duty"}
    assert len(chart_of(keizer).boards) == 1

    teams.correct(as_organizer, match, "Eli, Uma, 1-0")
    assert away() == {"Eli": "duty", "Bob": "duty"}
    teams.correct(as_organizer, match, day=events.week(2))
    assert away() == {}


def test_it_is_not_offered_on_club_night(pool, team, as_organizer):
    assert "Knights" not in build.text(as_organizer.get(reverse("club_night", args=[pool.slug])))


def test_a_new_card_can_start_from_the_last_line_up(team, as_organizer):
    teams.play(as_organizer, team, *FOUR)
    form = as_organizer.get(events.address("new_match", team) + "?again").context["form"]
    assert [row["player"].value() for row in form.rows()] == ["Ann", "Bob", "Cyd", None]
    assert [row["guest"].value() or row["result"].value() for row in form.rows()] == [""] * 4
