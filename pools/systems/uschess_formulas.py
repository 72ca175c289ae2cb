"""The standard and special formulas of Glickman and Doan, "The US Chess Rating System"."""

import math
from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Sequence
from enum import Enum, auto
from itertools import accumulate
from typing import NamedTuple

from .elo import EXPECTED, expected_score
from .steps import figure, fixed, signed, summed, worked
from .words import Step
from .words import say as _

HIGHEST_SPECIAL = 2700
# Above this rating, the formula for effective games gives way to its maximum.
STEADIEST_FROM = 2355
MOST_EFFECTIVE_GAMES = 50
EFFECTIVE_GAMES = "50 / √(0.662 + 0.00000739 × (2569 − {})²)"
TOLERANCE = 1e-7


class PastResults(Enum):
    MIXED = auto()
    ALL_WINS = auto()
    ALL_LOSSES = auto()


class PlayerEvent(NamedTuple):
    """One player's event."""

    # R0
    prior: float
    # N′, the number of games that the prior rating is taken to rest on.
    weight: float
    past: PastResults
    # One for each game.
    opponents: Sequence[int]
    score: float


def effective_games(rating: float, games: int) -> float:
    if rating > STEADIEST_FROM:
        return min(games, MOST_EFFECTIVE_GAMES)
    return min(games, 50 / math.sqrt(0.662 + 0.00000739 * (2569 - rating) ** 2))


def standard(
    event: PlayerEvent,
    strengths: Sequence[float],
    threshold: float,
    steps: list[Step] | None = None,
) -> float:
    prior, weight, _past, opponents, score = event
    games = len(opponents)
    expected = [expected_score(prior, strength) for strength in strengths]
    total = sum(expected)
    k = 800 / (weight + games)
    change = k * (score - total)
    if steps is not None:
        steps += [
            worked(_("Expected score"), fixed(each, 4), EXPECTED, theirs, prior, opponent=other)
            for each, theirs, other in zip(expected, strengths, opponents, strict=True)
        ]
        if games > 1:
            steps.append(summed(_("Expected in all"), fixed(total, 4), expected))
        steps += [
            worked(_("K"), fixed(k, 2), "800 / ({} + {})", weight, games),
            worked(_("Change"), signed(change, 2), "{} × ({} − {})", k, score, total),
        ]
    bonus = change - threshold * math.sqrt(max(games, 4))
    if bonus <= 0 or games < 3 or max(Counter(opponents).values()) > 2:
        if steps is not None:
            steps.append(worked(_("Result"), fixed(prior + change, 2), "{} + {}", prior, change))
        return prior + change
    result = prior + change + bonus
    if steps is not None:
        why = _("For an exceptional event.")
        line = "{} − {} × √{}", change, threshold, max(games, 4)
        steps += [
            worked(_("Bonus"), signed(bonus, 2), *line, why=why),
            worked(_("Result"), fixed(result, 2), "{} + {} + {}", prior, change, bonus),
        ]
    return result


def special(
    event: PlayerEvent, strengths: Sequence[float], steps: list[Step] | None = None
) -> float:
    """The rating at which the score to be expected, past games included, is the one achieved."""
    prior, weight, past, _opponents, score = event
    anchor, past_share = {
        PastResults.MIXED: (prior, 0.5),
        PastResults.ALL_WINS: (prior - 400, 1.0),
        PastResults.ALL_LOSSES: (prior + 400, 0.0),
    }[past]
    target = score + weight * past_share
    expected_against_field = _expected_against(strengths)

    def excess(rating: float) -> float:
        return weight * _chance(rating, anchor) + expected_against_field(rating) - target

    centres = [anchor, *strengths]
    knots = sorted({centre + reach for centre in centres for reach in (-400, 400)})
    games = len(strengths)
    guess = (weight * prior + sum(strengths) + 400 * (2 * score - games)) / (weight + games)
    rating = _walk_to_zero(excess, guess, knots)
    if all(abs(rating - centre) > 400 + TOLERANCE for centre in centres):
        # Every rating between two knots fits equally well, so stay as near the prior as we can.
        below = max((knot for knot in knots if knot < rating), default=-math.inf)
        above = min((knot for knot in knots if knot > rating), default=math.inf)
        rating = max(below, min(prior, above))
    if steps is not None:
        steps += _special_steps(event, strengths, anchor, past_share, rating)
    return min(rating, HIGHEST_SPECIAL)


