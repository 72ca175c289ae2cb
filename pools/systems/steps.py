"""Print arithmetic with enough decimals that each line adds up on a calculator."""

import math
import re
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress

from .words import Step, Words, Working, n_points
from .words import say as _

MOST_DECIMALS = 12
TOKEN = re.compile(r"[\d.]+|\S")
CONSTANTS = {"π": math.pi, "e": math.e}


def fixed(number: float, decimals: int) -> str:
    # The nudge sends an exact half away from zero, as readers expect.
    digits = f"{abs(number) * (1 + 1e-15):.{decimals}f}"
    return f"−{digits}" if number < 0 and float(digits) else digits


def figure(number: float, decimals: int = 2) -> str:
    """As `fixed`, without trailing zeros."""
    text = fixed(number, decimals)
    return text.rstrip("0").rstrip(".") if decimals else text


def signed(number: float, decimals: int = 0) -> str:
    text = fixed(number, decimals)
    return f"+{text}" if _read(text) > 0 else text


def decimals_to_round(number: float, rounding: Callable[[float], int], least: int) -> int:
    """Enough decimals that 24.496 is not printed as 24.5 and then rounded down."""
    for decimals in range(least, MOST_DECIMALS):
        if rounding(_read(fixed(number, decimals))) == rounding(number):
            return decimals
    return MOST_DECIMALS


def decimals_to_add_up(value: str, formula: str, numbers: Sequence[float], least: int) -> int:
    """The fewest decimals of `numbers` with which `formula` comes to `value` as printed."""
    margin = 0.4999 * 10 ** -len(value.partition(".")[2])
    for decimals in range(least, MOST_DECIMALS):
        # Too few decimals can turn a small divisor into zero.
        with suppress(ArithmeticError):
            if abs(_calculate(_fill(formula, numbers, decimals)) - _read(value)) < margin:
                return decimals
    return MOST_DECIMALS


def worked(
    label: Words,
    value: str,
    formula: str,
    *numbers: float,
    why: Words | None = None,
    opponent: int | None = None,
    least: int = 4,
) -> Step:
    """A step whose formula has a `{}` for each of `numbers`."""
    decimals = decimals_to_add_up(value, formula, numbers, least)
    return Step(label, value, _fill(formula, numbers, decimals), why, opponent)


def summed(label: Words, value: str, terms: Sequence[float], why: Words | None = None) -> Step:
    if len(terms) == 1:
        return Step(label, value, why=why)
    return worked(label, value, " + ".join("{}" for _term in terms), *terms, why=why)


def score_step(score: float, opponent: int | None = None) -> Step:
    result = {1: _("A win."), 0.5: _("A draw."), 0: _("A loss.")}[score]
    return Step(_("Score"), figure(score), why=result, opponent=opponent)


def limited(change: float, most: int, steps: list[Step] | None) -> float:
    within = max(-most, min(change, most))
    if steps is not None and within != change:
        why = _("No game moves a rating by more than {most}.", most=n_points(most))
        steps.append(Step(_("Limited to"), signed(within), why=why))
    return within


def steps_of(working: Working | None, player: int) -> list[Step] | None:
    return None if working is None else working.setdefault(player, [])


def _fill(formula: str, numbers: Sequence[float], decimals: int) -> str:
    figures = (figure(number, decimals) for number in numbers)
    text = formula.format(*(f"({each})" if each[0] == "−" else each for each in figures))
    text = re.sub(r"\+ \(−([\d.]+)\)(?!²)", r"− \1", text)
    return re.sub(r"(^|\()\((−[\d.]+)\)(?!²)", r"\1\2", text)


def _read(printed: str) -> float:
    return float(printed.replace("−", "-"))


def _calculate(formula: str) -> float:
    """Read a printed formula as a calculator would, to find out if its decimals are enough."""
    return _sum(deque([*TOKEN.findall(formula), "="]))


def _sum(tokens: deque[str]) -> float:
    total = _product(tokens)
    while tokens[0] in "+−":
        sign = 1 if tokens.popleft() == "+" else -1
        total += sign * _product(tokens)
    return total


def _product(tokens: deque[str]) -> float:
    product = _power(tokens)
    while tokens[0] in "×/":
        if tokens.popleft() == "×":
            product *= _power(tokens)
        else:
            product /= _power(tokens)
    return product


def _power(tokens: deque[str]) -> float:
    base = _term(tokens)
    if tokens[0] in "²^":
        return base ** (2 if tokens.popleft() == "²" else _term(tokens))
    return base


def _term(tokens: deque[str]) -> float:
    token = tokens.popleft()
    if token == "−":
        return -_power(tokens)
    if token == "√":
        return math.sqrt(_term(tokens))
    if token == "(":
        inside = _sum(tokens)
        tokens.popleft()
        return inside
    return CONSTANTS.get(token) or float(token)
