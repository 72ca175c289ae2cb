import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from clubrating.models import Link
from games import ledger
from pools.systems import PRESETS
from tests import build
from tests.members.club import Member, days_ago


def sign_in(client, username, then=""):
    form = {"username": username, "password": build.PASSWORD}
    return client.post(f"/sign-in/?next={then}", form).url


def test_claiming_a_record_lands_on_it(pool, as_visitor):
    link = Link.issue(Link.Purpose.CLAIM, player=build.member(pool, "Ann Lee", rating=1612))
    form = {"username": "ann", "password1": build.PASSWORD, "password2": build.PASSWORD}

    page = as_visitor.post(link.path, form, follow=True)

    assert page.request["PATH_INFO"] == "/me/"
    assert "Ann Lee Ladder Ranked 1 of 1 · 0 games 1612" in build.text(page)


def test_a_member_signs_in_to_their_own_page_unless_bound_elsewhere(ann, organizer, client):
    assert sign_in(client, "ann") == sign_in(client, "ann", "/") == "/me/"
    assert sign_in(client, "ann", "/pools/ladder/") == "/pools/ladder/"
    assert sign_in(client, "ann", "https://example.org/") == "/me/"
    assert sign_in(client, "olive") == "/"


def test_an_account_without_a_record_is_told_how_to_get_one(as_organizer):
    assert "No record is yours yet" in build.text(as_organizer.get("/me/"))


@pytest.mark.parametrize("preset", build.some_quick(PRESETS, *build.ONE_OF_EACH_PERIOD))
def test_it_shows_the_rating_under_each_system(db, preset):
    pool = build.pool(preset=preset, members_report=True)
    ann, ben = Member(pool, "Ann"), Member(pool, "Ben")
    ann.report(ben)
    ben.do("confirm", ann.latest)

    assert f"Ranked 1 of 2 · 1 game {build.ratings(pool)['Ann']}" in ann.page()
    assert build.ratings(pool)["Ann"] > 1500


def test_a_members_only_pool_is_shown_until_they_leave_it(ann):
    secret = build.pool("secret", public=False)
    build.game(secret, "Ann", "1-0", "Hidden Rival")
    assert "Hidden Rival" in ann.page()

    secret.memberships.filter(player=ann.player).update(archived=True)

    assert "Hidden Rival" not in ann.page()
    assert "Secret" not in ann.page()


@pytest.fixture
def corrected(pool, ann, ben, cy):
    """Ben's first game turns from a win to a loss, so Ann beat a 1484 rather than a 1516."""
    first = build.game(pool, "Ben", "1-0", build.member(pool, "Quixote", rating=1500), days_ago(9))
    build.game(pool, "Ann", "1-0", "Ben", days_ago(2))
    first.result, first.change_reason = "0-1", "Scoresheet misread"
    with ledger.preview(pool):
        pool.games.filter(pk=first.pk).get().save()
    first.save()
    return first


def test_a_correction_to_another_game_is_explained_with_a_link(corrected, ann, ben, cy):
    assert "A correction to another game moved your rating in Ladder: 1517 → 1515" in ann.page()
    assert f'href="{corrected.get_absolute_url()}"' in ann.client.get("/me/").text
    assert "misread" not in ann.page()
    assert "A correction to one of your games" in ben.page()
    assert "correction" not in cy.page()


def test_the_note_keeps_a_private_name(corrected, ann):
    corrected.black.private = True
    corrected.black.save()
    assert f"Ben – Private player {corrected.black_id}" in ann.page()


def test_only_its_member_dismisses_a_note(corrected, ann, ben):
    address = f"/me/notes/{ann.player.correction_notes.get().pk}/dismiss/"
    ben.client.post(address)
    assert "correction" in ann.page()
    ann.client.post(address)
    assert "correction" not in ann.page()


@pytest.mark.slow
def test_queries_do_not_grow_with_games_reports_or_notes(pool, ann, as_organizer):
    def queries(count):
        for number in range(count):
            other = Member(pool, f"Rival{count}{number}")
            game = build.game(pool, "Ann", "1-0", other.player, days_ago(30))
            game.result = "0-1"
            game.save()
            for days in (0, 10, 20):
                other.report(ann, date=days_ago(days))
            ann.do("confirm", other.latest)
            ann.report(other)
        with CaptureQueriesContext(connection) as captured:
            ann.page()
            ann.client.get("/pools/ladder/report/")
            as_organizer.get("/pools/ladder/reports/")
        return len(captured)

    assert queries(1) == queries(3)
