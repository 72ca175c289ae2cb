"""The steps of a US Chess event, with whatever could hold a newcomer's age kept from visitors."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from .base import State, round_half_away
from .bookkeeping import Encounter
from .steps import decimals_to_round, figure, fixed, summed, worked
from .uschess_formulas import (
    EFFECTIVE_GAMES,
    MOST_EFFECTIVE_GAMES,
    STEADIEST_FROM,
    PlayerEvent,
    effective_games,
)
from .words import Step, Words, Working, n_games
from .words import say as _

ESTIMATE = _("First estimate")
FIRST_PASS = _("First pass")
SECOND_PASS = _("Second pass")


class EventSteps:
    def __init__(self, working: Working, withheld: set[int]) -> None:
        """`withheld` is every newcomer or none: to pick out the young would betray them."""
        self.working = working
        self.withheld = set(withheld)

    def open(
        self, player: int, own: State, event: PlayerEvent, encounters: Sequence[Encounter]
    ) -> None:
        if own.rating is None:
            why = _("A newcomer's starting point, used only for this event's arithmetic.")
            self._add(player, [Step(_("First guess"), figure(event.prior), why=why)])
        else:
            self._add(player, [Step(_("Rating before"), figure(own.rating)), _weight(own, event)])
        scores = [encounter.score for encounter in encounters]
        why = _("From {games}.", games=n_games(len(scores)))
        self.working[player].append(summed(_("Score"), figure(event.score), scores, why))

    def add_stage(self, stage: Words, entrants: Mapping[int, PlayerEvent], steps: Working) -> None:
        # Each stage works from the last one's results, so an age reaches one opponent further.
        self.withheld |= {
            player for player, event in entrants.items() if self.withheld & set(event.opponents)
        }
        for player, own_steps in steps.items():
            self._add(player, [_in_stage(stage, step) for step in own_steps])

    def close(self, player: int, result: float, floor: tuple[float, Words], new: float) -> None:
        if new != result:
            self._add(player, [Step(_("Floor"), figure(floor[0]), why=floor[1])])
        value = fixed(new, decimals_to_round(new, round_half_away, least=2))
        self._add(player, [Step(_("New rating"), value)])
        why = None
        if player in self.withheld:
            why = _("Only organizers see steps that could give away a newcomer's age.")
        self.working[player].append(Step(_("Shown as"), figure(round_half_away(new)), why=why))

    def _add(self, player: int, steps: Sequence[Step]) -> None:
        private = player in self.withheld
        self.working.setdefault(player, []).extend(replace(step, private=private) for step in steps)


def _in_stage(stage: Words, step: Step) -> Step:
    return replace(step, label=_("{stage}: {step}", stage=stage, step=step.label))


def _weight(own: State, event: PlayerEvent) -> Step:
    label = _("Effective games")
    if event.weight == own.games:
        return Step(label, str(own.games), why=_("All the earlier games."))
    if event.weight < effective_games(event.prior, MOST_EFFECTIVE_GAMES):
        why = _("Some are assumed, as the opening rating came without a count of games.")
        return Step(label, figure(event.weight), why=why)
    why = _("The most that a rating at this level is taken to rest on.")
    if event.prior > STEADIEST_FROM:
        return Step(label, figure(event.weight), why=why)
    return worked(label, fixed(event.weight, 4), EFFECTIVE_GAMES, event.prior, why=why)
