"""Pairing a Swiss round."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from datetime import date
from enum import StrEnum

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from . import lifecycle
from .arbiter import dutch, nearest
from .arbiter.crosstable import Colour, Outcome, Pair
from .entries import check_size
from .models import Bye, Entry, Round, Tournament
from .wallchart import Wallchart, changing


class Method(StrEnum):
    DUTCH = "dutch"
    NEAREST = "nearest"
    BY_HAND = "by_hand"


@dataclass(frozen=True)
class Proposal:
    """The pairs for a round, and all that they were worked out from."""

    situation: dutch.NextRound
    # None where no legal pairing exists.
    pairs: list[Pair] | None


def propose(chart: Wallchart, number: int, method: str, absent: Collection[Entry]) -> Proposal:
    """With hundreds of players it takes many seconds, so it needs no lock and writes nothing."""
    lifecycle.expect_next_round(chart, number)
    if chart.awaited_boards:
        raise ValidationError(_("Enter every result first, or mark the game as postponed."))
    present = to_be_paired(chart, absent)
    check_size(chart.tournament, len(present))
    if len(present) < 2:
        raise ValidationError(_("It takes at least two players to pair a round."))
    ahead = situation(chart, number, present)
    if method == Method.BY_HAND:
        return Proposal(ahead, [])
    try:
        return Proposal(
            ahead, (dutch.pair if method == Method.DUTCH else nearest.nearest_pairing)(ahead)
        )
    except dutch.NoLegalPairing:
        return Proposal(ahead, None)


def pair_round(
    tournament: Tournament,
    number: int,
    day: date,
    method: str = Method.DUTCH,
    absent: Collection[Entry] = (),
    proposal: Proposal | None = None,
) -> Round:
    """May raise `dutch.NoLegalPairing`, which the other two methods get past."""
    with changing(tournament) as chart:
        if proposal is None:
            proposal = propose(chart, number, method, absent)
        elif proposal.situation != propose(chart, number, Method.BY_HAND, absent).situation:
            raise ValidationError(_("A result or an entry changed during the pairing. Pair again."))
        if (pairs := proposal.pairs) is None:
            raise dutch.NoLegalPairing
        round_, entry = lifecycle.add_round(chart, number, day), chart.by_number
        lifecycle.add_boards(round_, [(entry[w], entry[b]) for w, b in pairs if b is not None])
        byes = {entry[white]: Outcome.PAIRING_BYE for white, black in pairs if black is None}
        byes |= {away: Outcome.ZERO_BYE for away in to_be_paired(chart) if away in absent}
        Bye.objects.bulk_create(
            Bye(entry=resting, round=number, outcome=outcome) for resting, outcome in byes.items()
        )
        lifecycle.rely_on_results(chart)
        chart.log(_("round %d paired") % number)
        return round_


def to_be_paired(chart: Wallchart, absent: Collection[Entry] = ()) -> list[Entry]:
    excused = {bye.entry for bye in chart.byes_in(chart.rounds_paired + 1)}
    return [entry for entry in chart.active if entry not in excused and entry not in absent]


def situation(chart: Wallchart, number: int, present: Iterable[Entry]) -> dutch.NextRound:
    """Things as they stood before round `number`."""
    return dutch.NextRound(
        table=chart.crosstable.after_round(number - 1),
        present=[entry.number for entry in present],
        planned_rounds=chart.tournament.planned_rounds,
        first_colour=Colour(chart.tournament.first_colour),
        kept_apart=[(pair.first.number, pair.second.number) for pair in chart.kept_apart],
    )


def breaches_in(chart: Wallchart, number: int) -> list[nearest.Breach]:
    """The rules that a round breaks as it now stands, after any changes by hand."""
    pairs: list[Pair] = [(b.white.number, b.black.number) for b in chart.boards_in(number)]
    byes = chart.byes_in(number)
    pairs += [(bye.entry.number, None) for bye in byes if bye.outcome == Outcome.PAIRING_BYE]
    return nearest.breaches(situation(chart, number, chart.entries), pairs)
