"""However a game is recorded, and recorded again, it counts once or is asked about."""

from datetime import timedelta
from itertools import product
from uuid import uuid4

import pytest
from django.urls import reverse
from django.utils import timezone

from games import ledger
from tests import build
from tests.games.importing import files
from tests.members.club import Member, settle
from tests.sweeps.forms.browsing import pressing
from tests.tournaments import events

TODAY = timezone.localdate()
QUESTION = "in the pool already?"


class Club:
    """Each way records that Ann beat Bob. If asked, it gives `answer`; with none, it stops."""

    def __init__(self, preset="club"):
        self.pool = build.pool(preset=preset, members_report=True)
        self.client = build.signed_in(build.account("olive", organizes=[self.pool]))
        self.admin = build.signed_in(build.account("ada", admin=True))
        self.ann, self.bob = Member(self.pool, "Ann"), Member(self.pool, "Bob")
        self.match = events.begin(
            self.pool, [self.ann.player, self.bob.player], "double", starts_on=TODAY
        )
        self.board = events.board(self.match, "Ann", "Bob")
        self.questions = 0

    def _send(self, address, data, answer):
        return self._settle(self.client.post(address, data, follow=True), answer)

    def _settle(self, page, answer):
        """Through any question, and any preview."""
        view = page.resolver_match.view_name
        if QUESTION in build.text(page):
            self.questions += 1
            if not answer:
                return page
            address, data = pressing(page, view)
            data[f"repeat-{page.context['answers'].questions[0].known.pk}"] = answer
            page = self.client.post(address, data, follow=True)
        if page.context.get("preview"):
            page = self.client.post(*pressing(page, view, "confirm"), follow=True)
        return page

    def sheet(self, day, answer, result="1-0"):
        night = build.night([("Ann", result, "Bob")], day)
        return self._send(reverse("enter", args=[self.pool.slug]), night, answer)

    def tap(self, day, answer, result="1-0"):
        tap = {"result": result, "version": self.board.version}
        return self._send(events.address("tap_result", self.match, self.board.pk), tap, answer)

    def board_form(self, day, answer):
        form = {"white": "as_paired", "result": "1-0", "day": day}
        self._send(events.address("edit_board", self.match, self.board.pk), form, answer)

    def side_game(self, day, answer):
        form = {"white": "Ann", "black": "Bob", "result": "1-0", "day": day}
        self._send(events.address("side_game", self.match), form, answer)

    def _report(self, day, answer):
        page = self.ann.report(self.bob, date=day, board=0)
        if "Is this the same game?" not in build.text(page):
            return self.ann.latest
        self.questions += 1
        if answer == "add":
            self.ann.report(self.bob, date=day, board=0, rematch="on")
            return self.ann.latest
        return None

    def report(self, day, answer):
        if report := self._report(day, answer):
            self.bob.do("confirm", report)

    def organizers_confirming(self, day, answer):
        if report := self._report(day, answer):
            self._settle(settle(self.client, report, "accept"), answer)

    def file(self, day, answer):
        text = f"{uuid4().hex}\ndate,white,black,result\n{day},Ann,Bob,1-0\n"
        page = files.upload(self.client, self.pool, text)
        if files.step(page) == "doubts":
            self.questions += 1
            page = files.send(page, rest=answer) if answer else None
        if page:
            files.confirm(page)

    def django_admin(self, day, answer):
        sides = {"white": self.ann.player.pk, "black": self.bob.player.pk}
        form = {"pool": self.pool.pk, "result": "1-0", "rated": "on", "played_on": day, **sides}
        if "has this game already" in self.admin.post(reverse("admin:games_game_add"), form).text:
            self.questions += 1
            if answer == "add":
                self.admin.post(reverse("admin:games_game_add"), form | {"rematch": "on"})

    def games(self):
        assert ledger.verify(self.pool) == 0
        return [game.result for game in self.pool.games.not_void()]


BOARD = {"tap", "board_form"}
WAYS = [
    *sorted(BOARD),
    "sheet",
    "side_game",
    "report",
    "organizers_confirming",
    "file",
    "django_admin",
]
# Each way once first and once second.
RING = [*zip(WAYS, WAYS[3:] + WAYS[:3], strict=True)]


