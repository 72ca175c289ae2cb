"""Carrying out a plan."""

from collections.abc import Callable
from datetime import date
from typing import Any

from django.core.exceptions import ValidationError
from django.db.models import Max
from django.utils import timezone
from django.utils.translation import gettext as _

from games import bulk, changelog, ledger, news
from games.models import Adjustment, Event, Game
from games.reading.records import GameRow, Person
from pools.models import Pool

from .enrolling import edit, enrol_people, player_of
from .models import Import, ImportedRow
from .people import Question
from .placing import make_room
from .plans import GamesPlan, Plan
from .plans.games import adjustment_digest
from .progress import Progress, unseen
from .repeats import round_of

GAME_COLUMNS = (
    *("pool_id", "white_id", "black_id", "result", "rated", "played_on", "position"),
    *("event_id", "round", "voided", "version"),
)
ROW_COLUMNS = ("source_id", "digest", "game_id", "added")
AT_A_TIME = 25_000


def save(plan: Plan, file_name: str = "", progress: Progress = unseen) -> Import | None:
    """Call it once, in the `ledger.batch` in which the plan was made. None if nothing is new."""
    if Pool.objects.filter(pk=plan.pool.pk, archived=True).exists():
        raise ValidationError(_("This pool is archived. An admin can reopen it."))
    if plan.stopped_by_problems or plan.open_doubts or plan.open_names(Question.SEVERAL):
        raise ValidationError(_("Some rows or names still need a decision."))
    if not plan.changes:
        if isinstance(plan, GamesPlan):
            # A tournament's file can have news that is no game, such as a bye.
            _announce_tournament(plan, plan.repeats.games)
        return None
    summary = plan.summary
    source = plan.pool.imports.create(
        user=plan.viewer.user,
        kind=plan.kind,
        file_name=file_name[-100:],
        summary=summary,
        default_date=plan.choices.options.default_date,
    )
    enrol_people(plan, source)
    if isinstance(plan, GamesPlan):
        source.sheet, source.file_digest = plan.repeats.sheet, plan.file_digest
        _correct_games(plan, source)
        added = _add_games(plan, source, progress)
        _add_adjustments(plan, source)
        _announce_tournament(plan, plan.repeats.games | added)
    # Whatever is logged after this was not the import's doing.
    source.at = timezone.now()
    source.save()
    changelog.record(plan.pool, _("Imported a file: %s.") % summary)
    progress.rating()
    return source


def corrections(game: Game, row: GameRow, player_id: Callable[[Person], Any]) -> dict[str, Any]:
    """What must change for the game to match the row."""
    values = {
        "white_id": player_id(row.white),
        "black_id": player_id(row.black),
        "result": str(row.result),
    }
    if row.original_date:
        values["played_on"] = row.date
    if row.result.played != game.was_played:
        values["rated"] = row.rated
    return {key: new for key, new in values.items() if new != getattr(game, key)}


def _correct_games(plan: GamesPlan, source: Import) -> None:
    for doubt in plan.corrections:
        game = Game.objects.get(pk=doubt.game.pk)
        edit(source, game, corrections(game, doubt.row, lambda side: plan.name_of[side].who))
    repeats = plan.repeats
    learnt = [(source.pk, repeats.digests[i], repeats.games[i], False) for i in repeats.learnt]
    bulk.insert(ImportedRow, ROW_COLUMNS, learnt)


def _add_games(plan: GamesPlan, source: Import, progress: Progress) -> dict[int, int]:
    """Returns {row: game id}."""
    pool = plan.pool
    event_of = _make_events(plan, source)
    if not plan.added:
        return {}
    positions = make_room(plan)
    player = {person: name.who for person, name in plan.name_of.items()}
    latest = pool.games.standing().aggregate(day=Max("played_on", default=date.min))["day"]
    newest = Game.objects.aggregate(pk=Max("pk", default=0))["pk"]
    for done in range(0, len(plan.added), AT_A_TIME):
        progress.saving(done, len(plan.added))
        games = []
        for index in plan.added[done : done + AT_A_TIME]:
            row = plan.rows[index]
            game = (pool.pk, player[row.white], player[row.black], row.result.value, row.rated)
            place = (row.date, positions[index], event_of.get(index), round_of(row))
            games.append((*game, *place, False, 1))
        bulk.insert(Game, GAME_COLUMNS, games)
    # Nobody else adds to this pool while it is locked, and ids rise in the order of insertion.
    ids = pool.games.filter(pk__gt=newest).order_by("pk").values_list("pk", flat=True)
    added = dict(zip(plan.added, ids, strict=True))
    digests = plan.repeats.digests
    bulk.insert(
        ImportedRow, ROW_COLUMNS, [(source.pk, digests[i], pk, True) for i, pk in added.items()]
    )
    since = plan.rows[plan.added[0]].date or date.min
    for event in {None, *event_of.values()}:
        ledger.touch(pool.pk, since, event)
    for index, pk in added.items() if since < latest else ():
        if (day := plan.rows[index].date or latest) < latest:
            ledger.touch_game(pool.pk, pk, day, ledger.Cause.LATE, None)
    return added


def _make_events(plan: GamesPlan, source: Import) -> dict[int, int]:
    """Returns {row: event id}."""
    kept = [proposal for proposal in plan.events if proposal.kept]
    new = [proposal for proposal in kept if proposal.event is None]
    made = Event.objects.bulk_create(Event(pool=plan.pool, name=proposal.name) for proposal in new)
    source.events.add(*made)
    for proposal, event in zip(new, made, strict=True):
        proposal.event = event
    return {index: one.event.pk for one in kept if one.event for index in one.games}


def _add_adjustments(plan: GamesPlan, source: Import) -> None:
    for row in plan.adjustments:
        adjustment = Adjustment(
            pool=plan.pool,
            player=player_of(plan.name_of[row.player]),
            day=row.date or date.min,
            points=int(row.points),
            reason=row.reason[:200] or _("From an imported file."),
        )
        with changelog.muted():
            adjustment.save()
        source.rows.create(digest=adjustment_digest(row), adjustment=adjustment, added=True)


def _announce_tournament(plan: GamesPlan, games: dict[int, int]) -> None:
    if plan.tournament is None:
        return
    rows = plan.rows
    players = {person.number: player_of(plan.name_of[person]) for person in plan.entrants}
    news.tournament_imported.send(
        Pool,
        pool=plan.pool,
        tournament=plan.tournament,
        players=players,
        games={(rows[index].round, rows[index].white.number): pk for index, pk in games.items()},
        event=plan.events[0].event,
    )
