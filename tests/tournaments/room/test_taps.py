"""A result from the room counts once, and overwrites nothing."""

from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from games import ledger
from games.identity.merging import merge
from tests import build
from tests.sweeps.forms.browsing import pressing
from tests.tournaments import events
from tests.tournaments.room import hall
from tournaments import by_hand, lifecycle, pairing, results
from tournaments.format import chart_of
from tournaments.models import RoomPass, Tap
from tournaments.room import passes, taps

HELD = "A result could not be counted, and has gone to the organizer."


def counted(pool):
    return [f"{g.white.name} {g.result} {g.black.name}" for g in pool.games.not_void()]


def settle(client, pool, button="use"):
    page = client.get(reverse("held_taps", args=[pool.slug]))
    return client.post(*pressing(page, "settle_tap", button), follow=True)


@pytest.fixture
def swiss(pool):
    """Ann against Cyd, and Dee against Bob, tonight."""
    tournament = events.entered(pool, 4)
    pairing.pair_round(tournament, 1, timezone.localdate())
    return tournament


@pytest.mark.parametrize("preset", build.ONE_OF_EACH_PERIOD)
def test_a_tap_is_a_rated_game_in_the_log(organizer, as_organizer, preset):
    pool = build.pool("periods", preset)
    pool.organizers.add(organizer)
    hall.night(pool, 2)
    kiosk = hall.device(pool, organizer)

    assert hall.tap(kiosk, *hall.seals(kiosk), "1/2") == ""

    assert (pool.games.get().rated, ledger.verify(pool), hall.seals(kiosk)) == (True, 0, [])
    assert build.ratings(pool)["Ann"] < 2000
    assert "“At the kiosk”" in build.text(as_organizer.get(reverse("change_log", args=[pool.slug])))


def test_sent_again_it_does_not_undo_what_the_organizer_did_since(pool, swiss, kiosk):
    seal = hall.seals(kiosk)[0]
    hall.tap(kiosk, seal, "1-0", key="first")
    results.enter_result(events.board(swiss, "Ann"), "0-1")
    assert hall.tap(kiosk, seal, "1-0", key="first") == ""
    assert (counted(pool), pool.taps.exclude(doubt="").count()) == (["Ann 0-1 Cyd"], 0)


def test_two_who_agree_make_one_game_and_the_second_cannot_undo_it(pool, swiss, kiosk):
    seal = hall.seals(kiosk)[0]
    results.enter_result(events.board(swiss, "Ann"), "1-0")
    assert (
        hall.tap(kiosk, seal, "1-0", key="second") == hall.tap(kiosk, seal, undoes="second") == ""
    )
    assert counted(pool) == ["Ann 1-0 Cyd"]


@pytest.mark.parametrize(("button", "after"), [("use", "Ann 1-0 Cyd"), ("", "Ann 0-1 Cyd")])
def test_one_that_differs_waits_for_the_organizer(pool, swiss, kiosk, as_organizer, button, after):
    seal = hall.seals(kiosk)[0]
    results.enter_result(events.board(swiss, "Ann"), "0-1")

    assert hall.tap(kiosk, seal, "1-0") == HELD

    assert counted(pool) == ["Ann 0-1 Cyd"]
    assert "has not been counted" in build.text(as_organizer.get(pool.get_absolute_url()))
    asked = build.text(as_organizer.get(reverse("held_taps", args=[pool.slug])))
    assert "1–0 · Ann beat Cyd. What counts now 0–1 · Cyd beat Ann." in asked
    assert "Change to 1–0 Keep 0–1" in asked
    assert "Nothing is waiting" in build.text(settle(as_organizer, pool, button))
    assert counted(pool) == [after]


def test_a_kiosk_cannot_correct_even_with_a_fresh_seal(pool, swiss, kiosk):
    results.enter_result(events.board(swiss, "Ann"), "0-1")
    assert hall.tap(kiosk, taps.seal(events.board(swiss, "Ann")), "1-0") == HELD


def test_a_board_with_other_players_now_is_left_open(pool, swiss, kiosk, as_organizer):
    seal = hall.seals(kiosk)[0]
    by_hand.swap(swiss.rounds.get(), events.entry(swiss, "Cyd"), events.entry(swiss, "Bob"))
    assert hall.tap(kiosk, seal, "1-0") == HELD
    settle(as_organizer, pool)
    assert (counted(pool), len(chart_of(swiss).open_boards)) == (["Ann 1-0 Cyd"], 2)


def test_with_colours_swapped_since_the_winner_is_the_same(pool, swiss, kiosk, as_organizer):
    seal = hall.seals(kiosk)[0]
    events.record(events.board(swiss, "Ann"), "", colours_reversed=True)
    assert hall.tap(kiosk, seal, "1-0") == HELD
    settle(as_organizer, pool)
    assert counted(pool) == ["Cyd 0-1 Ann"]


def test_it_outlives_its_tournament_and_a_merge(pool, swiss, kiosk, as_organizer):
    seal = hall.seals(kiosk)[0]
    lifecycle.delete(swiss)
    merge(build.member(pool, "Annabel"), build.player("Ann"))
    assert hall.tap(kiosk, seal, "1/2") == HELD
    settle(as_organizer, pool)
    assert counted(pool) == ["Annabel 1/2 Cyd"]


