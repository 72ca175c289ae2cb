"""A beats B, a week later A beats C, a week later C draws with D. Then the first game changes."""

from datetime import timedelta
from itertools import permutations

import pytest
from django.urls import reverse

from games import ledger, news
from games.models import Game
from tests import build

WEEKS = [build.DAY + timedelta(weeks=n) for n in range(3)]
GAMES = [("A", "1-0", "B", WEEKS[0]), ("A", "1-0", "C", WEEKS[1]), ("C", "1/2", "D", WEEKS[2])]

AS_ENTERED = {"A": 1239, "B": 1180, "C": 1182, "D": 1199}
B_WON = {"A": 1201, "B": 1220, "C": 1180, "D": 1199}
WITHOUT_IT = {"A": 1220, "C": 1181, "D": 1199}


@pytest.fixture
def first(pool):
    return [build.game(pool, *game) for game in GAMES][0]  # noqa: RUF015 - all are entered


def correction(game, **changes):
    fields = {"white": "A", "black": "B", "result": "1-0", "date": game.played_on}
    return fields | changes


def admin_fields(game, **changes):
    return {
        "pool": game.pool_id,
        "white": game.white_id,
        "black": game.black_id,
        "result": game.result,
        "rated": "on",
        "played_on": game.played_on,
        "position": game.position or "",
        **changes,
    }


@pytest.mark.parametrize("order", list(permutations(GAMES)))
def test_the_order_of_entry_does_not_matter(pool, order):
    for game in order:
        build.game(pool, *game)
    assert build.ratings(pool) == AS_ENTERED


def test_entered_backwards_through_the_form(pool, as_organizer):
    address = reverse("enter", args=[pool.slug])
    assert as_organizer.post(address, build.night([GAMES[2][:3]], WEEKS[2])).status_code == 302
    for *game, day in reversed(GAMES[:2]):
        build.confirm(as_organizer, address, build.night([game], day))
    assert build.ratings(pool) == AS_ENTERED


def test_entered_backwards_through_the_admin(pool, as_admin):
    for white, result, black, day in reversed(GAMES):
        sides = {"white": build.player(white), "black": build.player(black)}
        game = Game(pool=pool, result=result, played_on=day, **sides)
        as_admin.post(reverse("admin:games_game_add"), admin_fields(game))
    assert build.ratings(pool) == AS_ENTERED


def test_corrected_in_the_shell(pool, first):
    first.result = "0-1"
    first.save()
    assert build.ratings(pool) == B_WON


def test_a_correction_is_previewed_then_saved_and_logged(pool, first, as_organizer):
    address = reverse("correct_game", args=[pool.slug, first.pk])
    data = correction(first, result="0-1", reason="Sheet misread")
    preview = build.text(as_organizer.post(address, data))
    assert "B 1180 +40 1220 A 1239 −38 1201 C 1182 −2 1180 Save" in preview
    assert build.ratings(pool) == AS_ENTERED

    build.confirm(as_organizer, address, data)
    assert build.ratings(pool) == B_WON
    log = build.text(as_organizer.get(reverse("change_log", args=[pool.slug])))
    assert "olive Changed game: A – B, 4 Mar 2025 Result: 1–0 → 0–1 “Sheet misread”" in log


def test_a_form_edited_after_its_preview_is_previewed_again(pool, first, as_organizer):
    address = reverse("correct_game", args=[pool.slug, first.pk])
    seen = as_organizer.post(address, correction(first, result="1/2")).context["preview"]
    again = as_organizer.post(address, correction(first, result="0-1", confirm=seen.digest))
    assert "B 1180 +40 1220" in build.text(again)
    assert build.ratings(pool) == AS_ENTERED


def test_voided_and_restored(pool, first, as_organizer):
    build.confirm(as_organizer, reverse("void_game", args=[pool.slug, first.pk]), {"reason": ""})
    assert build.ratings(pool) == WITHOUT_IT
    assert "This game is void" in build.text(as_organizer.get(first.get_absolute_url()))
    build.confirm(as_organizer, reverse("restore_game", args=[pool.slug, first.pk]), {"reason": ""})
    assert build.ratings(pool) == AS_ENTERED


