"""Pairing the next round, in a format that is played round by round."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from datetime import date

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from pools.systems.words import say

from . import lifecycle
from .arbiter import dutch
from .arbiter.crosstable import Colour, Outcome, Pair
from .entries import check_size
from .format import Format, changing
from .models import Bye, Entry, Round, Tournament

# Any format can be paired by hand. Its other methods are its own.
BY_HAND = "by_hand"


@dataclass(frozen=True)
class Proposal:
    """The pairs for a round, and all that they were worked out from."""

    situation: dutch.NextRound
    # None where no legal pairing exists.
    pairs: list[Pair] | None


def propose(chart: Format, number: int, method: str, absent: Collection[Entry]) -> Proposal:
    """With hundreds of players it takes many seconds, so it needs no lock and writes nothing."""
    present = _present(chart, number, absent)
    return Proposal(situation(chart, number, present), _pairs(chart, present, method))


def pair_round(
    tournament: Tournament,
    number: int,
    day: date,
    method: str = "",
    absent: Collection[Entry] = (),
    proposal: Proposal | None = None,
) -> Round:
    """May raise `dutch.NoLegalPairing`, which another method gets past."""
    with changing(tournament) as chart:
        present = _present(chart, number, absent)
        if proposal and proposal.situation != situation(chart, number, present):
            raise ValidationError(_("A result or an entry changed during the pairing. Pair again."))
        if (pairs := proposal.pairs if proposal else _pairs(chart, present, method)) is None:
            raise dutch.NoLegalPairing
        if chart.paired_by_points:
            lifecycle.rely_on_results(chart)
        round_ = lifecycle.add_round(chart, number, day)
        seat(chart, round_, pairs)
        if not chart.takes_all_comers:
            Bye.objects.bulk_create(
                Bye(entry=away, round=number, outcome=Outcome.ZERO_BYE)
                for away in to_be_paired(chart)
                if away in absent
            )
        chart.log(say("round {number} paired", number=number))
        return round_


def seat(chart: Format, round_: Round, pairs: Collection[Pair]) -> None:
    """A board for each pair, and the bye for whoever has no opponent."""
    entry = chart.by_number
    lifecycle.add_boards(round_, [(entry[w], entry[b]) for w, b in pairs if b is not None])
    Bye.objects.bulk_create(
        Bye(entry=entry[w], round=round_.number, outcome=chart.rest) for w, b in pairs if b is None
    )


def _present(chart: Format, number: int, absent: Collection[Entry]) -> list[Entry]:
    lifecycle.expect_next_round(chart, number)
    if chart.paired_by_points and chart.awaited_boards:
        raise ValidationError(_("Enter every result first, or mark the game as postponed."))
    present = to_be_paired(chart, absent)
    check_size(chart, len(present))
    # One of a season's groups may have nobody but the one who gets the bye.
    if len(present) < (1 if chart.takes_all_comers else 2):
        raise ValidationError(_("It takes at least two players to pair a round."))
    return present


def _pairs(chart: Format, present: list[Entry], method: str) -> list[Pair] | None:
    try:
        return [] if method == BY_HAND else chart.pair(present, method)
    except dutch.NoLegalPairing:
        return None


def to_be_paired(chart: Format, absent: Collection[Entry] = ()) -> list[Entry]:
    excused = {bye.entry for bye in chart.byes_in(chart.rounds_paired + 1)}
    return [entry for entry in chart.active if entry not in excused and entry not in absent]


def situation(chart: Format, number: int, present: Iterable[Entry]) -> dutch.NextRound:
    """Things as they stood before round `number`."""
    return dutch.NextRound(
        table=chart.crosstable.after_round(number - 1),
        present=[entry.number for entry in present],
        planned_rounds=chart.tournament.planned_rounds,
        first_colour=Colour(chart.tournament.first_colour),
        kept_apart=[(pair.first.number, pair.second.number) for pair in chart.kept_apart],
        acceleration=chart.acceleration,
    )
