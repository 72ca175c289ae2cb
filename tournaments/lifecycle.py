"""Starting, changing and deleting a tournament, and adding and taking back its rounds."""

from collections.abc import Iterable
from datetime import date

from django.core.exceptions import ValidationError
from django.utils import timezone
from django.utils.translation import gettext as _

from games import ledger
from games.models import Game
from pools.systems.words import say

from .format import Format, changing, chart_of
from .models import Board, Bye, Entry, Round, Tournament


def create(tournament: Tournament) -> Tournament:
    with ledger.batch(tournament.pool):
        tournament.own_event()
    return tournament


def change_settings(tournament: Tournament, **settings: object) -> None:
    """Of every group of its competition."""
    for group in tournament.groups():
        with changing(group) as chart:
            _change_settings(chart, settings)


def _change_settings(chart: Format, settings: dict[str, object]) -> None:
    current, kind = chart.tournament, chart.tournament.kind
    if chart.stages and settings.get("kind", kind) != kind:
        raise ValidationError(_("The format cannot change once a round is paired."))
    kept = current.settings
    for name, value in settings.items():
        setattr(current, name, value)
    if current.kind == kind:
        # Some are the format's own, and on no form.
        current.settings = kept | current.settings
    if current.last_round and current.last_round < chart.rounds_paired:
        raise ValidationError(_("%d rounds are paired already.") % chart.rounds_paired)
    current.save()
    if current.kind != kind:
        Bye.objects.filter(entry__tournament=current).delete()
        if current.format.seeds_on_entry:
            Entry.objects.bulk_update(chart.entries, ["number", "rating"])
    elif lost := {bye.reason for bye in chart.byes} - {"", *chart_of(current).bye_choices}:
        raise ValidationError(_("The reason “%s” is in use, so it has to stay.") % min(lost))
    chart_of(current).follow_changes()
    name_event(current)


def name_event(tournament: Tournament) -> None:
    event, name = tournament.own_event(), str(tournament)[:200]
    if event.name != name:
        event.name = name
        event.save()


def finish(tournament: Tournament, finished: bool) -> None:
    """With every group. Its games can still be corrected."""
    for group in tournament.groups():
        with changing(group) as chart:
            chart.tournament.finished = finished
            chart.tournament.save()
            chart.log(say("finished") if finished else say("reopened"))


def delete(tournament: Tournament) -> None:
    """Its games stay in the pool, and stay rated."""
    with changing(tournament) as chart:
        event = chart.tournament.event
        chart.log(say("deleted; its games stay"))
        chart.tournament.delete()
        if event and not event.games.exists() and not event.tournaments.exists():
            event.delete()


def expect_next_round(chart: Format, number: int) -> None:
    """Refuses a second tap on "Pair", and a page that another organizer has overtaken."""
    if number != chart.rounds_paired + 1 or not chart.has_rounds_to_pair:
        raise ValidationError(_("Nothing more was paired: that page was out of date."))


def add_round(chart: Format, number: int, day: date) -> Round:
    if number == 1 and not chart.seeds_on_entry:
        Entry.objects.bulk_update(chart.entries, ["number", "rating"])
    if chart.takes_all_comers and day < chart.tournament.starts_on:
        chart.tournament.starts_on = day
        chart.tournament.save()
    return chart.tournament.rounds.create(number=number, day=day)


def add_boards(
    round_: Round, pairs: Iterable[tuple[Entry, Entry]], games: Iterable[int | None] = ()
) -> list[Board]:
    """Each takes the lowest number that is free, so that no other board has to move."""
    taken = set(round_.boards.values_list("number", flat=True))
    boards, number = [], 0
    for white, black in pairs:
        number += 1
        while number in taken:
            number += 1
        boards.append(Board(round=round_, number=number, white=white, black=black))
    for board, game in zip(boards, games, strict=False):
        board.game_id = game
    seated = [entry for board in boards for entry in (board.white, board.black)]
    Bye.objects.filter(entry__in=seated, round=round_.number).delete()
    return Board.objects.bulk_create(boards)


def move_games(games: Iterable[Game], event: int | None) -> None:
    """To another event, as part of a larger change: nothing is logged."""
    for game in games:
        if game.event_id != event:
            # Some rules rate an event's games together.
            ledger.touch(game.pool_id, game.played_on, game.event_id)
            ledger.touch(game.pool_id, game.played_on, event)
            game.event_id = event
            Game.objects.filter(pk=game.pk).update(event=event)


def rely_on_results(chart: Format) -> None:
    """From now on, a change to any result so far is noted on the crosstable."""
    boards = [board for board in chart.boards if board.counted_game and not board.earlier_result]
    for board in boards:
        board.earlier_result = board.turned(board.result)
    Board.objects.bulk_update(boards, ["earlier_result"], batch_size=500)


def can_take_back(chart: Format) -> bool:
    boards = chart.boards if chart.any_order else chart.boards_in(chart.rounds_paired)
    return bool(chart.rounds) and not any(b.counted_game or b.ratings_only for b in boards)


def check_take_back(chart: Format, number: int) -> None:
    if number != chart.rounds_paired or not number:
        raise ValidationError(_("Only the latest round can be taken back."))
    if not can_take_back(chart):
        raise ValidationError(_("A round with results cannot be taken back. Clear them first."))


def take_back(tournament: Tournament, number: int) -> None:
    """Removes the latest round, or a schedule made at once. Requested byes stay."""
    with changing(tournament) as chart:
        check_take_back(chart, number)
        first = 1 if chart.any_order else number
        tournament.rounds.filter(number__gte=first).delete()
        Bye.objects.filter(entry__tournament=tournament, round=number, outcome=chart.rest).delete()
        tournament.entries.filter(first_round__gt=first).update(first_round=first)
        # No pairing rests on the round before any longer, so today's results can change
        # unremarked. A correction to an earlier day's game is noted either way.
        previous = Board.objects.filter(round__tournament=tournament, round__number=number - 1)
        previous = previous.exclude(game__played_on__lt=timezone.localdate())
        previous.filter(ratings_only=False).update(earlier_result="")
        chart.log(say("round {number} taken back", number=first))


def move_round(tournament: Tournament, number: int, day: date) -> None:
    """Games dated by the round move with it."""
    with changing(tournament) as chart:
        if (round_ := chart.rounds.get(number)) is None:
            raise ValidationError(_("That round has been taken back."))
        for board in chart.boards_in(number):
            if (game := board.counted_game) and game.played_on == round_.day != day:
                if day > timezone.localdate():
                    raise ValidationError(_("A round with results cannot be in the future."))
                game.played_on = day
                game.save()
        round_.day = day
        round_.save()
