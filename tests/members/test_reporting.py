from concurrent.futures import ThreadPoolExecutor
from threading import Barrier
from uuid import uuid4

import pytest
from django.db import connection

from games import ledger
from members.reporting import MOST_OPEN
from tests import build
from tests.members.club import Member, days_ago, queue, results, settle

ANN_WON = ("Ann", "1-0", "Ben")


def test_a_report_counts_only_once_the_opponent_confirms_it(pool, ann, ben):
    assert "counts once Ben or an organizer confirms" in build.text(ann.report(ben))
    assert results(pool) == []
    assert "Ann says that you lost. You were Black" in ben.page()

    assert "from 1500 to 1484 (−16)" in build.text(ben.do("confirm", ann.latest))
    ben.do("confirm", ann.latest)

    assert results(pool) == [ANN_WON]
    assert pool.log.filter(game=pool.games.get()).get().user == ben.user


@pytest.mark.parametrize(
    ("outcome", "side", "game"),
    [
        ("won", "black", ("Ben", "0-1", "Ann")),
        ("lost", "black", ("Ben", "1-0", "Ann")),
        ("lost", "white", ("Ann", "0-1", "Ben")),
        ("drew", "black", ("Ben", "1/2", "Ann")),
    ],
)
def test_a_result_is_told_from_ones_own_side(pool, ann, ben, outcome, side, game):
    ann.report(ben, outcome, side)
    ben.do("confirm", ann.latest)
    assert results(pool) == [game]


def test_two_matching_reports_make_one_game(pool, ann, ben):
    ann.report(ben)
    assert "the game counts" in build.text(ben.report(ann, "lost", "black"))
    assert results(pool) == [ANN_WON]
    assert not pool.reports.open()


def at_once(*actions):
    start = Barrier(len(actions))

    def run(action):
        start.wait()
        try:
            assert action().status_code == 200
        finally:
            connection.close()

    with ThreadPoolExecutor(len(actions)) as threads:
        list(threads.map(run, actions))


@pytest.mark.django_db(transaction=True)
def test_matching_reports_sent_at_the_same_moment_make_one_game(pool, ann, ben):
    for week in range(5):
        day = days_ago(7 * week)
        at_once(
            lambda day=day: ann.report(ben, date=day),
            lambda day=day: ben.report(ann, "lost", "black", date=day),
        )
    assert results(pool) == [ANN_WON] * 5
    assert not pool.reports.open()
    assert ledger.verify(pool) == 0


@pytest.mark.django_db(transaction=True)
def test_opponent_and_organizer_confirming_at_once_make_one_game(pool, ann, ben, as_organizer):
    ann.report(ben)
    report = ann.latest
    at_once(lambda: ben.do("confirm", report), lambda: settle(as_organizer, report, "accept"))
    assert results(pool) == [ANN_WON]


def test_a_form_sent_twice_is_one_report(pool, ann, ben):
    ticket = uuid4()
    ann.report(ben, ticket=ticket, rematch="on")
    ann.report(ben, ticket=ticket, rematch="on")
    assert pool.reports.count() == 1


def test_a_used_form_sent_with_another_game_loses_nothing(pool, ann, ben, cy):
    ticket = uuid4()
    ann.report(ben, ticket=ticket)
    asked = ann.report(cy, ticket=ticket)
    assert "saved once already" in build.text(asked)
    ann.client.post(asked.request["PATH_INFO"], dict(asked.context["held"]))
    assert pool.reports.count() == 2


def test_a_real_rematch_is_asked_about_and_then_counts(pool, ann, ben):
    ann.report(ben)
    assert "Is this the same game?" in build.text(ann.report(ben))
    ben.do("confirm", ann.latest)
    assert "counted already" in build.text(ben.report(ann, "lost", "black"))
    assert pool.reports.count() == 1

    ann.report(ben, rematch="on")
    ben.report(ann, "lost", "black")

    assert results(pool) == [ANN_WON, ANN_WON]


def test_a_rematch_does_not_dispute_the_days_first_game(pool, ann, ben):
    ann.report(ben)
    ben.report(ann, rematch="on")
    ben.do("confirm", ann.latest)
    ann.do("confirm", ben.latest)
    assert results(pool) == [ANN_WON, ("Ben", "1-0", "Ann")]


def test_the_same_result_dated_a_day_later_is_asked_about(pool, ann, ben):
    ann.report(ben, date=days_ago(1))
    assert "reported by Ann" in build.text(ben.report(ann, "lost", "black"))
    assert pool.reports.count() == 1


