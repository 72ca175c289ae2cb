"""What is typed for a name or a result means one thing, or is refused."""

import pytest
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.test import Client
from django.urls import reverse

from games.identity.merging import merge
from games.models import Game
from games.reading.outcomes import parse_result
from games.results import SPELLINGS
from players.models import Player
from tests import build


@pytest.fixture
def send(pool, as_organizer):
    address = reverse("enter", args=[pool.slug])
    return lambda *rows: as_organizer.post(address, build.night(rows), follow=True)


@pytest.mark.parametrize(
    ("typed", "result"),
    [
        ("1", "1-0"),
        ("0:1", "0-1"),
        ("0,5 - 0,5", "1/2"),
        ("+:-", "+/-"),
        ("-:+", "-/+"),
        ("-:-", "-/-"),
    ],
)
def test_results(pool, send, typed, result):
    send(("Ann", typed, "Bob"))
    assert pool.games.get().result == result


@pytest.mark.parametrize("typed", ["21-17", "6-4 6-3", "1½-0", "0-0", "1/", "-"])
def test_anything_else_is_refused_and_kept(pool, send, typed):
    page = send(("Ann", typed, "Bob"))
    assert f"“{typed}” is not a result" in build.text(page)
    assert f'<option value="{typed}" selected>' in page.text
    assert not pool.games.exists()


def test_no_spelling_means_something_else_in_a_file():
    read = {(parse_result(way), result) for result, ways in SPELLINGS.items() for way in ways}
    assert all(in_a_file in (None, result) for in_a_file, result in read)


def test_a_preview_says_what_changes(pool, as_organizer):
    game = build.game(pool, "Ann", "0-1", "Bob")
    form = {"white": "Ann", "black": "Bob", "result": "1-0u", "date": build.DAY}
    page = build.text(as_organizer.post(reverse("correct_game", args=[pool.slug, game.pk]), form))
    assert "Now: Ann 0–1 Bob · Black won · 4 Mar 2025 After: Ann 1–0 Bob · White won" in page
    assert "4 Mar 2025 · unrated" in page


@pytest.mark.parametrize("name", ["Ann & Bob", "Ann and Bob", "Ann/Bob", "Ann + Bob"])
def test_two_people_are_not_one_player_unless_said_to_be(pool, send, name):
    assert "looks like two people" in build.text(send((name, "1-0", "Cy")))
    send((f"+{name}", "1-0", "Cy"))
    assert pool.games.get().white.name == name


@pytest.mark.parametrize("name", ["A\u200bnn", "\u202eAnn", "An\x07n", "Ann\u200d", "Ann\u3164"])
def test_invisible_characters_make_no_second_player(pool, send, name):
    ann = build.member(pool, "Ann")
    send((name, "1-0", "Bob"))
    assert pool.games.get().white == ann


def test_a_persian_name_keeps_its_non_joiner(db):
    assert build.player("علی\u200cرضا").name == "علی\u200cرضا"


@pytest.mark.parametrize(
    ("name", "error"), [("\u0958" * 100, "at most 100"), ("\u200b", "Type a name")]
)
def test_a_name_is_checked_as_it_would_be_stored(pool, as_admin, name, error):
    for address in (reverse("new_player", args=[pool.slug]), reverse("admin:players_player_add")):
        assert error in as_admin.post(address, {"name": name}).text
    assert not Player.objects.exists()


def test_an_archived_player_is_offered_as_who_they_are(pool, as_organizer):
    build.member(pool, "Ann", archived=True)
    offered = as_organizer.get(reverse("player_suggestions", args=[pool.slug])).json()["players"]
    assert offered == [{"label": "Ann", "own": False, "hint": "archived"}]


def test_namesakes_look_different_unless_one_is_hidden(pool, as_organizer):
    father, son = (Player.objects.create(name="Sam Lee", note=note) for note in ("father", "son"))
    build.game(pool, father, "1-0", son)
    address = reverse("games", args=[pool.slug])
    assert f"Sam Lee (father) #{father.pk}" in as_organizer.get(address).text
    page = build.text(Client().get(address))
    assert (f"Sam Lee #{son.pk}" in page, "father" in page) == (True, False)

    son.private = True
    son.save()
    assert "Sam Lee #" not in build.text(Client().get(address))


def test_saving_some_fields_still_counts_as_a_new_version(pool):
    game = build.game(pool, "Ann", "1-0", "Bob")
    older = Game.objects.get()
    game.result = "0-1"
    game.save(update_fields=["result"])
    with pytest.raises(ValidationError, match="Someone else changed"):
        older.save()


def test_saving_does_not_bring_a_merged_player_back(pool):
    kept, merged = build.member(pool, "Ann"), build.member(pool, "Anne")
    merge(kept, merged)
    with pytest.raises(ValidationError, match="merged or removed"):
        merged.save()


def test_the_database_refuses_an_unknown_result(pool):
    with pytest.raises(IntegrityError), transaction.atomic():
        build.game(pool, "Ann", "2-0", "Bob")


def test_an_event_is_found_in_either_case(pool, as_organizer):
    for name, white in ("Été Open", "Ann"), ("été open", "Cy"):
        night = build.night([(white, "1-0", "Bob")], event=name)
        as_organizer.post(reverse("enter", args=[pool.slug]), night)
    assert pool.events.get().games.count() == 2