def test_a_week_late_it_waits_and_keeps_its_date(pool, swiss, kiosk, as_organizer, monkeypatch):
    seal, played, later = hall.seals(kiosk)[0], timezone.localdate(), timezone.now() + timedelta(7)
    monkeypatch.setattr(timezone, "now", lambda: later)
    assert hall.tap(kiosk, seal, "1-0") == HELD
    assert pool.taps.get().doubt == Tap.Doubt.LATE
    settle(as_organizer, pool)
    assert pool.games.get().played_on == played


def test_after_its_kiosk_was_closed_it_waits(pool, swiss, kiosk):
    seal = hall.seals(kiosk)[0]
    passes.end(kiosk.pass_)
    assert (hall.tap(kiosk, seal, "1-0"), counted(pool)) == (HELD, [])


def test_a_game_that_was_also_typed_in_is_asked_about(pool, swiss, kiosk, as_organizer):
    typed = build.game(pool, "Ann", "1-0", "Cyd", timezone.localdate())
    assert hall.tap(kiosk, hall.seals(kiosk)[0], "1-0") == HELD
    address, form = pressing(settle(as_organizer, pool), "settle_tap")
    as_organizer.post(address, form | {f"repeat-{typed.pk}": "keep"})
    assert (counted(pool), events.board(swiss, "Ann").game) == (["Ann 1-0 Cyd"], typed)
    assert not pool.taps.exclude(doubt="").exists()


def test_a_slip_is_undone_and_told_again_from_a_page_that_is_offline(pool, swiss, kiosk):
    seal = hall.seals(kiosk)[0]
    hall.tap(kiosk, seal, "1-0", key="slip")
    assert (hall.tap(kiosk, seal, undoes="slip"), counted(pool)) == ("", [])
    assert (hall.tap(kiosk, seal, "0-1"), counted(pool)) == ("", ["Ann 0-1 Cyd"])
    assert (pool.games.count(), ledger.verify(pool)) == (1, 0)


@pytest.mark.parametrize("since", ["six minutes", "the next round", "a correction"])
def test_a_later_undo_is_for_the_organizer(pool, swiss, kiosk, since):
    seal = hall.seals(kiosk)[0]
    hall.tap(kiosk, seal, "1-0", key="slip")
    if since == "six minutes":
        pool.taps.update(at=timezone.now() - timedelta(minutes=6))
    elif since == "a correction":
        results.enter_result(events.board(swiss, "Ann"), "1/2")
    else:
        events.finish_round(swiss)
        pairing.pair_round(swiss, 2, timezone.localdate())
    assert hall.tap(kiosk, seal, undoes="slip") == HELD
    assert events.board(swiss, "Ann", "Cyd").counted_game


def test_undoing_one_that_was_held_withdraws_the_question(pool, swiss, kiosk):
    seal = hall.seals(kiosk)[0]
    results.enter_result(events.board(swiss, "Ann"), "0-1")
    hall.tap(kiosk, seal, "1-0", key="slip")
    hall.tap(kiosk, seal, undoes="slip")
    assert (counted(pool), pool.taps.exclude(doubt="").count()) == (["Ann 0-1 Cyd"], 0)


@pytest.mark.parametrize(("typed", "stored"), [("11-7", "7-11"), ("7:11", "7-11"), ("9-9", "")])
def test_a_score_is_taken_either_way_round(pool, swiss, kiosk, typed, stored):
    type(pool).objects.update(scores=True)
    notice = hall.tap(kiosk, hall.seals(kiosk)[0], "0-1", score=typed)
    assert (pool.games.get().score, "does not fit" in notice) == (stored, not stored)


@pytest.mark.parametrize(
    "wrong", [{"seal": "x:y"}, {"result": "+/-"}, {"result": "1-0u"}, {"key": "\0"}, {"key": ""}]
)
def test_nonsense_is_refused_in_words(pool, swiss, kiosk, wrong):
    told = {"seal": hall.seals(kiosk)[0], "result": "1-0"} | wrong
    assert hall.tap(kiosk, **told)
    assert (counted(pool), pool.taps.count()) == ([], 0)


def test_only_that_pools_kiosk_or_organizer_can_send_one(pool, swiss, kiosk, organizer, as_visitor):
    other = build.pool("other")
    otto = build.account("otto", organizes=[other])
    told = {"seal": hall.seals(kiosk)[0], "result": "1-0", "key": "k"}
    tv, theirs = hall.device(pool, organizer, "tv"), hall.device(other, otto)
    RoomPass.objects.filter(pk=kiosk.pass_.pk).delete()
    for client in (as_visitor, tv, theirs, build.signed_in(otto), kiosk):
        assert client.post(reverse("tap_board"), told).status_code == 403
    build.signed_in(organizer).post(reverse("tap_board"), told)
    assert counted(pool) == ["Ann 1-0 Cyd"]


def test_too_many_waiting_is_refused(pool, swiss, kiosk, monkeypatch):
    monkeypatch.setattr(taps, "MOST_WAITING", 1)
    first, second = hall.seals(kiosk)
    passes.end(kiosk.pass_)
    assert hall.tap(kiosk, first, "1-0") == HELD
    assert "Too many" in hall.tap(kiosk, second, "1-0")
