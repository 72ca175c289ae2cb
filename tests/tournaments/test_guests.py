"""Players from other clubs, everywhere but on their match card."""

from io import StringIO

import pytest
from django.core.management import call_command
from django.urls import reverse
from django.utils import timezone

from games import ledger
from games.identity import merging
from games.identity.anonymizing import anonymize
from games.identity.moving import move_games
from players.models import Player
from players.viewer import Viewer
from seasons.figures import campaigns
from tests import build
from tests.games.importing import files
from tests.publishing.downloads import spreadsheets
from tests.seasons.club import season, winners
from tests.sweeps.pages import Page, contents
from tests.tournaments import events, teams

pytestmark = pytest.mark.slow


@pytest.fixture
def pool(db):
    return build.pool(preset="fixed-k", settings={"k": 32})


@pytest.fixture
def team(pool, as_organizer):
    """Ann goes from 2000 to 2016, and then to 2013."""
    team = events.season(pool, "team", 3, "rated=yes")
    teams.play(as_organizer, team, "Ann, Uma Quarl, 2000, 123A, 1-0", "Bob, Vic Quarl, 0-1")
    teams.play(as_organizer, team, "Ann, uma quarl, 1616, 1-0", day=events.week(9), venue="away")
    teams.correct(as_organizer, team.matches.last(), "Ann, uma quarl, 1950, 123A, 1/2")
    return team


RATINGS = {"Ann": 2013, "Bob": 1950, "Cyd": 1900}


def page(name, pool, *args):
    return reverse(name, args=[pool.slug, *args])


def test_a_returning_guest_is_known_and_rated_by_each_card(pool, team):
    assert [(g.name, g.federation_id) for g in pool.guests()] == [
        ("Uma Quarl", "123A"),
        ("Vic Quarl", ""),
    ]
    assert build.ratings(pool) == RATINGS


def test_ids_tell_guests_apart_and_join_spellings(pool, team, as_organizer):
    boards = "Ann, Uma Quarl, , 999Z, 1-0", "Bob, U. Quarl, , 123A, 1-0"
    teams.play(as_organizer, team, *boards, opponent="Hillside")
    met = {guest.federation_id: pool.games.of(guest).count() for guest in pool.guests()}
    assert met == {"123A": 3, "999Z": 1, "": 1}


def test_no_page_that_a_visitor_can_reach_names_a_guest(pool, team, as_visitor):
    season(pool)
    waiting = {"/", page("api_games", pool), page("api_tournament", pool, team.pk)}
    seen, endless = set(), ("help", "calculator", "sort=", "static", "how-ratings", "next=")
    while waiting:
        seen.add(address := waiting.pop())
        answer = as_visitor.get(address, follow=True)
        assert answer.status_code == 200, address
        assert "quarl" not in contents(answer).lower(), address
        if "html" in answer["Content-Type"]:
            links = Page(address, answer.text).links - seen
            waiting |= {a for a in links if a[:1] == "/" and not any(x in a for x in endless)}
    assert teams.address("print_match", team.matches.first()) in seen
    assert page("player", pool, build.player("Uma Quarl").pk) in seen


def test_even_a_public_guest_is_in_no_list(pool, team, as_organizer, as_visitor):
    match = team.matches.first()
    teams.correct(as_organizer, match, show_names=True)
    assert "Uma Quarl" in build.text(as_visitor.get(match.get_absolute_url()))

    lists = ("leaderboard", "embed", "api_leaderboard", "print_ratings", "club_night", "roster")
    addresses = [page(name, pool) for name in (*lists, "calculator", "player_suggestions")]
    addresses += [page("leaderboard", pool) + q for q in ("?unranked=on", "?as_of=2025-03-05")]
    addresses += [page("real_names_download", pool, f"{n}.csv") for n in ("ratings", "players")]
    for address in addresses:
        answer = as_organizer.get(address)
        assert answer.status_code == 200, address
        assert "Quarl" not in contents(answer), address
    assert "Uma Quarl" in build.text(as_organizer.get(page("roster", pool) + "?guests"))
    year = season(pool)
    assert [each.player.name for each in campaigns(year)] == ["Ann"]
    assert "Quarl" not in str(winners(year))


