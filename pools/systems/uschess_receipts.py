"""The steps of a US Chess event, with whatever could hold a newcomer's age kept from visitors."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from .base import State, round_half_away
from .records import Outcome
from .steps import decimals_to_round, figure, fixed, summed, worked
from .uschess_formulas import (
    EFFECTIVE_GAMES,
    MOST_EFFECTIVE_GAMES,
    STEADIEST_FROM,
    Entry,
    effective_games,
)
from .words import Step, Words, Working, n_games
from .words import say as _

ESTIMATE = _("First estimate")
FIRST_PASS = _("First pass")
SECOND_PASS = _("Second pass")


class Receipts:
    def __init__(self, working: Working, veiled: set[int]) -> None:
        """`veiled` is every newcomer or none: to pick out the young would betray them."""
        self.working = working
        self.veiled = set(veiled)

    def open(self, player: int, own: State, entry: Entry, outcomes: Sequence[Outcome]) -> None:
        if own.rating is None:
            why = _("A newcomer's starting point, used only for this event's arithmetic.")
            self._add(player, [Step(_("First guess"), figure(entry.prior), why=why)])
        else:
            self._add(player, [Step(_("Rating before"), figure(own.rating)), _weight(own, entry)])
        scores = [outcome.score for outcome in outcomes]
        why = _("From {games}.", games=n_games(len(scores)))
        self.working[player].append(summed(_("Score"), figure(entry.score), scores, why))

    def add_stage(self, stage: Words, entrants: Mapping[int, Entry], steps: Working) -> None:
        # Each stage works from the last one's results, so an age reaches one opponent further.
        self.veiled |= {
            player for player, entry in entrants.items() if self.veiled & set(entry.opponents)
        }
        for player, own_steps in steps.items():
            self._add(player, [_in_stage(stage, step) for step in own_steps])

    def close(self, player: int, result: float, floor: tuple[float, Words], new: float) -> None:
        if new != result:
            self._add(player, [Step(_("Floor"), figure(floor[0]), why=floor[1])])
        value = fixed(new, decimals_to_round(new, round_half_away, least=2))
        self._add(player, [Step(_("New rating"), value)])
        why = None
        if player in self.veiled:
            why = _("Only organizers see steps that could give away a newcomer's age.")
        self.working[player].append(Step(_("Shown as"), figure(round_half_away(new)), why=why))

    def _add(self, player: int, steps: Sequence[Step]) -> None:
        private = player in self.veiled
        self.working.setdefault(player, []).extend(replace(step, private=private) for step in steps)


def _in_stage(stage: Words, step: Step) -> Step:
    return replace(step, label=_("{stage}: {step}", stage=stage, step=step.label))


def _weight(own: State, entry: Entry) -> Step:
    label = _("Effective games")
    if entry.weight == own.games:
        return Step(label, str(own.games), why=_("All the earlier games."))
    if entry.weight < effective_games(entry.prior, MOST_EFFECTIVE_GAMES):
        why = _("Some are assumed, as the opening rating came without a count of games.")
        return Step(label, figure(entry.weight), why=why)
    why = _("The most that a rating at this level is taken to rest on.")
    if entry.prior > STEADIEST_FROM:
        return Step(label, figure(entry.weight), why=why)
    return worked(label, fixed(entry.weight, 4), EFFECTIVE_GAMES, entry.prior, why=why)