def test_a_game_that_an_organizer_has_entered_is_not_reported_again(pool, ann, ben):
    build.game(pool, "Ann", "1-0", "Ben", days_ago(0))
    assert "counted already" in build.text(ann.report(ben))
    assert not pool.reports.exists()


def test_a_game_entered_while_its_report_waits_confirms_it(pool, ann, ben):
    ann.report(ben)
    game = build.game(pool, "Ann", "1-0", "Ben", days_ago(0))

    ben.do("confirm", ann.latest)

    assert results(pool) == [ANN_WON]
    assert ann.latest.game == game


def test_a_different_game_entered_meanwhile_goes_to_the_organizers(pool, ann, ben, as_organizer):
    ann.report(ben)
    game = build.game(pool, "Ann", "1/2", "Ben", days_ago(0))

    assert "may be in already" in build.text(ben.do("confirm", ann.latest))
    assert results(pool) == [("Ann", "1/2", "Ben")]
    assert "entered since: Ann ½–½ Ben" in queue(as_organizer)

    game.voided = True
    game.save()
    ben.do("confirm", ann.latest)
    assert results(pool) == [ANN_WON]


def test_a_withdrawn_report_cannot_be_confirmed(pool, ann, ben):
    ann.report(ben)
    ann.do("withdraw", ann.latest)
    assert "withdrawn already" in build.text(ben.do("confirm", ann.latest))
    assert results(pool) == []


def test_nobody_acts_for_someone_else(pool, ann, ben, cy):
    ann.report(ben, reporter=cy.player.pk)
    report = ann.latest

    assert ann.do("confirm", report).status_code == 403
    assert cy.do("confirm", report).status_code == 403
    assert cy.do("dispute", report, deny="").status_code == 404
    assert ben.do("withdraw", report).status_code == 403
    assert settle(ann.client, report, "accept").status_code == 403

    assert results(pool) == []
    assert ann.latest.is_open
    assert not ann.latest.is_disputed
    assert "Ann" not in cy.page()


@pytest.mark.parametrize("change", [{"members_report": False}, {"archived": True}])
def test_a_pool_that_takes_no_reports_refuses_them(pool, ann, ben, change):
    ann.report(ben)
    type(pool).objects.update(**change)

    assert ben.report(ann, "lost", "black").status_code == 403
    assert ben.do("confirm", ann.latest).status_code == 403
    assert "Report a result" not in ann.page()


def test_only_the_pools_present_players_report_or_are_reported(pool, ann, ben):
    outsider = Member(build.pool("other"), "Otto")
    outsider.pool = pool
    pool.memberships.filter(player=ben.player).update(archived=True)

    assert outsider.report(ann).status_code == ben.report(ann).status_code == 403
    for opponent in (outsider, ben, ann):
        assert "from the list" in build.text(ann.report(opponent))
    assert not pool.reports.exists()


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ({"date": days_ago(-2)}, "in the future"),
        ({"date": days_ago(62)}, "more than 60 days ago"),
        ({"outcome": ""}, "Say how the game ended"),
        ({"outcome": "drew"}, "valid choice"),
    ],
)
def test_a_mistake_is_named(pool, ann, ben, typed, message):
    type(pool).objects.update(draws=False)
    assert message in build.text(ann.report(ben, **typed))
    assert not pool.reports.exists()


def test_a_member_cannot_flood_the_queue(pool, ann, ben):
    ann.report(ben)
    for _ in range(MOST_OPEN - 2):
        copy = ann.latest
        copy.pk = None
        copy.save()
    assert "Reported." in build.text(ann.report(ben, rematch="on"))
    page = ann.report(ben, rematch="on")
    assert "reports waiting" in build.text(page)
    assert pool.reports.count() == MOST_OPEN


def test_a_private_opponent_is_a_pseudonym_throughout(pool, ann, ben, as_organizer):
    junior = Member(pool, "Aaron Quixote")
    junior.player.private = True
    junior.player.save()
    pseudonym = f"Private player {junior.player.pk}"

    form = ann.client.get("/pools/ladder/report/")
    pages = [form, ann.report(junior), ann.report(junior)]
    junior.report(ann, date=days_ago(9))
    pages.append(ann.client.get(f"/pools/ladder/reports/{junior.latest.pk}/dispute/"))
    pages.append(ann.do("confirm", junior.latest))

    assert f"Ben (1500) {pseudonym} (1500)" in build.text(form)
    for page in pages:
        assert pseudonym in page.text
        assert "aaron" not in page.text.lower()
    assert "Quixote" in queue(as_organizer)
    assert f"Other players see you as “{pseudonym}”" in junior.page()
