"""Which rules would have predicted a pool's games best. See docs/comparing-rules.md."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from statistics import fmean
from typing import NamedTuple

from pools.systems import PRESETS
from pools.systems.base import State, System
from pools.systems.fide import Fide
from pools.systems.fide_first_rating import IMAGINARY_OPPONENT
from pools.systems.fixed_k import FixedK
from pools.systems.periods import Played
from pools.systems.words import Words
from pools.systems.words import say as _

from .forecasts import Forecast, Gap, Marks, forecasts

K_RANGE = (10, 16, 20, 24, 32, 40, 50, 64, 80, 100)
FEWEST_GAMES = 2


class Trial(NamedTuple):
    """One set of rules, tried on the games."""

    earlier_log_loss: float
    later: Marks


class Contender(NamedTuple):
    name: Words
    # None for the coin toss.
    system: System | None
    marks: Marks
    # From the pool's own rules; None for those rules themselves.
    gap: Gap | None


class Verdict(StrEnum):
    TOO_FEW = auto()
    KEEP = auto()
    CLOSE = auto()
    CHANGE = auto()
    OVERSURE = auto()


@dataclass(frozen=True)
class Comparison:
    earlier_games: int
    later_games: int
    # The best first, with the coin toss in its place among them.
    contenders: Sequence[Contender]
    k_trials: Mapping[int, Trial]
    chosen_k: int

    @property
    def own(self) -> Contender:
        return next(each for each in self.contenders if each.gap is None)

    @property
    def best(self) -> Contender:
        """A clear lead over the pool's own rules counts for more than a larger, doubtful one."""
        return next(each for each in [*self._clearly_better, *self.contenders] if each.system)

    @property
    def coin(self) -> Contender:
        return next(each for each in self.contenders if not each.system)

    @property
    def verdict(self) -> Verdict:
        best = self.best
        beats_coin = best.marks.against(self.coin.marks).clearly_better
        if better := self._clearly_better:
            return Verdict.CHANGE if beats_coin and best in better else Verdict.OVERSURE
        if not beats_coin:
            return Verdict.TOO_FEW
        return Verdict.KEEP if best.gap is None else Verdict.CLOSE

    @property
    def conclusion(self) -> Words:
        return {
            Verdict.TOO_FEW: _(
                "Too few games to tell: so far, no rules clearly do better than a coin toss."
            ),
            Verdict.KEEP: _("Keep the rules you have: none predicted these games better."),
            Verdict.CLOSE: _(
                "Too few games to tell: {best} did best, but its lead over this pool's rules "
                "could be luck.",
                best=self.best.name,
            ),
            Verdict.CHANGE: _(
                "{best} predicted these games clearly better than this pool's rules.",
                best=self.best.name,
            ),
            Verdict.OVERSURE: _(
                "{rival} predicted these games clearly better than this pool's rules, which read "
                "too much into results that so far look like luck.",
                rival=[*self._clearly_better, self.coin][0].name,
            ),
        }[self.verdict]

    @property
    def _clearly_better(self) -> list[Contender]:
        return [each for each in self.contenders if each.gap and each.gap.clearly_better]


def compare(own: System, games: Sequence[Played], openings: Mapping[int, State]) -> Comparison:
    """For at least FEWEST_GAMES rated games, in order."""
    half = len(games) // 2
    plain = own if isinstance(own, FixedK) else FixedK()
    with_k = {k: replace(plain, k=k) for k in K_RANGE}
    names = _presets(openings)
    trials = {
        system: _trial(system, games, openings, half) for system in {own, *names, *with_k.values()}
    }

    # Among equals, as when nobody has played twice, the K nearest the usual one.
    k = min(K_RANGE, key=lambda k: (trials[with_k[k]].earlier_log_loss, abs(k - plain.k)))
    for system in (FixedK(), with_k[k]):
        names[system] = _("{system} with K {k}", system=system.title, k=system.k)
    names.setdefault(own, _("{system}, as set here", system=own.title))

    usual = trials[own].later
    contenders = [Contender(names.pop(own), own, usual, None)]
    contenders += [
        Contender(name, system, trials[system].later, trials[system].later.against(usual))
        for system, name in names.items()
    ]
    toss = Marks.of([Forecast(0.5, game.score or 0) for game in games[half:]])
    contenders.append(Contender(_("A coin toss"), None, toss, toss.against(usual)))
    # The sort is stable, so the pool's own rules win a tie.
    contenders.sort(key=lambda each: each.marks.log_loss)
    k_trials = {k: trials[system] for k, system in with_k.items()}
    return Comparison(half, len(games) - half, contenders, k_trials, k)


def _presets(openings: Mapping[int, State]) -> dict[System, Words]:
    names: dict[System, Words] = {preset(): preset.title for preset in PRESETS.values()}
    if all(state.rating is None for state in openings.values()):
        # With nobody rated to begin with, FIDE's own rules would never rate anyone.
        start = IMAGINARY_OPPONENT
        names[Fide()] = _("FIDE, with nobody rated to begin with")
        names[Fide(start=start)] = _("FIDE, with newcomers at {start}", start=start)
    return names


def _trial(
    system: System, games: Sequence[Played], openings: Mapping[int, State], half: int
) -> Trial:
    made = list(forecasts(system, games, openings))
    return Trial(fmean(each.log_loss for each in made[:half]), Marks.of(made[half:]))
