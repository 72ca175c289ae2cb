import re
from html import unescape

import pytest
from django.utils import timezone

from games.results import Result
from players.models import Player
from pools.systems import PRESETS
from tests import build
from tests.sweeps.pages import Page

PAGE = "/pools/ladder/how-ratings-work/calculator/"


def ask(client, first, second="1500"):
    return client.get(PAGE, {"first": first, "second": second}, follow=True)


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


@pytest.mark.parametrize("preset", build.some_quick(PRESETS, *build.ONE_OF_EACH_PERIOD))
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


@pytest.mark.parametrize("preset", build.some_quick(PRESETS, *build.ONE_OF_EACH_PERIOD))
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
    values = [value for value, _label in as_visitor.get(PAGE).context["form"].suggestions()]
    filled_in = [
        ask(as_visitor, f"#{player.pk}").context["form"]["first"].value()
        for player in Player.objects.all()
    ]
    for texts in (values, filled_in):
        found = [ask(as_visitor, text).context["pairing"].first.rating for text in texts]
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
        outcomes = ask(as_admin, "Ann").context["outcomes"]
        inside.add(tuple(effect.after for _heading, effects in outcomes for effect in effects))
    assert (len(public), len(inside)) == (1, 2)
    assert "Ages are private" in public.pop()


def test_a_return_game_is_rated_with_the_first(as_visitor):
    build.game(build.pool(preset="glicko"), "Ann", "1-0", "Bob", timezone.localdate())
    page = build.text(ask(as_visitor, "Bob", "Ann"))
    assert "rated together with games already played" in page
    assert "Bob 1500 50% of the points expected Ann 1500 50%" in page
    # One win each between equals leaves both where they began.
    assert "If Bob wins Bob 1338 → 1500 +162 Ann 1662 → 1500 −162" in page
    assert "Expected score against Ann" in page


def test_a_junior_who_has_played_this_month_is_promised_their_own_k(as_visitor):
    pool = build.pool(preset="fide")
    junior = build.player("Ann", birth_year=timezone.localdate().year - 9, consent=True)
    for player in (junior, "Bob"):
        build.member(pool, player, rating=1600, games=50)
    build.game(pool, junior, "1-0", "Bob", timezone.localdate())
    page = build.text(ask(as_visitor, "Ann", "Bob"))
    assert "If Ann wins Ann 1620 → 1640 +20 Bob 1590 → 1580 −10" in page
    assert "junior" not in page
    assert "left out" not in page


def test_fide_expects_of_each_player_what_their_own_steps_use(as_visitor):
    build.pool(preset="fide")
    page = build.text(ask(as_visitor, "2700", "2200"))
    assert "White 2700 96% of the points expected Black 2200 8%" in page
    assert "need not add up to 100%" in page


@pytest.mark.parametrize("preset", build.some_quick(PRESETS, *build.ONE_OF_EACH_PERIOD))
def test_the_expected_scores_are_those_in_the_steps(as_visitor, preset):
    pool = build.pool(preset=preset)
    build.member(pool, "Ann", rating=1500, games=40, deviation=300)
    build.member(pool, "Bob", rating=1850, games=40, deviation=50)
    response = ask(as_visitor, "Ann", "Bob")
    shown = re.findall(r"(\d+)% of the points", build.text(response))
    for percent, effect in zip(shown, response.context["outcomes"][0][1], strict=True):
        steps = " ".join(f"{step.label} {step.value} {step.why}" for step, _name in effect.steps)
        used = re.search(r"(?:Expected score|expects) (0\.\d+)", steps)[1]
        assert float(used) * 100 == pytest.approx(int(percent), abs=0.5)


def test_no_address_holds_a_private_name(pool, as_organizer):
    zelda = build.member(pool, build.player("Zelda Quist", private=True), rating=1432)
    [link] = re.findall(
        f'href="({PAGE}[^"]+)"', as_organizer.get(zelda.get_absolute_url(), follow=True).text
    )
    assert link == f"{PAGE}?first=%23{zelda.pk}"
    response = as_organizer.get(unescape(link))
    assert "Zelda Quist 1432" in build.text(response)

    pseudonym = f"Private player {zelda.pk}"
    assert Page(PAGE, response.text).forms[-1].fields["first"] == ("text", pseudonym)
    assert f'<option value="{pseudonym}" label="Zelda Quist">' in response.text
    assert "Zelda Quist 1432" in build.text(as_organizer.get(PAGE, {"first": pseudonym}))

    for typed in ("Zelda Quist", "quist", f"Zelda Quist #{zelda.pk}"):
        sent = as_organizer.get(PAGE, {"first": "nobody", "second": typed})
        assert sent["Location"] == f"{PAGE}?first=nobody&second=%23{zelda.pk}"


def test_nor_does_it_when_two_share_the_name(pool, as_organizer):
    twins = [build.member(pool, Player.objects.create(name="Zed", private=True)) for _ in "ab"]
    response = ask(as_organizer, "Zed")
    assert "Zed" not in response.redirect_chain[-1][0]
    assert f"Which one: Zed #{twins[0].pk} or Zed #{twins[1].pk}?" in build.text(response)
