"""Club night, where it counts for competitions."""

from collections import Counter
from random import Random

import pytest
from django.core.exceptions import ValidationError
from django.urls import reverse
from django.utils import timezone

from tests import build
from tests.tournaments import events
from tournaments import arrivals, entries, groups, results
from tournaments.format import chart_of
from tournaments.formats import club_night, round_robin
from tournaments.models import Board


@pytest.fixture
def tonight(pool, as_organizer):
    def send(counts_for, here, **typed):
        wanted = "&".join(f"for={getattr(each, 'pk', each)}" for each in counts_for)
        page = f"{reverse('club_night', args=[pool.slug])}?{wanted}"
        opened = as_organizer.get(page).context["form"]
        form = {field.name: field.value() for field in opened.round_fields()}
        form |= {"day": timezone.localdate(), "ticked": [build.player(n).pk for n in here.split()]}
        form["ticked_before"] = list(opened.shown_as_ticked_before())
        return as_organizer.post(page, form | typed, follow=True)

    return send


def absences(tournament, number=1):
    return {b.entry.player.name: b.reason or "bye" for b in chart_of(tournament).byes_in(number)}


def test_it_asks_only_when_a_competition_is_running(pool, as_organizer):
    page = reverse("club_night", args=[pool.slug])
    assert "Who is here?" in build.text(as_organizer.get(page))
    keizer = events.season(pool, "keizer", 2)
    assert "What does tonight count for? Season Keizer" in build.text(as_organizer.get(page))
    as_organizer.post(events.address("finish_tournament", keizer))
    assert "Who is here?" in build.text(as_organizer.get(page))


def test_ticks_reasons_and_a_newcomer_make_a_round(pool, tonight):
    keizer = events.season(pool, "keizer", 5)
    reasons = {f"why-{build.player(name).pk}": "excused" for name in ("Bob", "Cyd")}

    page = tonight([keizer], "Ann Cyd Dee", stranger="Zoe Quist", **reasons)

    assert events.pairings(keizer) == "Cyd-Ann Zoe Quist-Dee"
    assert absences(keizer) == {"Bob": "excused"}
    assert "Bob excused" in build.text(page)


def test_adding_someone_keeps_the_ticks_and_pairs_nothing(pool, tonight):
    keizer = events.season(pool, "keizer", 2)
    form = tonight([keizer], "Ann", stranger="Zoe", more="").context["form"]
    assert form.shown_as_ticked() == {build.player("Ann").pk, build.player("Zoe").pk}
    assert not keizer.rounds.exists()


def test_a_set_game_takes_its_players_out_of_the_keizer_on_duty(pool, tonight):
    players = events.members(pool, 6)
    keizer, other = (
        events.season(pool, "keizer", players),
        events.entered(pool, players[:2], "single"),
    )
    round_robin.make_schedule(other)

    page = tonight([keizer, other], "Ann Bob Cyd Dee Eli", boards=events.board(other, "Ann").pk)

    assert events.pairings(keizer) == "Dee-Cyd"
    assert absences(keizer) == {"Ann": "duty", "Bob": "duty", "Eli": "bye"}
    assert page.text.count('class="outcome taps"') == 2


def test_a_game_elsewhere_that_is_entered_afterwards_gives_duty(pool):
    players = events.members(pool, 4)
    keizer, other = (
        events.season(pool, "keizer", players),
        events.begin(pool, players[:2], "single"),
    )
    events.night(keizer, ["Cyd 1-0 Dee"], Bob="excused")
    events.record(events.board(other, "Ann"), "1-0", events.week(1))
    assert absences(keizer) == {"Ann": "duty", "Bob": "excused"}


def open_games(pool):
    """How many each player has."""
    boards = Board.objects.open().filter(round__tournament__pool=pool)
    return Counter(entry.player.name for board in boards for entry in board.sides)


def test_nobody_has_a_friendly_game_and_another_at_once(pool, tonight, as_organizer):
    keizer = events.season(pool, "keizer", 3)
    visitors = " ".join(build.member(pool, name).name for name in ("Xia", "Yan", "Zed"))
    tonight([keizer, "friendly"], f"Ann Bob {visitors}")
    night = pool.tournaments.get(kind="night")
    arrivals.note(pool, arrivals.tonight(), [build.player("Cyd")])
    overview = as_organizer.get(reverse("club_night", args=[pool.slug]))
    assert f'href="?for={keizer.pk}&amp;for=friendly"' in overview.text

    # Cyd plays the visitor who sat out.
    tonight([keizer], f"Ann Bob Cyd {visitors}")

    assert list(open_games(pool).values()) == [1] * 6
    assert keizer.entries.count() == 4
    assert chart_of(night).waiting == []


@pytest.mark.parametrize("seed", range(2))
def test_however_the_evening_goes_nobody_has_two_games(pool, tonight, seed):
    dice, players = Random(seed), events.members(pool, 8)
    keizer = events.season(pool, "keizer", players[:5])
    names, here = [player.name for player in players], []
    dice.shuffle(names)
    for name in names:
        here.append(name)
        for _press in range(2):
            wanted = dice.choice([[keizer], [keizer, "friendly"]])
            tonight(wanted, " ".join(here), **dice.choice([{}, {}, {"further_round": "on"}]))
            assert set(open_games(pool).values()) <= {1}
        if (board := Board.objects.open().first()) and dice.random() < 0.4:
            results.record(board, results.BoardResult("1-0", timezone.localdate()))
    assert Board.objects.count() >= 3