def test_a_guest_does_not_touch_a_member_of_that_name(pool, team, as_organizer):
    teams.play(as_organizer, team, "Ann, Bob, 1500, 0-1", opponent="Hillside")
    later = Player.objects.create(name="Uma Quarl")
    build.member(pool, later)

    bob = pool.members().get(player__name="Bob").player
    assert pool.games.of(bob).count() == 1
    assert [Viewer.operator().label(each) for each in (bob, later)] == ["Bob", "Uma Quarl"]
    assert [bob.is_private, later.is_private] == [False, False]


def test_a_game_against_an_unrated_guest_is_never_rated(pool, team, as_organizer):
    vic, enter = build.player("Vic Quarl"), page("enter", pool)
    asked = as_organizer.post(enter, build.night([("Cyd", "1-0", "Vic Quarl")], events.week(20)))
    assert f"Did you mean Vic Quarl (guest) #{vic.pk}?" in build.text(asked)
    as_organizer.post(
        enter, build.night([("Cyd", "1-0", f"Vic Quarl (guest) #{vic.pk}")], events.week(20))
    )
    assert "a guest with no rating" in build.text(
        as_organizer.get(pool.games.last().get_absolute_url())
    )

    league = events.create(pool, "league")
    [game] = events.play(league, "Cyd 1-0 Bob")
    move_games(pool, [game.pk], build.player("Bob"), vic)
    assert build.ratings(pool) == RATINGS
    assert not league.entries.filter(player=vic).exists()
    assert ledger.verify(pool) == 0


def test_a_games_page_shows_and_corrects_the_guests_rating(pool, team, as_organizer):
    game = pool.games.first()
    assert "an established player rated 2000" in build.text(
        as_organizer.get(game.get_absolute_url())
    )
    teams.send(as_organizer, page("correct_game", pool, game.pk), guest_rating=2400)
    assert teams.card(team.matches.first()).boards[0].guest_rating == 2400
    assert game.rating_changes.get().rating == 2029


def test_a_guest_who_joins_starts_from_their_latest_rating(pool, team, as_organizer):
    uma = build.player("Uma Quarl")
    as_organizer.post(page("make_member", pool, uma.pk))
    assert build.ratings(pool) == RATINGS | {"Uma Quarl": 1950}

    teams.correct(as_organizer, team.matches.first(), None, "Bob, Vic Quarl, 1-0")
    build.game(pool, uma, "1-0", "Bob", events.week(20))
    assert build.ratings(pool) == RATINGS | {"Uma Quarl": 1966, "Bob": 1934}
    assert ledger.verify(pool) == 0


def test_a_guest_merged_into_a_member_and_parted_again(pool, team):
    cyd, uma = build.player("Cyd"), build.player("Uma Quarl")
    merging.merge(cyd, uma)
    assert build.ratings(pool) == RATINGS
    assert not build.player("Cyd").is_private

    merging.undo(cyd.merges.get())
    assert [game.guest.name for game in pool.games.all()] == ["Uma Quarl", "Vic Quarl", "Uma Quarl"]
    assert (build.player("Uma Quarl").is_private, build.ratings(pool)) == (True, RATINGS)
    assert ledger.verify(pool) == 0


def test_anonymizing_a_guest(pool, team, organizer, as_organizer):
    guest = anonymize(build.player("Uma Quarl"), Viewer(organizer))
    card = as_organizer.get(teams.address("edit_match", team.matches.first()))
    assert ("Uma" not in card.text, guest.federation_id) == (True, "")
    assert build.ratings(pool) == RATINGS


