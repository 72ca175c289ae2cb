import pytest
from django.utils import timezone

from games.results import Result
from players.models import Player
from pools.systems import PRESETS
from tests import build

PAGE = "/pools/ladder/how-ratings-work/calculator/"


def ask(client, first, second="1500"):
    return client.get(PAGE, {"first": first, "second": second})


def test_two_ratings(pool, as_visitor):
    page = build.text(ask(as_visitor, "1500", "1700"))
    assert "White 1500 24% of the points expected Black 1700 76%" in page
    assert "If White wins White 1500 → 1524 +24 Black 1700 → 1682 −18" in page
    assert "If they draw White 1500 → 1508 +8 Black 1700 → 1694 −6" in page
    assert "If Black wins White 1500 → 1492 −8 Black 1700 → 1706 +6" in page
    assert "32 × (1 − 0.24)" in page
    assert "Plain Elo 24% +15 +5 −5" in page


def test_the_curve_passes_through_elos_landmarks(pool, as_visitor):
    curve, marker = ask(as_visitor, "1500", "1700").context["chart"].lines
    heights = {point.x: round(point.y, 3) for point in curve.points}
    assert (heights[-400], heights[0], heights[400]) == (0.091, 0.5, 0.909)
    assert marker.points[1].x == -200


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize(
    ("outcome", "result"), list(enumerate([Result.WHITE, Result.DRAW, Result.BLACK]))
)
def test_it_foretells_what_the_ledger_then_does(as_visitor, preset, outcome, result):
    pool = build.pool(preset=preset)
    build.member(pool, "Ann", rating=1610, games=12, deviation=90, floor=1600)
    build.member(pool, "Bob", rating=1780, games=80, deviation=60)
    build.game(pool, "Ann", Result.DRAW, "Bob")
    _heading, effects = ask(as_visitor, "ann", "Bob").context["outcomes"][outcome]
    assert all(effect.steps for effect in effects)
    build.game(pool, "Ann", result, "Bob", day=timezone.localdate())
    assert {effect.name: effect.after for effect in effects} == build.ratings(pool)


@pytest.mark.parametrize("preset", PRESETS)
def test_newcomers_and_the_ends_of_the_scale(as_visitor, preset):
    pool = build.pool(preset=preset, draws=False)
    build.member(pool, "Ann")
    build.member(pool, "Bob")
    for pair in [("Ann", "Bob"), ("Ann", "5000"), ("0", "5000"), ("5000", "0"), ("0", "0")]:
        page = build.text(ask(as_visitor, *pair))
        assert page.count(" wins ") >= 2
        assert "If they draw" not in page
        assert "None" not in page


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("", "Type a name or a rating"),
        ("5001", "from 0 to 5000"),
        ("-1", "from 0 to 5000"),
        ("9" * 200, "from 0 to 5000"),
        ("nan", "Nobody in this pool"),
        ("Elsewhere", "Nobody in this pool"),
        ("Ann #999999999999999999", "Nobody in this pool"),
        ("ann", "Ann Lee or Ann Réti?"),
        ("Lee, Ann", "cannot play themselves"),
    ],
)
def test_what_cannot_be_read_is_explained(pool, as_visitor, typed, message):
    build.member(pool, "Ann Lee")
    build.member(pool, "Ann Réti")
    build.member(build.pool("other"), "Elsewhere")
    page = build.text(ask(as_visitor, typed, "Ann Lee"))
    assert message in page
    assert "If they draw" not in page


def test_every_suggestion_leads_to_its_own_player(pool, as_visitor):
    for rating, name in enumerate(["Sam", "Sam", "Sam Hill", "1984", "Tal, Misha"], 1000):
        build.member(pool, Player.objects.create(name=name), rating=rating)
    labels = as_visitor.get(PAGE).context["form"].suggestions()
    found = [ask(as_visitor, label).context["pairing"].first.state.rating for label in labels]
    assert sorted(found) == [1000, 1001, 1002, 1003, 1004]


def test_a_private_name_is_neither_offered_nor_found(pool, as_visitor, as_organizer):
    hidden = build.member(pool, build.player("Zelda Quist", private=True), rating=1432)
    response = ask(as_visitor, f"Private player {hidden.pk}")
    assert "1432" in build.text(response)
    assert "Quist" not in response.text
    for guess in ("Zelda", f"Zelda Quist #{hidden.pk}"):
        assert "Nobody in this pool" in build.text(ask(as_visitor, guess))
    assert "Zelda Quist 1432" in build.text(ask(as_organizer, "Zelda"))


@pytest.mark.parametrize(("preset", "opening"), [("fide", 1600), ("uschess", None)])
def test_age_counts_for_organizers_alone(as_visitor, as_admin, preset, opening):
    pool = build.pool(preset=preset)
    ann = build.member(pool, build.player("Ann", consent=True), rating=opening, games=50)
    public, inside = set(), set()
    for age in (None, 9, 50):
        ann.birth_year = age and timezone.localdate().year - age
        ann.save()
        public.add(build.text(ask(as_visitor, "Ann")))
        inside.add(build.text(ask(as_admin, "Ann")))
    assert (len(public), len(inside)) == (1, 2)
    assert "Ages are private" in public.pop()
