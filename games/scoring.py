"""What each result is worth, and how it is written."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from pools.models import Pool

from . import scores
from .results import Result

# Played games only: a forfeit has no score for rating.
WHITE_SCORE: dict[str, float] = {Result.WHITE: 1.0, Result.DRAW: 0.5, Result.BLACK: 0.0}

NOTATION: dict[str, str] = {
    Result.WHITE: "1–0",
    Result.DRAW: "½–½",
    Result.BLACK: "0–1",
    Result.WHITE_FORFEIT_WIN: "+/−",
    Result.BLACK_FORFEIT_WIN: "−/+",
    Result.DOUBLE_FORFEIT: "−/−",
}


def notation(result: str, score: str) -> str:
    return scores.shown(score) if score else NOTATION[result]


def result_choices() -> list[tuple[str, str]]:
    return [(str(result), notation) for result, notation in NOTATION.items()]


def describe(result: str, pool: Pool) -> str:
    """The result in the pool's own words for its sides."""
    words: dict[str, str] = {
        Result.WHITE: _("%(first)s won"),
        Result.DRAW: _("Draw"),
        Result.BLACK: _("%(second)s won"),
        Result.WHITE_FORFEIT_WIN: _("%(first)s won by forfeit"),
        Result.BLACK_FORFEIT_WIN: _("%(second)s won by forfeit"),
        Result.DOUBLE_FORFEIT: _("Both forfeited"),
    }
    return words[result] % {"first": pool.sides[0], "second": pool.sides[1]}


class OutcomeWord(NamedTuple):
    word: str
    # A CSS class: gain, loss or level.
    style: str


def outcome_of(result: str, is_white: bool) -> OutcomeWord:
    """The result as one of its two players would tell it."""
    if result == Result.DRAW:
        return OutcomeWord(_("Drew"), "level")
    if result in WHITE_SCORE:
        won = (result == Result.WHITE) == is_white
        return OutcomeWord(_("Won"), "gain") if won else OutcomeWord(_("Lost"), "loss")
    won = result == (Result.WHITE_FORFEIT_WIN if is_white else Result.BLACK_FORFEIT_WIN)
    return OutcomeWord(_("Won by forfeit") if won else _("Forfeited"), "level")
