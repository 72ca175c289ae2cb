from pathlib import Path

import pytest

from pools.systems import PRESETS
from pools.systems.settings import SettingError
from pools.systems.words import n_games, say

from .helpers import text_of


def page(preset, **settings):
    return text_of(PRESETS[preset].from_settings(settings).explain())


@pytest.mark.parametrize(
    "line",
    [
        "New players start at 1200.",
        "200 | 0.76 | 0.24",
        "800 | 0.99 | 0.01",
        "In their first 25 games | 40",
        "Established, rated 1600 to 1999 | 24",
        "32 × (1 − 0.24) = +24.3",
        "1500 + 24 = 1524",
        "1700 − 18 = 1682",
    ],
)
def test_the_club_page(line):
    assert line in page("club")


def test_the_example_follows_the_pools_rules():
    assert "1500 + 8 = 1508" in page("club", k_bands="0:10")


@pytest.mark.parametrize(
    ("preset", "claim", "settings"),
    [
        ("club", "provisional", {"provisional_games": 0}),
        ("club", "Only when you both have the same K", {"k_bands": "0:40"}),
        ("club", "falls under", {"floor": None}),
        ("club", "no decay", {"decay_points": 5}),
        ("club", "no floor tied to your peak", {"peak_floor": 200}),
        ("fixed-k", "has no floor", {"peak_floor": 200}),
        ("casual", "fixed step", {"provisional_games": 0}),
        ("casual", "not rated", {"max_gap": None}),
        ("fide", "calendar month", {"period": "event"}),
        ("fide", "Newcomers are unrated", {"start": 1500}),
        ("fide", "depend on age", {"junior_age": None}),
        ("uschess", "birth year", {"points_per_year": None}),
        ("lichess", "Going first", {"advantage": 0}),
    ],
)
def test_a_claim_goes_when_it_stops_being_true(preset, claim, settings):
    assert claim in page(preset)
    assert claim not in page(preset, **settings)


@pytest.mark.parametrize(
    ("preset", "settings", "key"),
    [
        ("club", {"floor": 1300}, "floor"),
        ("fide", {"start": 1200}, "start"),
        ("glicko", {"min_deviation": 351}, "min_deviation"),
        ("lichess", {"start_volatility": 0.2}, "start_volatility"),
    ],
)
def test_contradictory_settings_are_refused(preset, settings, key):
    with pytest.raises(SettingError) as refusal:
        PRESETS[preset].from_settings(settings)
    assert refusal.value.key == key


def test_plurals():
    assert [str(n_games(count)) for count in (0, 1, 2)] == ["0 games", "1 game", "2 games"]
    sentence = say("After {games}", games=n_games(5))
    assert sentence.render(str, lambda one, many, count: "{count} partii") == "After 5 partii"


@pytest.mark.parametrize("key", PRESETS)
def test_the_manual_lists_every_setting(key):
    manual = (Path(__file__).parents[3] / "docs" / "rating-systems.md").read_text("utf-8")
    section = manual.split(f"\n## `{key}`")[1].split("\n## ")[0]
    layers = manual.split("\n## Optional layers")[1].split("\n## ")[0]
    assert [name for name in PRESETS[key].declared() if f"`{name}`" not in section + layers] == []