def _chance(rating: float, opponent: float) -> float:
    return max(0, min(0.5 + (rating - opponent) / 800, 1))


def _expected_against(strengths: Sequence[float]) -> Callable[[float], float]:
    """The sum of `_chance`, from running totals so that a long event is not quadratic."""
    ordered = sorted(strengths)
    totals = [0.0, *accumulate(ordered)]

    def expected(rating: float) -> float:
        beaten, in_reach = bisect_right(ordered, rating - 400), bisect_right(ordered, rating + 400)
        close_total = totals[in_reach] - totals[beaten]
        return beaten + ((in_reach - beaten) * (rating + 400) - close_total) / 800

    return expected


def _walk_to_zero(f: Callable[[float], float], here: float, knots: Sequence[float]) -> float:
    """The first zero on the way from `here`. f rises, in straight lines between the knots."""
    value = f(here)
    if value > 0:
        ahead = [knot for knot in reversed(knots) if knot < here]
    else:
        ahead = [knot for knot in knots if knot > here]
    for knot in ahead:
        if abs(value) <= TOLERANCE:
            break
        at_knot = f(knot)
        if value * at_knot < 0:
            return here + (knot - here) * value / (value - at_knot)
        here, value = knot, at_knot
    return here


def _special_steps(
    event: PlayerEvent, strengths: Sequence[float], anchor: float, past_share: float, rating: float
) -> list[Step]:
    target = event.score + event.weight * past_share
    steps = []
    terms = [_chance(rating, strength) for strength in strengths]
    checks = [
        _chance_step(rating, strength, other)
        for strength, other in zip(strengths, event.opponents, strict=True)
    ]
    if event.weight:
        why = _(
            "The rating so far stands in as a score of {share} a game against {anchor}.",
            share=figure(past_share),
            anchor=figure(anchor),
        )
        line = "{} + {} × {}", event.score, event.weight, past_share
        steps.append(worked(_("Score to match"), figure(target, 4), *line, why=why))
        terms.append(event.weight * _chance(rating, anchor))
        label, value = _("Expected from the stand-in games"), fixed(terms[-1], 4)
        if abs(rating - anchor) < 400:
            line = "{} × (0.5 + ({} − {}) / 800)", event.weight, rating, anchor
            checks.append(worked(label, value, *line))
        else:
            checks.append(worked(label, value, "{} × {}", event.weight, _chance(rating, anchor)))
    why = _(
        "At this rating the expected scores add up to {target}, as the next lines show.",
        target=figure(target, 4),
    )
    steps += [Step(_("Rating that fits"), fixed(rating, 2), why=why), *checks]
    if len(terms) > 1:
        steps.append(summed(_("Expected in all"), fixed(sum(terms), 4), terms))
    if rating > HIGHEST_SPECIAL:
        why = _("The most that this formula gives.")
        steps.append(Step(_("Limited to"), str(HIGHEST_SPECIAL), why=why))
    return steps


def _chance_step(rating: float, strength: float, opponent: int) -> Step:
    label, value = _("Expected score"), fixed(_chance(rating, strength), 4)
    if abs(rating - strength) < 400:
        return worked(label, value, "0.5 + ({} − {}) / 800", rating, strength, opponent=opponent)
    why = _("Against {rating}, a gap of 400 or more.", rating=figure(strength))
    return Step(label, value, why=why, opponent=opponent)
