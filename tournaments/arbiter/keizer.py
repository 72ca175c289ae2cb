"""The Keizer system: a place has a value, and a game pays a share of the opponent's."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache
from math import lcm
from typing import NamedTuple

from tournaments.arbiter.crosstable import SCORES, Outcome, OwnResult, Pair


class Share(NamedTuple):
    of_own_value: Fraction
    # How many such absences are paid, if not all.
    most: int | None = None


@dataclass(frozen=True)
class KeizerRules:
    # None follows the number of players.
    top: int | None = None
    step: int = 1
    # Of the opponent's value.
    draw: Fraction = Fraction(1, 2)
    loss: Fraction = Fraction(0)
    counts_own_value: bool = True
    # By reason; the pairing's bye is "bye".
    absences: Mapping[str, Share] = field(default_factory=dict)

    def values(self, ranking: Sequence[int]) -> dict[int, int]:
        gaps = len(ranking) - 1
        top = self.top or max(3 * gaps // 2, 1 + gaps * self.step)
        return {player: max(0, top - at * self.step) for at, player in enumerate(ranking)}


class Seed(NamedTuple):
    player: int
    rating: int
    first_round: int


class Earning(NamedTuple):
    result: OwnResult
    # The player whose value it is a share of.
    source: int
    share: Fraction
    is_over_the_limit: bool = False


@dataclass(frozen=True)
class KeizerTable:
    # Best first, and the scores in that order.
    scores: Mapping[int, Fraction]
    # What they were priced at: the ranking before the last round, with its values.
    values: Mapping[int, int]
    # For the next round, with those who join in it.
    next_ranking: Sequence[int]


def earnings(rules: KeizerRules, player: int, results: Sequence[OwnResult]) -> Iterator[Earning]:
    by_score = {1: Fraction(1), 0.5: rules.draw, 0: rules.loss}
    nothing, times = Fraction(0), Counter[str]()
    for result in results:
        if result.opponent is not None:
            score = 1 if result.outcome is Outcome.FORFEIT_WIN else SCORES.get(result.outcome)
            yield Earning(result, result.opponent, nothing if score is None else by_score[score])
            continue
        reason = "bye" if result.outcome is Outcome.PAIRING_BYE else result.reason
        share, most = rules.absences.get(reason, Share(nothing))
        times[reason] += 1
        yield Earning(result, player, share, most is not None and times[reason] > most)


def replay(
    rules: KeizerRules,
    seeds: Sequence[Seed],
    results: Mapping[int, Sequence[OwnResult]],
    rounds: int,
) -> KeizerTable:
    """`seeds` are in the order of the first ranking. Each round prices all so far, once."""
    # In whole units of the smallest share, which keeps it exact at a tenth of the cost.
    shares = [rules.draw, rules.loss, *(each.of_own_value for each in rules.absences.values())]
    unit = lcm(*(share.denominator for share in shares))
    earned = defaultdict(list)
    for seed in seeds:
        for result, source, share, unpaid in earnings(rules, seed.player, results[seed.player]):
            if share.numerator and not unpaid:
                units = share.numerator * unit // share.denominator
                earned[result.round].append((seed.player, source, units))
    held = {seed.player: Counter({seed.player: unit * rules.counts_own_value}) for seed in seeds}

    def priced(ranking: Sequence[int]) -> tuple[dict[int, int], dict[int, int]]:
        values = rules.values(ranking)
        scores = {p: sum([values[q] * units for q, units in held[p].items()]) for p in ranking}
        # The sort is stable, so ties keep their previous order.
        return values, {p: scores[p] for p in sorted(ranking, key=scores.__getitem__, reverse=True)}

    ranking = [seed.player for seed in seeds if seed.first_round <= 1]
    values, scores = priced(ranking)
    for number in range(1, rounds + 1):
        for player, source, units in earned[number]:
            held[player][source] += units
        values, scores = priced(ranking)
        ranking = _with_joiners(list(scores), seeds, number + 1)
    return KeizerTable({p: Fraction(score, unit) for p, score in scores.items()}, values, ranking)


def _with_joiners(ranking: list[int], seeds: Sequence[Seed], number: int) -> list[int]:
    """Each at the place that their rating has among the entrants."""
    ratings = [seed.rating for seed in seeds if seed.first_round < number]
    for seed in sorted((s for s in seeds if s.first_round == number), key=lambda s: -s.rating):
        ranking.insert(sum(rating >= seed.rating for rating in ratings), seed.player)
        ratings.append(seed.rating)
    return ranking


def pair_from_the_top(
    ranking: Sequence[int],
    byes: Mapping[int, int],
    rounds_ago: Callable[[int, int], float],
    gap: int,
) -> list[Pair]:
    """Each meets the next whom they have not met in `gap` rounds. Colours are not decided."""
    resting = min(reversed(ranking), key=lambda p: byes.get(p, 0)) if len(ranking) % 2 else None

    @cache
    def complete(waiting: tuple[int, ...], gap: int) -> tuple[Pair, ...] | None:
        if not waiting:
            return ()
        first, *rest = waiting
        for at, other in enumerate(rest):
            if rounds_ago(first, other) > gap:
                others = complete((*rest[:at], *rest[at + 1 :]), gap)
                if others is not None:
                    return (first, other), *others
        return None

    playing = tuple(player for player in ranking if player != resting)
    tries = (complete(playing, shorter) for shorter in range(gap, -1, -1))
    pairs = next(found for found in tries if found is not None)
    return [*pairs, *([] if resting is None else [(resting, None)])]