@pytest.mark.parametrize(
    ("changes", "expected"), [({"result": "0-1"}, B_WON), ({"voided": "on"}, WITHOUT_IT)]
)
def test_edited_in_the_admin(pool, first, as_admin, changes, expected):
    as_admin.post(
        reverse("admin:games_game_change", args=[first.pk]), admin_fields(first, **changes)
    )
    assert build.ratings(pool) == expected


def test_moved_to_another_pool_in_the_admin(pool, first, as_admin):
    other = build.pool("other")
    address = reverse("admin:games_game_change", args=[first.pk])
    as_admin.post(address, admin_fields(first, pool=other.pk))
    assert build.ratings(pool) == WITHOUT_IT
    assert build.ratings(other) == {"A": 1220, "B": 1180}


def test_deleted_in_the_admin(pool, first, as_admin):
    as_admin.post(reverse("admin:games_game_delete", args=[first.pk]), {"post": "yes"})
    assert build.ratings(pool) == WITHOUT_IT


def test_deleted_in_bulk_in_the_admin(pool, first, as_admin):
    later = [game.pk for game in pool.games.exclude(pk=first.pk)]
    data = {"action": "delete_selected", "_selected_action": later, "post": "yes"}
    as_admin.post(reverse("admin:games_game_changelist"), data)
    assert build.ratings(pool) == {"A": 1220, "B": 1180}


def test_all_deleted_in_the_shell(pool, first):
    pool.games.all().delete()
    assert build.ratings(pool) == {}


def test_moved_within_its_day(pool, as_organizer):
    won = build.game(pool, "A", "1-0", "B")
    lost = build.game(pool, "A", "0-1", "B")
    # 1220 against 1180 expects 0.557, so the second game is worth 22.
    assert build.ratings(pool) == {"A": 1198, "B": 1202}
    address = reverse("correct_game", args=[pool.slug, lost.pk])
    build.confirm(as_organizer, address, correction(lost, result="0-1", place=won.pk))
    assert build.ratings(pool) == {"A": 1202, "B": 1198}


def test_the_second_of_two_editors_is_told_and_overwrites_nothing(
    pool, first, as_organizer, as_admin
):
    address = reverse("correct_game", args=[pool.slug, first.pk])
    in_admin = reverse("admin:games_game_change", args=[first.pk])
    slow = correction(first, result="1/2", **build.hidden_fields(as_organizer, address))
    slower = admin_fields(first, result="1/2", **build.hidden_fields(as_admin, in_admin))
    slow["confirm"] = as_organizer.post(address, slow).context["preview"].digest
    build.confirm(as_admin, address, correction(first, result="0-1"))

    page = as_organizer.post(address, slow)
    assert "Meanwhile, this was changed to “0–1 Black won”" in build.text(page)
    assert '<option value="1/2" selected>' in page.text
    assert "changed since you opened it" in as_admin.post(in_admin, slower).text
    assert build.ratings(pool) == B_WON


def test_a_player_with_games_cannot_be_deleted(pool, first, as_admin):
    as_admin.post(reverse("admin:players_player_delete", args=[first.white_id]), {"post": "yes"})
    assert build.ratings(pool) == AS_ENTERED


@pytest.fixture
def heard():
    """The pools that `news.changed` has been sent for."""
    pools = []

    def listen(pool, **kwargs):
        pools.append(pool)

    news.changed.connect(listen)
    yield pools
    news.changed.disconnect(listen)


def test_deleting_many_games_replays_once(pool, heard):
    for opponent in ("Bob", "Cyd", "Dee"):
        build.game(pool, "Ann", "1-0", opponent)
    heard.clear()

    pool.games.all().delete()

    assert heard == [pool]
    assert not pool.rating_changes.exists()


def test_the_hook_follows_a_change_and_never_a_preview(pool, heard):
    game = build.game(pool, "Ann", "1-0", "Bob")
    heard.clear()
    with ledger.preview(pool) as effects:
        Game.objects.get().delete()
    assert (len(effects.moves), heard) == (2, [])

    game.delete()
    assert heard == [pool]
