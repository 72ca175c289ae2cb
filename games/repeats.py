"""When two games or reports may be one game, and what somebody has said about it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date, timedelta
from enum import StrEnum, auto
from typing import Any, Protocol

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from .models import Game

# Someone who gives a result a day or two later may well leave the date at today.
NEAR = timedelta(days=3)


class GameLike(Protocol):
    """A game, or a member's report of one."""

    @property
    def white_id(self) -> Any: ...
    @property
    def black_id(self) -> Any: ...
    @property
    def result(self) -> Any: ...
    @property
    def played_on(self) -> Any: ...


def same_players(one: GameLike, other: GameLike) -> bool:
    return {one.white_id, one.black_id} == {other.white_id, other.black_id}


def same_outcome(one: GameLike, other: GameLike) -> bool:
    return (one.white_id, one.black_id, one.result) == (
        other.white_id,
        other.black_id,
        other.result,
    )


def alike(one: GameLike, other: GameLike) -> bool:
    """Close enough that a person should say whether they are one game or two."""
    gap = abs(one.played_on - other.played_on)
    return (same_outcome(one, other) and gap <= NEAR) or (same_players(one, other) and not gap)


def games_like(game: Game, among: QuerySet[Game], paired_on: date | None = None) -> list[Game]:
    """A game that was paired may have been played, and typed in, on any day since."""
    pair, days = [game.white_id, game.black_id], [game.played_on - NEAR, game.played_on + NEAR]
    days += [paired_on, timezone.localdate()] if paired_on else []
    near = among.filter(
        voided=False, white__in=pair, black__in=pair, played_on__range=(min(days), max(days))
    )
    return [
        other
        for other in near.exclude(pk=game.pk).select_related("white", "black", "event")
        if alike(game, other) or same_outcome(game, other)
    ]


class Decision(StrEnum):
    KEEP = auto()
    CORRECT = auto()
    ADD = auto()


DECISIONS = {
    Decision.KEEP: _("The same game: keep the one in the pool"),
    Decision.CORRECT: _("The same game: correct it to the new result"),
    Decision.ADD: _("Another game: add it"),
}


@dataclass(frozen=True)
class Question:
    """Whether `new` is the game `known`. See templates/games/repeats.html."""

    new: Game
    known: Game
    decision: str

    @property
    def choices(self) -> list[tuple[Decision, Any]]:
        new, known = self.new, self.known
        agree = same_outcome(new, known) and (new.rated, new.score) == (known.rated, known.score)
        return [each for each in DECISIONS.items() if not (agree and each[0] is Decision.CORRECT)]


@dataclass
class Answers:
    """What a form said about known games. Afterwards it has the questions that came up."""

    given: Mapping[str, Any] = field(default_factory=dict)
    # Games that need no question, being known to be others.
    distinct: set[int] = field(default_factory=set)
    questions: list[Question] = field(default_factory=list)

    def ask(self, new: Game, known: Game) -> str:
        """The decision, or nothing. It is about one known game, so a later one is asked anew."""
        given = self.given.get(f"repeat-{known.pk}")
        self.questions.append(Question(new, known, given if given in list(Decision) else ""))
        return self.questions[-1].decision


class Undecided(Exception):
    """A game may be in the pool already, and nobody has said whether it is."""
