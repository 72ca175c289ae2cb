from datetime import timedelta

import pytest
from django.utils import timezone

from games import ledger, news
from members.models import Report
from members.templatetags.reports import reports_to_settle
from tests import build
from tests.members.club import days_ago, queue, results, settle

ANN_WON, BEN_WON = ("Ann", "1-0", "Ben"), ("Ann", "0-1", "Ben")


@pytest.fixture
def conflict(ann, ben):
    ann.report(ben)
    ben.report(ann, "won", "black")


def test_conflicting_reports_wait_as_one_case(conflict, pool, ann, as_organizer):
    assert results(pool) == []
    assert reports_to_settle(pool) == 1
    assert "For you to settle The players disagree Ann 1–0 Ben" in queue(as_organizer)
    assert "an organizer will settle it" in ann.page()


@pytest.mark.parametrize(
    ("decision", "games"), [("accept", [BEN_WON]), ("both", [BEN_WON, ANN_WON]), ("reject", [])]
)
def test_an_organizer_settles_a_conflict(conflict, pool, ann, ben, as_organizer, decision, games):
    report = ben.latest
    settle(as_organizer, report, decision)
    assert "settled or withdrawn already" in build.text(settle(as_organizer, report, decision))

    assert results(pool) == games
    assert not pool.reports.open()
    assert ("did not accept" in ann.page()) == (decision != "both")


def test_a_player_can_give_way(conflict, pool, ann, ben):
    ann.do("confirm", ben.latest)
    assert results(pool) == [BEN_WON]
    assert not pool.reports.open()


def test_withdrawing_leaves_the_other_report_to_be_answered(conflict, pool, ann):
    ann.do("withdraw", ann.latest)
    assert "Is this right? Ben says that you lost" in ann.page()
    assert reports_to_settle(pool) == 0


def test_entering_one_version_by_hand_settles_the_conflict(conflict, pool, ann, ben):
    build.game(pool, "Ann", "0-1", "Ben", days_ago(0))
    assert (ann.latest.status, ben.latest.status) == ("rejected", "confirmed")


def test_a_dispute_carries_a_version_and_a_note_for_organizers_only(pool, ann, ben, as_organizer):
    ann.report(ben)
    form = {"outcome": "drew", "side": "black", "date": days_ago(0), "objection": "Stalemate!"}

    ben.do("dispute", ann.latest, **form)
    ben.do("dispute", ann.latest, **form)

    assert pool.reports.count() == 2
    assert "says Ben Ben: “Stalemate!”" in queue(as_organizer)
    assert "They played two games" in queue(as_organizer)
    assert "Ben says that you drew" in ann.page()
    assert "Stalemate" not in ann.page()


def test_a_dispute_that_says_the_same_is_a_confirmation(pool, ann, ben):
    ann.report(ben)
    ben.do("dispute", ann.latest, outcome="lost", side="black", date=days_ago(0))
    assert results(pool) == [ANN_WON]


def test_a_game_can_be_denied(pool, ann, ben, as_organizer):
    ann.report(ben)
    ben.do("dispute", ann.latest, deny="")
    assert "Ben says that they did not play" in queue(as_organizer)
    assert "Is this right?" not in ben.page()


def test_an_organizer_does_not_overrule_a_dispute_unseen(pool, ann, ben, as_organizer):
    ann.report(ben)
    seen = ann.latest.state
    ben.do("dispute", ann.latest, deny="")

    assert "Look again" in build.text(settle(as_organizer, ann.latest, "accept", seen))
    assert results(pool) == []


def test_the_count_is_of_reports_that_no_opponent_is_likely_to_answer(pool, ann, ben):
    ann.report(ben)
    assert reports_to_settle(pool) == 0
    ann.report(build.member(pool, "Offline"))
    assert reports_to_settle(pool) == 1
    pool.reports.update(sent_at=timezone.now() - timedelta(days=8))
    assert reports_to_settle(pool) == 2


def test_another_pools_organizer_cannot_settle(pool, ann, ben):
    ann.report(ben)
    other = build.signed_in(build.account("otto", organizes=[build.pool("other")]))
    form = {"decision": "accept", "seen": ann.latest.state}

    for slug, status in (("ladder", 403), ("other", 404)):
        assert (
            other.post(f"/pools/{slug}/reports/{ann.latest.pk}/settle/", form).status_code == status
        )


def test_merging_two_players_drops_the_reports_between_them(conflict, ann, ben, cy):
    ann.report(cy)
    news.merging.send(type(ann.player), kept=ann.player, merged=ben.player)
    assert Report.objects.get().opponent == cy.player


def test_a_pool_can_be_deleted_with_its_reports(conflict, pool, ann, cy):
    ann.report(cy)
    cy.do("confirm", ann.latest)
    with ledger.batch(pool):
        pool.games.all().delete()
        pool.delete()
    assert not Report.objects.exists()
