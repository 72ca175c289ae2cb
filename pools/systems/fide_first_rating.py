"""How an unrated player earns a FIDE rating (regulations 7.1.4 and 8.2)."""

import json
from collections.abc import Mapping, Sequence
from datetime import date
from typing import NamedTuple

from .base import State, round_half_away
from .bookkeeping import Encounter, month_number, rating_of, tallied
from .fide_tables import difference_for
from .steps import decimals_to_round, figure, fixed, signed, summed, worked
from .words import Step, n_games
from .words import say as _

MONTHS_KEPT = 26
IMAGINARY_OPPONENT = 1800
HIGHEST_FIRST_RATING = 2200
# An unrated player's memo is their `Results`, month by month, once they have had a first event.
# Before that it is empty, or this if they have lost a rating.
FELL = "fell"


class Results(NamedTuple):
    month: int
    games: int
    points: float
    opponents_total: float


def qualify(
    own: State,
    encounters: Sequence[Encounter],
    before: Mapping[int, State],
    day: date,
    games_needed: int,
    lowest: int,
    steps: list[Step] | None,
) -> State:
    """Add games against rated opponents to those waiting, and give a rating if they earn one."""
    if own.memo in ("", FELL):
        earlier = []
        encounters = _without_scoreless_start(encounters, steps)
    else:
        earlier = [Results(*row) for row in json.loads(own.memo)]
    month = month_number(day)
    earlier = [results for results in earlier if month - results.month < MONTHS_KEPT]
    new = [Results(month, 1, score, rating_of(before[other])) for other, score, _game in encounters]
    total = _merged(month, earlier + new)
    if steps is not None:
        steps += _waiting_steps(encounters, earlier, new, total, games_needed)
    counted = tallied(own, encounters)
    if total.games >= games_needed:
        rating = _first_rating(total, steps)
        if rating >= lowest:
            return counted._replace(rating=rating, peak=max(rating, own.peak or rating), memo="")
        if steps is not None:
            why = _("A rating under {lowest} is not published. The games are kept.", lowest=lowest)
            steps.append(Step(_("Still unrated"), "–", why=why))
    past = [results for results in earlier if results.month != month]
    current = _merged(month, [results for results in earlier + new if results.month == month])
    memo = json.dumps([*past, current], separators=(",", ":"))
    # A rating is 1500 when just worked out and 1500.0 when read back. Both must store the same.
    return counted._replace(memo=memo.replace(".0]", "]"))


def _merged(month: int, parts: Sequence[Results]) -> Results:
    return Results(
        month,
        sum(part.games for part in parts),
        sum(part.points for part in parts),
        sum(part.opponents_total for part in parts),
    )


def _without_scoreless_start(
    encounters: Sequence[Encounter], steps: list[Step] | None
) -> Sequence[Encounter]:
    def event(encounter: Encounter) -> int | date:
        return encounter.game.day if encounter.game.event is None else encounter.game.event

    first = event(encounters[0])
    if any(encounter.score for encounter in encounters if event(encounter) == first):
        return encounters
    rest = [encounter for encounter in encounters if event(encounter) != first]
    if steps is not None:
        why = _("A first event with no score is not held against anyone.")
        steps.append(Step(_("Games set aside"), str(len(encounters) - len(rest)), why=why))
    return rest


def _waiting_steps(
    encounters: Sequence[Encounter],
    earlier: Sequence[Results],
    new: Sequence[Results],
    total: Results,
    games_needed: int,
) -> list[Step]:
    steps = [
        Step(
            _("Score"),
            figure(encounter.score),
            why=_("Against a rating of {rating}.", rating=figure(results.opponents_total)),
            opponent=encounter.opponent,
        )
        for encounter, results in zip(encounters, new, strict=True)
    ]
    why = _(
        "Against rated opponents in the last {months} months. A rating takes {games}.",
        months=MONTHS_KEPT,
        games=n_games(games_needed),
    )
    steps.append(Step(_("Games towards a rating"), str(total.games), why=why))
    if total.games:
        parts = [_merged(total.month, earlier), *new] if earlier else new
        carried = _("The first figure is from earlier games.") if earlier and new else None
        ratings = [part.opponents_total for part in parts]
        steps += [
            summed(_("Points"), figure(total.points), [part.points for part in parts], carried),
            summed(_("Opponents' ratings"), figure(total.opponents_total), ratings, carried),
        ]
    return steps


def _first_rating(total: Results, steps: list[Step] | None) -> int:
    average = (total.opponents_total + 2 * IMAGINARY_OPPONENT) / (total.games + 2)
    hundredths = round_half_away(100 * (total.points + 1) / (total.games + 2))
    difference = difference_for(hundredths)
    performance = round_half_away(average + difference)
    rating = min(performance, HIGHEST_FIRST_RATING)
    if steps is not None:
        decimals = decimals_to_round(average, round_half_away, least=2)
        added = _("With two imaginary games against {rating}.", rating=IMAGINARY_OPPONENT)
        halves = _("Each imaginary game scores half a point.")
        mean = "({} + 2 × {}) / ({} + 2)", total.opponents_total, IMAGINARY_OPPONENT, total.games
        share = "({} + 1) / ({} + 2)", total.points, total.games
        exact = fixed(average + difference, decimals)
        capped = _("A first rating is at most {highest}.", highest=HIGHEST_FIRST_RATING)
        steps += [
            worked(_("Average opponent"), fixed(average, decimals), *mean, why=added),
            worked(_("Share of the points"), fixed(hundredths / 100, 2), *share, why=halves),
            Step(_("Worth"), signed(difference), why=_("From FIDE's table 8.1.1.")),
            worked(_("Performance"), exact, "{} + {}", average, difference, least=2),
            Step(_("First rating"), figure(rating), why=capped if rating < performance else None),
        ]
    return rating
