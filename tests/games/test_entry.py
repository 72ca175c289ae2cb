from datetime import UTC, date, datetime
from unittest.mock import patch

import pytest
from django.urls import reverse

from players.models import Player
from pools.models import Club
from tests import build


@pytest.fixture
def send(pool, as_organizer):
    return lambda data: as_organizer.post(reverse("enter", args=[pool.slug]), data, follow=True)


def test_a_night_adds_its_newcomers_and_shows_each_change(pool, send):
    rows = [("Ann", "1-0", "Bob"), ("", "", ""), ("ann ", "1-0", "Cy"), ("Bob", "-/+", "Cy")]
    page = build.text(send(build.night(rows)))
    assert "3 games saved" in page
    assert "Ann 1200 → 1220 +20 1–0 Bob 1200 → 1180 −20" in page
    assert "Ann 1220 → 1239 +19 1–0 Cy 1200 → 1181 −19" in page
    assert Player.objects.count() == 3


def test_played_but_unrated(pool, send):
    send(build.night([("Ann", "1-0u", "Bob")]))
    assert pool.games.values_list("result", "rated").get() == ("1-0", False)


@pytest.mark.parametrize(
    ("row", "message"),
    [
        (("Cy", "1-0", "cy"), "cannot play themselves"),
        (("Cy", "", "Di"), "Choose a result"),
        (("Cy", "1-0", ""), "Type a name"),
        (("Cy", "1-0", "x" * 101), "at most 100 characters"),
    ],
)
def test_a_bad_row_saves_nothing_and_keeps_everything_typed(pool, send, row, message):
    response = send(build.night([("Ann", "1/2", "Bob"), row]))
    assert message in build.text(response)
    assert all(f'value="{name}"' in response.text for name in ("Ann", "Bob", "Cy"))
    assert '<option value="1/2" selected>' in response.text
    assert not pool.games.exists()
    assert not Player.objects.exists()


def test_the_same_form_twice_saves_once_and_a_rematch_saves_twice(pool, send):
    data = build.night([("Ann", "1-0", "Bob")])
    assert send(data).redirect_chain == send(data).redirect_chain
    assert pool.games.count() == 1
    rematches = build.night([("Ann", "1-0", "Bob"), ("Ann", "1-0", "Bob")])
    send(rematches | {f"repeat-{pool.games.get().pk}": "add"})
    assert pool.games.count() == 3


def test_a_saved_form_sent_again_with_other_rows_is_neither_dropped_nor_doubled(pool, send):
    data = build.night([("Ann", "1-0", "Bob")])
    send(data)
    response = send(
        build.night([("Ann", "1-0", "Bob"), ("Cy", "0-1", "Di")], ticket=data["ticket"])
    )
    assert "saved once already" in build.text(response)
    assert 'value="Di"' in response.text
    assert pool.games.count() == 1
    again = dict(response.context["held"])
    assert "Is this game in the pool already?" in build.text(send(again))
    send(again | {f"repeat-{pool.games.get().pk}": "keep"})
    assert pool.games.count() == 2


@pytest.mark.parametrize(("zone", "saved"), [("Pacific/Auckland", 1), ("America/Los_Angeles", 0)])
def test_the_future_begins_by_the_clubs_clock(pool, send, zone, saved):
    Club.objects.create(time_zone=zone)
    with patch("django.utils.timezone.now", return_value=datetime(2025, 3, 4, 18, tzinfo=UTC)):
        send(build.night([("Ann", "1-0", "Bob")], date(2025, 3, 5)))
    assert pool.games.count() == saved


def test_a_pool_without_draws_refuses_one(pool, send):
    pool.draws = False
    pool.save()
    assert "“1/2” is not a result here" in build.text(send(build.night([("Ann", "1/2", "Bob")])))


def test_a_near_miss_is_asked_about_and_a_plus_settles_it(pool, send):
    build.member(pool, "John Smith")
    page = build.text(send(build.night([("Jon Smith", "1-0", "Bob")])))
    assert "Did you mean John Smith?" in page
    send(build.night([("+Jon Smith", "1-0", "Smith, John")]))
    assert build.ratings(pool) == {"Jon Smith": 1220, "John Smith": 1180}


@pytest.mark.parametrize("short", ["Fat", "Fati Khan", "F. Khan"])
def test_a_short_form_of_a_name_is_asked_about(pool, send, short):
    build.member(pool, "Fatima Khan")
    assert "Did you mean Fatima Khan?" in build.text(send(build.night([(short, "1-0", "Bob")])))


def test_one_new_name_with_and_without_a_plus_is_asked_about(pool, send):
    page = build.text(send(build.night([("Sam Lee", "1-0", "Ann"), ("+Sam Lee", "1-0", "Bob")])))
    assert "both with and without a +" in page


def test_a_demo_player_is_not_taken_for_a_real_one(pool, send):
    made_up = build.member(build.pool("demo", is_demo=True), "Ann")
    send(build.night([("Ann", "1-0", "Bob")]))
    assert pool.games.get().white != made_up


def test_namesakes_are_told_apart(pool, send, as_organizer):
    father, son = (
        build.member(pool, Player.objects.create(name="Sam Lee", note=note))
        for note in ("father", "son")
    )
    assert f"Sam Lee (son) #{son.pk}" in build.text(send(build.night([("Sam", "1-0", "Bob")])))
    assert "Which one" in build.text(send(build.night([("Sam Lee", "1-0", "Bob")])))
    offered = as_organizer.get(reverse("player_suggestions", args=[pool.slug])).json()["players"]
    first, second = (player["label"] for player in offered)
    assert (first, second) == (f"Sam Lee (father) #{father.pk}", f"Sam Lee (son) #{son.pk}")
    send(build.night([(second, "1-0", first)]))
    assert pool.games.values_list("white", "black").get() == (son.pk, father.pk)


def test_a_public_player_of_another_pool_is_the_same_person_here(pool, send):
    ann = build.member(build.pool("blitz"), "Ann")
    send(build.night([("Ann", "1-0", "Bob")]))
    assert pool.games.get().white == ann


def test_a_private_player_of_another_pool_cannot_be_reached(pool, send, as_organizer):
    hidden = build.member(build.pool("juniors"), build.player("Zephyrine", private=True))
    assert "Zephyrine" not in as_organizer.get(reverse("player_suggestions", args=[pool.slug])).text
    send(build.night([("Zephyrine", "1-0", f"+Bob #{hidden.pk}")]))
    assert pool.games.count() == 1
    assert not pool.memberships.filter(player=hidden).exists()


def test_more_rows_without_javascript(pool, send):
    response = send(build.night([("Ann", "", "")], more=""))
    assert 'name="form-10-white"' in response.text
    assert 'value="Ann"' in response.text
    assert "Choose a result" not in response.text


def test_an_archived_pool_takes_no_games(pool, send):
    pool.archived = True
    pool.save()
    assert send(build.night([("Ann", "1-0", "Bob")])).status_code == 403
    assert not pool.games.exists()
