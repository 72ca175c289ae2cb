"""What a visitor sees of a receipt must not change with anybody's age."""

from pools.systems.base import State
from pools.systems.fide import Fide
from pools.systems.uschess import USChess

from .helpers import DAY, rate

BIRTH_YEARS = [DAY.year - 9, DAY.year - 12, DAY.year - 50]
# A chain: the newcomer plays 1, who plays 2, who plays 3.
CHAIN = [(0, 1, 1), (1, 2, 0.5), (2, 3, 0.5)]


def working_for(system, first_player):
    working = {}
    states = {0: first_player} | {player: State(1400, games=50) for player in (1, 2, 3)}
    rate(system, states, CHAIN, working=working)
    return working


def public(steps):
    return tuple(
        (str(step.label), step.formula, step.value, None if step.private_why else str(step.why))
        for step in steps
        if not step.private
    )


def test_fide_gives_no_reason_for_anyones_k():
    players = [State(1800, games, birth_year=year) for year in BIRTH_YEARS for games in (5, 99)]
    k_steps = [
        step for own in players for step in working_for(Fide(), own)[0] if str(step.label) == "K"
    ]
    assert any("junior" in str(step.why) for step in k_steps)
    assert {why for *_rest, why in public(k_steps)} == {None}


def test_fide_withholds_no_reason_where_no_age_is_known():
    steps = working_for(Fide(), State(1800, 99))[0]
    assert ("K", "", "20", "The usual K.") in public(steps)


def test_us_chess_shows_visitors_the_same_steps_at_any_age():
    receipts = [working_for(USChess(), State(birth_year=year)) for year in BIRTH_YEARS]
    for player in (0, 1, 2):
        assert receipts[0][player] != receipts[2][player]
        # The last step is the shown rating, which is public anyway.
        assert len({public(working[player][:-1]) for working in receipts}) == 1


def test_us_chess_hides_nothing_that_an_age_cannot_reach():
    child = State(birth_year=DAY.year - 9)
    assert not any(step.private for step in working_for(USChess(), child)[3])
    for system, player in [
        (USChess(points_per_year=None), child),
        (USChess(), State()),
        (USChess(), child._replace(rating=900)),
    ]:
        working = working_for(system, player)
        assert not any(step.private for steps in working.values() for step in steps)