@pytest.mark.parametrize("download", ["real_names_download", "download"])
@pytest.mark.parametrize("name", ["games.csv", "games.pgn"])
def test_guests_stay_guests_out_and_in(pool, team, as_organizer, as_admin, download, name):
    teams.play(as_organizer, team, "Cyd, Bob, 1900, 1/2", opponent="Hillside")
    text = as_organizer.get(page(download, pool, name)).getvalue()
    copy = build.pool("copy", "fixed-k", {"k": 32})
    for each, rating in (("Ann", 2000), ("Bob", 1950), ("Cyd", 1900)):
        build.member(copy, each, rating=rating, games=40)

    review = files.upload(as_admin, copy, text, name=name)
    assert "3 new guests" in build.text(review)
    assert {line.name: line.after for line in review.context["ratings"].lines} == RATINGS
    files.confirm(review)
    assert build.ratings(copy) == RATINGS
    assert [guest.private for guest in copy.guests()] == [True] * 3
    assert ledger.verify(copy) == 0
    files.undo_latest(copy)
    assert not copy.guests().exists()

    assert files.upload(as_organizer, pool, text, name=name).context["plan"].added == []


def test_a_plain_file_that_names_a_guest(pool, team, tmp_path):
    file, said = tmp_path / "games.csv", StringIO()
    file.write_text("date,white,black,result\n2025-09-01,Cyd,Vic Quarl,1-0\n")
    call_command("import_games", pool.slug, file, stdout=said, stderr=said)
    assert "taken to be the guest" in said.getvalue()
    assert (pool.games.last().rated, build.ratings(pool)) == (False, RATINGS)


def test_the_workbooks_formulas_reach_the_same_ratings(pool, team, tmp_path):
    [book] = spreadsheets.recalculated(tmp_path, spreadsheets.workbook(pool))
    assert [rating for rating, _games in spreadsheets.ratings(book).values()] == [*RATINGS.values()]


def test_editing_a_guest_shows_their_name(pool, team, as_organizer, as_visitor):
    uma = build.player("Uma Quarl")
    address = page("edit_player", pool, uma.pk)
    assert "Opening rating" not in build.text(as_organizer.get(address))
    as_organizer.post(address, {"name": "Uma Quarles", "federation_id": "123A"})
    assert "Uma Quarles (guest)" in build.text(as_visitor.get(page("player", pool, uma.pk)))
    assert build.ratings(pool) == RATINGS


@pytest.mark.parametrize("preset", ["glicko2", "fide", "uschess"])
def test_the_calculator_counts_a_guests_game_in_the_open_period(db, as_admin, preset):
    pool = build.pool("monthly", preset)
    team, today = events.season(pool, "team", 2, "rated=yes"), timezone.localdate()
    teams.play(as_admin, team, "Ann, Uma, 2100, 1-0", day=today)
    promised = as_admin.get(page("calculator", pool), {"first": "Ann", "second": "Bob"})
    build.game(pool, "Ann", "1-0", "Bob", today)
    assert str(build.ratings(pool)["Ann"]) in build.text(promised)


def test_a_card_takes_over_an_imported_game(pool, team, as_organizer):
    sheet = "date,white,black,result\n2025-09-01,Vic Quarl,Cyd,0-1\n"
    files.confirm(files.send(files.upload(as_organizer, pool, sheet)))
    game, boards = pool.games.last(), ["Cyd, Vic Quarl, 1900, 1-0"]
    told = {"opponent": "Hillside", "day": game.played_on}
    assert (
        teams.send(as_organizer, events.address("new_match", team), *boards, **told).status_code
        == 200
    )

    match = teams.play(as_organizer, team, *boards, **told, **{f"repeat-{game.pk}": "keep"})
    assert (teams.card(match).boards[0].game, build.ratings(pool)["Cyd"]) == (game, 1916)
    files.undo_latest(pool)
    assert (teams.card(match).verdict, build.ratings(pool)) == ("", RATINGS)
