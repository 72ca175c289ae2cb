"""What a period's games say about a player, in both Glicko systems.

`scale` is the number of rating points to one unit of log odds.
"""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from .base import State
from .records import Outcome, deviation_of, rating_of
from .steps import fixed, score_step, signed, worked
from .words import Step
from .words import say as _

# Odds longer than e³⁰ to 1 would round to a certainty, which leaves no information to divide by.
LONGEST_ODDS = 30


class Evidence(NamedTuple):
    # Σ g² E (1 − E), which is 1/v in Glicko-2.
    information: float
    # Σ g (s − E)
    surprise: float


def weight_of(deviation: float, scale: float) -> float:
    """g: a result against an uncertain rating counts for less."""
    return 1 / math.sqrt(1 + 3 * (deviation / scale / math.pi) ** 2)


def expected_from(lead: float, weight: float, scale: float) -> float:
    odds = max(-LONGEST_ODDS, min(weight * lead / scale, LONGEST_ODDS))
    return 1 / (1 + math.exp(-odds))


def weigh(
    own: State,
    outcomes: Sequence[Outcome],
    before: Mapping[int, State],
    scale: float,
    head_start: float,
    steps: list[Step] | None,
) -> Evidence:
    rating = rating_of(own)
    information = surprise = 0.0
    terms = []
    for opponent, score, game in outcomes:
        theirs, deviation = rating_of(before[opponent]), deviation_of(before[opponent])
        edge = head_start if opponent == game.black else -head_start
        weight = weight_of(deviation, scale)
        expected = expected_from(rating - theirs + edge, weight, scale)
        information += weight**2 * expected * (1 - expected)
        surprise += weight * (score - expected)
        if steps is not None:
            terms.append((weight, score, expected))
            lead = (rating, theirs, edge) if edge else (rating, theirs)
            steps += [
                _weight_step(weight, deviation, scale, opponent),
                _expected_step(expected, weight, lead, scale, opponent),
                score_step(score, opponent),
            ]
    evidence = Evidence(information, surprise)
    if steps is not None:
        steps += _evidence_steps(evidence, terms)
    return evidence


def _weight_step(weight: float, deviation: float, scale: float, opponent: int) -> Step:
    formula = "1 / √(1 + 3 × ({} / {})² / π²)"
    why = _("From the opponent's deviation.")
    value = fixed(weight, 4)
    return worked(_("Weight"), value, formula, deviation, scale, why=why, opponent=opponent)


def _expected_step(
    expected: float, weight: float, lead: Sequence[float], scale: float, opponent: int
) -> Step:
    formula, why = "1 / (1 + e^(−{} × ({} − {}) / {}))", None
    if len(lead) == 3:
        formula, why = "1 / (1 + e^(−{} × ({} − {} + {}) / {}))", _("Allowing for who went first.")
    label, value = _("Expected score"), fixed(expected, 4)
    return worked(label, value, formula, weight, *lead, scale, why=why, opponent=opponent)


def _evidence_steps(evidence: Evidence, terms: Sequence[tuple[float, float, float]]) -> list[Step]:
    return [
        worked(
            _("Information"),
            fixed(evidence.information, 4),
            " + ".join("{}² × {} × (1 − {})" for _term in terms),
            *(n for weight, _score, expected in terms for n in (weight, expected, expected)),
            why=_("Close games against well-known ratings tell us most."),
        ),
        worked(
            _("Surprise"),
            signed(evidence.surprise, 4),
            " + ".join("{} × ({} − {})" for _term in terms),
            *(number for term in terms for number in term),
            why=_("The score less the expected score, weighted."),
        ),
    ]
