"""One evening's pairing, for every competition that it counts for."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import date

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from games import ledger
from players.models import Player
from pools.models import Pool
from pools.roster import enrol
from pools.systems.words import say

from . import arrivals, entries, lifecycle, pairing
from .arbiter.dutch import NoLegalPairing
from .duty import DUTY, in_friendly_games, on_duty, still_playing
from .format import Format, chart_of
from .formats import club_night
from .models import Board, Bye, Entry, Round, Tournament


@dataclass(frozen=True)
class Evening:
    day: date
    present: Collection[Player]
    # With the number of the round that each was about to pair, when the page was opened.
    tournaments: Mapping[Tournament, int]
    # Why someone is away, by their id.
    reasons: Mapping[int, str]
    # Those played tonight, of the formats whose boards are paired beforehand.
    boards: Collection[Board] = ()
    friendly: bool = False
    # Otherwise latecomers join a round that has this day already.
    further_round: bool = False


def pair_evening(pool: Pool, evening: Evening) -> None:
    """Nobody gets two boards: set games come first, then closed fields, then open ones."""
    day, paired = evening.day, [each for each in evening.tournaments if not each.format.any_order]
    paired.sort(key=lambda each: (each.format.takes_all_comers, each.pk))
    with ledger.batch(pool):
        present = {enrol(pool, player) for player in evening.present}
        arrivals.note(pool, day, present)
        seats = [entry.player_id for board in evening.boards for entry in board.sides]
        if len(set(seats)) < len(seats):
            raise ValidationError(_("Somebody is in two of the games ticked. Choose one of them."))
        Board.objects.filter(pk__in=[board.pk for board in evening.boards]).update(day=day)
        if not evening.friendly:
            _enter_newcomers(paired, day, present)
        rounds = [
            _pair(tournament, evening, {player.pk for player in present}) for tournament in paired
        ]
        if evening.friendly:
            night = club_night.open_night(pool, day)
            entries.change_players(night, _free(pool, day, present))
            if len((chart := chart_of(night)).active) > 1 and not chart.open_boards:
                club_night.pair_next_game(night, chart.rounds_paired + 1)
        elif not any(rounds) and not evening.boards:
            if any(_round_to_join(chart_of(each), evening) for each in paired):
                raise ValidationError(
                    _("Everyone ticked has a game already. For more, tick “Play a further round”.")
                )
            closed = (each for each in paired if not each.format.takes_all_comers)
            if empty := [each.name for each in closed if not each.entries.exists()]:
                raise ValidationError(_("Nobody has entered %s yet.") % ", ".join(empty))
            raise ValidationError(
                _("There is nobody to pair. Tick those who are here and not playing.")
            )


def _free(pool: Pool, day: date, players: Collection[Player]) -> list[Player]:
    busy = on_duty(pool, [day])[day] | in_friendly_games(pool, day)
    return sorted((player for player in players if player.pk not in busy), key=lambda p: p.pk)


def _enter_newcomers(tournaments: Sequence[Tournament], day: date, present: set[Player]) -> None:
    """Those who are in none of tonight's join the first that is open to all, in its last group."""
    door = next((each for each in tournaments if each.format.takes_all_comers), None)
    active = Entry.objects.filter(tournament__in=tournaments, withdrawn=False)
    entered = set(active.values_list("player", flat=True))
    if door and (strangers := [player for player in present if player.pk not in entered]):
        new, groups = set(_free(door.pool, day, strangers)), door.groups()
        for group in groups if new else ():
            # Someone who had left comes back to their own.
            own = new & set(Player.objects.filter(entries__tournament=group))
            entries.enter(group, new if group == groups[-1] else own)
            new -= own


def _round_to_join(chart: Format, evening: Evening) -> Round | None:
    latest = chart.current_round if chart.takes_all_comers and not evening.further_round else None
    return latest if latest and latest.day == evening.day else None


def _seat_latecomers(chart: Format, round_: Round, free: set[int], playing: set[int]) -> bool:
    """Among themselves, and with whoever has the bye."""
    resting = {bye.entry for bye in chart.byes_in(round_.number) if bye.outcome == chart.rest}
    waiting = [e for e in chart.unseated(round_.number) if e.player_id in free or e in resting]
    waiting = [entry for entry in waiting if entry.player_id not in playing]
    if set(waiting) <= resting:
        return False
    pairs = chart.pair(waiting, "")
    Bye.objects.filter(entry__in=waiting, round=round_.number).delete()
    pairing.seat(chart, round_, pairs)
    chart.log(say("latecomers added to round {number}", number=round_.number))
    return True


def _pair(tournament: Tournament, evening: Evening, present: set[int]) -> bool:
    """Whether anyone was given a game, or a latecomer the bye."""
    chart, number, day = chart_of(tournament), evening.tournaments[tournament], evening.day
    is_further = evening.further_round and any(r.day == day for r in chart.rounds.values())
    elsewhere = set() if is_further else on_duty(chart.pool, [day], but=tournament)[day]
    playing, in_friendlies = still_playing(chart.pool, day), in_friendly_games(chart.pool, day)
    free = present - elsewhere - playing
    if not any(entry.player_id in free for entry in chart.active):
        return False
    if round_ := _round_to_join(chart, evening):
        lifecycle.expect_next_round(chart, number)
        return _seat_latecomers(chart, round_, free, playing | in_friendlies)
    # To leave them out would cost them a round of the competition.
    if awaited := [e.player.name for e in chart.active if e.player_id in free & in_friendlies]:
        refusal = _("Still playing a friendly game: %s. Give it a result first, or untick them.")
        raise ValidationError(refusal % ", ".join(awaited))
    away = [entry for entry in chart.active if entry.player_id not in free]
    if chart.reasons:
        Bye.objects.filter(entry__tournament=tournament, round=number).delete()
        reasons = {pk: why for pk, why in evening.reasons.items() if pk not in present}
        reasons |= dict.fromkeys(elsewhere, DUTY)
        Bye.objects.bulk_create(
            entries.new_bye(entry, number, why)
            for entry in away
            if (why := reasons.get(entry.player_id, "")) in chart.reasons
        )
    try:
        return pairing.pair_round(tournament, number, day, absent=set(away)).boards.exists()
    except NoLegalPairing:
        problem = _("No legal pairing exists. Pair it from its own page.")
    except ValidationError as refusal:
        problem = refusal.messages[0]
    raise ValidationError(f"{tournament}: {problem}")
