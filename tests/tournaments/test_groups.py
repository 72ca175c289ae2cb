import pytest

from tests import build
from tests.tournaments import events
from tests.tournaments.events import address, order


@pytest.fixture
def divisions(pool, as_organizer):
    league = events.season(pool, "league", 9, "win=3", "draw=1", name="League 2024/25")
    as_organizer.post(address("groups", league), {"names": "A, B, C"})
    league.refresh_from_db()
    return league.groups()


def test_the_first_split_goes_by_rating_and_anyone_can_be_moved(divisions, as_organizer):
    assert list(map(order, divisions)) == ["Ann Bob Cyd", "Dee Eli Fay", "Gus Hal Ivy"]
    page = address("groups", divisions[0])
    typed = {field.name: field.value() for field in as_organizer.get(page).context["form"]}
    as_organizer.post(page, typed | {f"entry-{events.entry(divisions[2], 'Ivy').pk}": 0})
    assert list(map(order, divisions)) == ["Ann Bob Cyd Ivy", "Dee Eli Fay", "Gus Hal"]


def test_settings_are_shared_and_each_has_its_own_event(divisions, pool, as_organizer):
    typed = {"name": "Liga", "kind": "league", "starts_on": build.DAY, "win": 2}
    as_organizer.post(address("tournament_settings", divisions[1]), typed)
    assert {each.settings["win"] for each in pool.tournaments.all()} == {2}
    assert [event.name for event in pool.events.order_by("pk")] == ["Liga, A", "Liga, B", "Liga, C"]


def test_next_season_promotes_and_relegates(divisions, pool, as_organizer):
    events.play(divisions[0], "Cyd 1-0 Ann", "Bob 1/2 Cyd")
    events.play(divisions[1], "Fay 1-0 Dee", "Eli 1/2 Fay")
    page = address("next_season", divisions[0])
    name = as_organizer.get(page).context["form"]["name"].value()
    assert name == "League 2025/26"

    assert "too few players" in build.text(
        as_organizer.post(page, {"name": name, "starts_on": build.DAY, "moving": 2})
    )
    as_organizer.post(page, {"name": name, "starts_on": build.DAY, "moving": 1})

    running = pool.tournaments.running().order_by("pk")
    assert list(map(order, running)) == ["Cyd Bob Fay", "Ann Eli Gus", "Dee Hal Ivy"]
    assert [(each.group, each.settings["win"]) for each in running[0].groups()] == [
        ("A", 3),
        ("B", 3),
        ("C", 3),
    ]