def test_a_round_waits_for_its_players_friendly_game(pool, tonight):
    keizer, ann_and_bob = events.season(pool, "keizer", 4), map(build.player, ("Ann", "Bob"))
    night = club_night.open_night(pool, timezone.localdate())
    entries.change_players(night, list(ann_and_bob))
    club_night.pair_next_game(night, 1)

    assert "Still playing a friendly game: Ann, Bob." in tonight([keizer], "Ann Bob Cyd Dee").text
    assert not keizer.rounds.exists()
    tonight([keizer], "Cyd Dee")
    assert open_games(pool) == dict.fromkeys(["Ann", "Bob", "Cyd", "Dee"], 1)


def test_a_postponed_game_leaves_its_players_free_for_a_friendly_one(pool):
    events.begin(pool, 2).rounds.update(day=timezone.localdate())
    night = club_night.open_night(pool, timezone.localdate())
    entries.change_players(night, [build.player("Ann"), build.player("Bob")])
    with pytest.raises(ValidationError, match="here and not playing"):
        club_night.pair_next_game(night, 1)
    Board.objects.update(postponed=True)
    assert club_night.pair_next_game(night, 1).boards.count() == 1


def test_a_closed_competition_says_that_nobody_has_entered(pool, tonight):
    events.members(pool, 2)
    swiss = events.season(pool, "swiss", [])
    assert "Nobody has entered Season yet" in tonight([swiss], "Ann Bob").text


def test_with_friendly_games_a_visitor_joins_nothing(pool, tonight):
    keizer = events.season(pool, "keizer", 3)
    build.member(pool, "Zed")
    tonight([keizer, "friendly"], "Ann Bob Cyd Zed")
    assert events.pairings(keizer) == "Bob-Ann"
    assert set(events.pairings(pool.tournaments.get(kind="night")).split("-")) == {"Cyd", "Zed"}
    assert keizer.entries.count() == 3


def test_every_group_is_paired_by_itself(pool, tonight):
    keizer = events.season(pool, "keizer", 6)
    groups.arrange(keizer, ["A", "B"], {})
    build.member(pool, "Zed")
    keizer.refresh_from_db()

    tonight([keizer], "Ann Cyd Dee Eli Fay Zed")

    assert list(map(events.pairings, keizer.groups())) == ["Cyd-Ann", "Eli-Dee Zed-Fay"]


def test_a_second_organizers_page_pairs_nothing_more(pool, tonight):
    keizer = events.season(pool, "keizer", 4)
    tonight([keizer], "Ann Bob")
    page = tonight([keizer], "Cyd Dee", **{f"round-{keizer.pk}": 1})
    assert "out of date" in build.text(page)
    assert keizer.rounds.count() == 1


def test_with_nobody_ticked_nothing_is_paired(pool, tonight):
    keizer = events.season(pool, "keizer", 4)
    assert "nobody to pair" in build.text(tonight([keizer], ""))
    assert not keizer.rounds.exists()


def test_the_same_ticks_again_make_no_second_round_unless_it_is_asked_for(pool, tonight):
    keizer = events.season(pool, "keizer", 3)
    tonight([keizer], "Ann Bob Cyd")
    events.finish_round(keizer)
    assert "Everyone ticked has a game already" in build.text(tonight([keizer], "Ann Bob Cyd"))
    assert keizer.rounds.count() == 1
    tonight([keizer], "Ann Bob Cyd", further_round="on")
    assert keizer.rounds.count() == 2


@pytest.mark.parametrize("format_", ["keizer", "league"])
def test_latecomers_join_tonights_round_and_take_on_the_bye(pool, tonight, format_):
    season = events.season(pool, format_, 4)
    tonight([season], "Ann Bob Cyd", **{f"why-{build.player('Dee').pk}": "excused"})
    tonight([season], "Dee")
    assert (events.pairings(season), absences(season)) == ("Bob-Ann Dee-Cyd", {})
    tonight([season], "", stranger="Zoe Quist")
    assert (season.rounds.count(), absences(season)) == (1, {"Zoe Quist": "bye"})
    assert "Zoe Quist" in events.table(season)


def test_a_forfeit_elsewhere_is_no_duty(pool, tonight):
    players, today = events.members(pool, 6), timezone.localdate()
    keizer = events.season(pool, "keizer", players)
    before, after = (events.begin(pool, pair, "single") for pair in (players[:2], players[2:4]))
    events.record(events.board(before, "Ann"), "+/-", today)
    tonight([keizer, after], "Ann Cyd Eli Fay", boards=events.board(after, "Cyd").pk)
    assert absences(keizer) == {"Cyd": "duty", "Dee": "duty", "Fay": "bye"}
    events.record(events.board(after, "Cyd"), "+/-", today)
    assert absences(keizer) == {"Cyd": "duty", "Fay": "bye"}


def test_one_game_elsewhere_is_duty_for_one_round(pool, tonight):
    players = events.members(pool, 4)
    keizer, other = (
        events.season(pool, "keizer", players),
        events.begin(pool, players[:2], "single"),
    )
    tonight([keizer, other], "Ann Bob Cyd Dee", boards=events.board(other, "Ann").pk)
    events.finish_round(keizer)
    events.finish_round(other)
    tonight([keizer], "Ann Cyd Dee", further_round="on")
    events.finish_round(keizer)
    assert absences(keizer) == {"Ann": "duty", "Bob": "duty"}
    assert list(absences(keizer, 2).values()) == ["bye"]