@pytest.mark.parametrize(("first", "second"), build.some_quick([*product(WAYS, WAYS)], *RING))
def test_any_two_ways_give_one_game_and_leave_room_for_a_rematch(db, first, second):
    club = Club()
    getattr(club, first)(TODAY, None)
    assert (club.games(), club.questions) == (["1-0"], 0)

    getattr(club, second)(TODAY, None)
    assert club.games() == ["1-0"]
    # A board has one game, and a sheet's row is known again.
    if {first, second} <= BOARD or first == second == "file":
        return
    assert club.questions == 1

    getattr(club, second)(TODAY, "add")
    assert club.games() == ["1-0", "1-0"]


@pytest.mark.parametrize("reported_first", [True, False])
@pytest.mark.parametrize(
    "way", build.some_quick(["sheet", "board_form", "side_game", "file", "django_admin"], "sheet")
)
def test_a_report_dated_a_day_off_is_asked_about(db, way, reported_first):
    club = Club()
    steps = [(club.report, TODAY), (getattr(club, way), TODAY - timedelta(1))]
    for record, day in steps if reported_first else reversed(steps):
        record(day, None)
    assert (club.games(), club.questions) == (["1-0"], 1)


def test_two_sheets_of_different_days_are_not(db):
    club = Club()
    club.sheet(TODAY - timedelta(1), None)
    club.sheet(TODAY, None)
    assert (club.games(), club.questions) == (["1-0", "1-0"], 0)


@pytest.mark.parametrize("preset", build.some_quick(build.ONE_OF_EACH_PERIOD, "uschess"))
@pytest.mark.parametrize(("answer", "result"), [("keep", "0-1"), ("correct", "1-0")])
def test_a_board_takes_the_game_that_was_typed_for_it(db, preset, answer, result):
    club = Club(preset)
    club.sheet(TODAY, None, "0-1")
    club.tap(TODAY, answer)
    assert club.games() == [result]
    assert events.board(club.match, "Ann", "Bob").result == result


def test_a_board_tapped_weeks_later_still_finds_its_game(db):
    club = Club()
    club.match.rounds.update(day=TODAY - timedelta(30))
    club.sheet(TODAY - timedelta(20), None)
    club.tap(TODAY, "keep")
    assert club.pool.games.get().played_on == TODAY - timedelta(20)


@pytest.mark.parametrize("way", ["sheet", "tap"])
def test_settling_a_dispute_corrects_the_game_that_is_already_in(db, way):
    club = Club()
    club.ann.report(club.bob, board_id=club.board.pk if way == "tap" else None, board=0)
    club.bob.do("dispute", club.ann.latest, outcome="won", side="black", date=TODAY)
    getattr(club, way)(TODAY, None, "1/2")

    asked = settle(club.client, club.bob.latest, "accept")
    assert club.games() == ["1/2"]
    club._settle(asked, "correct")

    assert (club.games(), club.questions) == (["0-1"], 1)
    assert (club.ann.latest.status, club.bob.latest.status) == ("rejected", "confirmed")


def test_restoring_a_game_that_was_entered_again_says_so(db):
    club = Club()
    void = build.game(club.pool, "Ann", "1-0", "Bob", TODAY, voided=True)
    club.sheet(TODAY, None)
    page = club.client.post(reverse("restore_game", args=[club.pool.slug, void.pk]), {"reason": ""})
    assert "not the same game, which is in the pool too: Ann 1–0 Bob" in build.text(page)


def test_a_dispute_finds_its_game_as_the_other_player_tells_it(db):
    club = Club()
    club.ann.report(club.bob, board=0)
    club.bob.do("dispute", club.ann.latest, outcome="won", side="black", date=TODAY)
    club.sheet(TODAY - timedelta(1), None, "0-1")
    club._settle(settle(club.client, club.ann.latest, "accept"), "correct")
    assert (club.games(), club.questions) == (["1-0"], 1)
