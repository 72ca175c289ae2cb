"""What the Glicko-2 presets share: a volatility, which says how erratic a player's results are."""

import math
from dataclasses import dataclass

from .base import State
from .bookkeeping import deviation_of
from .glicko_base import Evidence, GlickoBase
from .settings import Number, setting
from .steps import figure, fixed
from .words import Step
from .words import say as _

FORM = _("How changeable a player's form is")
START_VOLATILITY = Number(
    label=_("A new player's volatility"),
    help=_("Higher lets ratings move more freely. Few clubs need to change it."),
    group=FORM,
    low=0.001,
    high=1,
    whole=False,
)
TAU = Number(
    label=_("How fast volatility can change (τ)"),
    help=_("Lower suits games in which upsets are common."),
    group=FORM,
    low=0.1,
    high=1.5,
    whole=False,
)
TOLERANCE = 1e-6
MOST_ITERATIONS = 200


@dataclass(frozen=True)
class Glicko2Base(GlickoBase):
    reads = frozenset({"deviation", "volatility"})
    scale = 173.7178

    start_volatility: float = setting(0.06, START_VOLATILITY)
    tau: float = setting(0.5, TAU)

    # Without a limit, wild results feed the volatility and the volatility the next results.
    max_volatility = 1.0

    def volatility_for(self, state: State) -> float:
        return min(state.volatility or self.start_volatility, self.max_volatility)

    def new_volatility(self, own: State, evidence: Evidence, steps: list[Step] | None) -> float:
        old = self.volatility_for(own)
        solved = solve_volatility(old, deviation_of(own) / self.scale, evidence, self.tau)
        new = min(solved, self.max_volatility)
        if steps is not None:
            why = _(
                "From {old}, by repeated approximation: the one step that needs a computer.",
                old=figure(old, 6),
            )
            if new < solved:
                why = _("Held at its limit.")
            steps.append(Step(_("New volatility"), fixed(new, 6), why=why))
        return new


def solve_volatility(sigma: float, phi: float, evidence: Evidence, tau: float) -> float:
    """Step 5 of Glickman's example, the Illinois method, in his notation."""
    v = 1 / evidence.information
    variance = phi**2 + v
    excess = (v * evidence.surprise) ** 2 - variance
    a = math.log(sigma**2)

    def f(x: float) -> float:
        ex = math.exp(x)
        return ex * (excess - ex) / (2 * (variance + ex) ** 2) - (x - a) / tau**2

    # He tries a − kτ for k = 1, 2, … until f ≥ 0. While τ ≤ 2, the first try always succeeds.
    x_a, x_b = a, math.log(excess) if excess > 0 else a - tau
    f_a, f_b = f(x_a), f(x_b)
    for _iteration in range(MOST_ITERATIONS):
        if abs(x_b - x_a) <= TOLERANCE:
            break
        x_c = x_a + (x_a - x_b) * f_a / (f_b - f_a)
        f_c = f(x_c)
        if f_c * f_b <= 0:
            x_a, f_a = x_b, f_b
        else:
            f_a /= 2
        x_b, f_b = x_c, f_c
    return math.exp(x_a / 2)
