"""Checking in: at the kiosk, on a phone, and by an organizer's ticks."""

from datetime import UTC, datetime, timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from games.identity.merging import merge, undo
from tests import build
from tests.sweeps.forms.browsing import pressing
from tests.tournaments import events
from tests.tournaments.room import hall
from tournaments import arrivals, entries, results
from tournaments.format import chart_of
from tournaments.room import passes


def seated(tournament):
    return {e.player.name for board in chart_of(tournament).open_boards for e in board.sides}


def test_without_competitions_checking_in_joins_the_night(pool, kiosk, as_organizer):
    events.members(pool, 3)
    for name in ("Ann", "Cyd", "Ann"):
        hall.at_the_door(kiosk, name)
    page = as_organizer.get(reverse("club_night", args=[pool.slug]), follow=True)
    assert "2 players are here" in build.text(page)
    log = build.text(as_organizer.get(reverse("change_log", args=[pool.slug])))
    assert log.count("olive Checked in: Ann “At the kiosk”") == 1


def test_a_latecomer_plays_whoever_sat_out_and_can_take_it_back(pool, kiosk):
    night, zoe = hall.night(pool, 3), build.member(pool, "Zoe")
    hall.at_the_door(kiosk, zoe)
    assert seated(night) == {"Ann", "Bob", "Cyd", "Zoe"}
    hall.at_the_door(kiosk, zoe, "left")
    assert (len(seated(night)), hall.who_is_here(pool)) == (2, "Ann Bob Cyd")


def test_someone_whom_the_organizer_unticked_can_come_back(pool, kiosk):
    night = hall.night(pool, 3)
    entries.change_players(night, left=[build.player("Cyd")])
    assert hall.who_is_here(pool) == "Ann Bob"
    hall.at_the_door(kiosk, "Cyd")
    assert len(chart_of(night).active) == 3


def test_pair_takes_in_whoever_came_or_went_after_its_page_was_opened(pool, kiosk, as_organizer):
    keizer = events.season(pool, "keizer", 6)
    for name in ("Ann", "Bob", "Cyd", "Dee"):
        hall.at_the_door(kiosk, name)
    page = as_organizer.get(reverse("club_night", args=[pool.slug]), {"for": keizer.pk})
    address, form = pressing(page, "club_night")
    hall.at_the_door(kiosk, "Eli")
    hall.at_the_door(kiosk, "Ann", "left")
    form["ticked"].remove(str(build.player("Bob").pk))
    form["ticked"].append(build.player("Fay").pk)

    as_organizer.post(address, form)

    assert seated(keizer) == {"Cyd", "Dee", "Eli", "Fay"}
    assert hall.who_is_here(pool) == "Cyd Dee Eli Fay"
    assert not pool.tournaments.filter(kind="night").exists()


@pytest.mark.parametrize("kind", ["keizer", "swiss"])
def test_pair_leads_to_a_page_that_names_latecomers(pool, kiosk, as_organizer, kind):
    tournament = events.season(pool, kind, 3)
    for name in ("Ann", "Bob", "Cyd"):
        hall.at_the_door(kiosk, name)
    page = as_organizer.get(reverse("club_night", args=[pool.slug]), {"for": tournament.pk})
    overview = as_organizer.post(*pressing(page, "club_night")).url
    assert "no game yet" not in as_organizer.get(overview).text

    hall.at_the_door(kiosk, build.member(pool, "Zoe"))

    page = as_organizer.get(overview)
    assert "Here, with no game yet: Zoe Pair those waiting" in build.text(page)
    assert f'href="?for={tournament.pk if kind == "keizer" else "friendly"}"' in page.text
    assert "Recap of" not in page.text
    results.record(
        chart_of(tournament).open_boards[0], results.BoardResult("1-0", arrivals.tonight())
    )
    assert "Recap of" in as_organizer.get(overview).text


def test_catching_up_on_last_week_pairs_those_ticked_and_leaves_tonight(pool, kiosk, as_organizer):
    keizer = events.season(pool, "keizer", 4)
    hall.at_the_door(kiosk, "Ann")
    page = as_organizer.get(reverse("club_night", args=[pool.slug]), {"for": keizer.pk})
    address, form = pressing(page, "club_night")
    hall.at_the_door(kiosk, "Bob")
    ticked = [build.player(name).pk for name in ("Cyd", "Dee")]

    as_organizer.post(
        address, form | {"ticked": ticked, "day": timezone.localdate() - timedelta(7)}
    )

    assert (seated(keizer), hall.who_is_here(pool)) == ({"Cyd", "Dee"}, "Ann Bob")


def test_a_check_in_that_waited_since_last_week_or_outlived_its_kiosk_does_nothing(pool, kiosk):
    events.members(pool, 2)
    hall.at_the_door(kiosk, "Ann", day=arrivals.tonight() - timedelta(7))
    passes.end(kiosk.pass_)
    assert "Tell an organizer" in hall.at_the_door(kiosk, "Bob")
    assert hall.who_is_here(pool) == ""


def test_a_kiosk_checks_in_nobody_of_another_pool(pool, kiosk):
    place = build.member(build.pool("other"), "Zoe").memberships.get().pk
    kiosk.post(reverse("tap_door"), {"place": place, "day": arrivals.tonight()})
    assert not build.player("Zoe").arrivals.exists()


def test_last_time_is_this_weekdays_night_and_not_a_game_at_home_since(pool):
    last_week = arrivals.tonight() - timedelta(7)
    ann, bob, cyd, dee, eli = events.members(pool, 5)
    build.game(pool, ann, "1-0", bob, last_week)
    arrivals.note(pool, last_week, [cyd])
    build.game(pool, dee, "1-0", eli, last_week + timedelta(3))
    assert arrivals.last_time(pool) == (last_week, {ann.pk, bob.pk, cyd.pk})


@pytest.mark.parametrize(("hour", "day"), [(0, 4), (3, 4), (4, 5), (23, 5)])
def test_a_night_goes_on_past_midnight(monkeypatch, hour, day):
    monkeypatch.setattr(timezone, "now", lambda: datetime(2025, 3, 5, hour, 30, tzinfo=UTC))
    assert arrivals.tonight().day == day
    assert arrivals.closing_time() == datetime(2025, 3, day + 1, 4, tzinfo=UTC)


def test_two_records_that_both_checked_in_are_merged_and_parted(pool, kiosk):
    ann, bob = events.members(pool, 2)
    for player in (ann, bob):
        hall.at_the_door(kiosk, player)
    merge(ann, bob)
    assert hall.who_is_here(pool) == "Ann"
    undo(ann.merges.get())
    assert hall.who_is_here(pool) == "Ann Bob"


def test_a_member_checks_in_while_the_room_is_open_and_reports_their_board(pool, organizer):
    pool.members_report = True
    pool.save()
    night, zoe = hall.night(pool, 3), build.member(pool, "Zoe")
    phone, check_in = (
        build.signed_in(build.account("zoe", plays=zoe)),
        f"{pool.get_absolute_url()}tonight/check-in/",
    )
    assert "Check-in is closed" in build.text(phone.post(check_in, follow=True))
    assert "club night" not in build.text(phone.get(reverse("me")))

    passes.issue(pool, "phones", organizer)

    assert "It is club night in Ladder" in build.text(phone.get(reverse("me")))
    page = phone.post(check_in, follow=True)
    assert "Board 2: you are" in build.text(page)
    assert reverse("report_board", args=[pool.slug, events.board(night, "Zoe").pk]) in page.text
    assert "no result yet" in build.text(phone.post(check_in, {"left": "yes"}, follow=True))
    assert "Zoe" in seated(night)
