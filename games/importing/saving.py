"""Carrying out a plan."""

from collections.abc import Callable, Mapping
from datetime import date
from typing import Any

from django.core.exceptions import ValidationError
from django.db.models import Max
from django.utils import timezone
from django.utils.translation import gettext as _

from games import bulk, changelog, ledger, news
from games.models import Adjustment, Event, Game
from games.reading.records import Person
from pools.facts import stored
from pools.models import Pool
from pools.systems.words import Words, say

from .choices import ANSWERS
from .competitions import CompetitionRow
from .doubts import Doubt
from .enrolling import change, enrol_people, player_of
from .models import Import, ImportedRow, as_runs
from .placing import make_room
from .plans import GamesPlan, Plan
from .plans.base import NOTHING_NEW
from .plans.games import adjustment_digest
from .progress import Progress, no_progress
from .repeats import round_of

AT_A_TIME = 25_000


def save(plan: Plan, file_name: str = "", progress: Progress = no_progress) -> Import | None:
    """Call it once, in the `ledger.batch` in which the plan was made.

    A file with nothing new is recorded too, so that undoing another import leaves what it has.
    None if it is on record already.
    """
    if Pool.objects.filter(pk=plan.pool.pk, archived=True).exists():
        raise ValidationError(_("This pool is archived. An admin can reopen it."))
    if plan.stopped_by_problems or plan.open_doubts or plan.undecided_names:
        raise ValidationError(_("Some rows or names still need a decision."))
    changes = plan.changes
    is_news = bool(changes)
    is_on_record = not is_news and plan.pool.imports.filter(file_digest=plan.file_digest).exists()
    # A tournament's file can have news that is no game, such as a bye.
    if is_on_record and not (isinstance(plan, GamesPlan) and (plan.tournament or plan.competition)):
        return None
    source = plan.pool.imports.create(
        user=plan.viewer.user,
        kind=plan.kind,
        file_name=file_name[-100:],
        fact=stored(changes or NOTHING_NEW),
        file_digest=plan.file_digest,
        default_date=plan.options.default_date,
        answers={key: answer for key in ANSWERS if (answer := getattr(plan.options, key))},
    )
    enrol_people(plan, source)
    counted = _save_games(plan, source, progress) if isinstance(plan, GamesPlan) else []
    if plan.competition and (changes or counted):
        whole = say("{changes} for “{name}”", changes=changes + counted, name=plan.competition.name)
        is_news, source.fact = True, stored(whole)
    elif source.tournament_changes and not (is_news or plan.competition):
        is_news, source.fact = True, stored(say("changes to a tournament"))
    elif is_on_record:
        source.delete()
        return None
    # Whatever is logged after this was not the import's doing.
    source.at = timezone.now()
    source.save()
    if is_news:
        changelog.record(plan.pool, say("Imported a file: {changes}.", changes=source.fact))
    progress.rating()
    return source


def corrections(
    game: Game, doubt: Doubt, player_id: Callable[[Person], Any], event_of: Mapping[int, int]
) -> dict[str, Any]:
    """What must change for the game to match the row."""
    row = doubt.row
    values = {
        "white_id": player_id(row.white),
        "black_id": player_id(row.black),
        "result": str(row.result),
        "round": round_of(row) or game.round,
    }
    if row.score or row.result != game.result:
        values["score"] = row.score
    if row.original_date:
        values["played_on"] = row.date
    if doubt.differs.rated or row.result.played != game.was_played:
        values["rated"] = row.rated
    if doubt.differs.event:
        values["event_id"] = event_of.get(doubt.index)
    return {key: new for key, new in values.items() if new != getattr(game, key)}


def _save_games(plan: GamesPlan, source: Import, progress: Progress) -> list[Words]:
    """Returns what it did to the plan's competition."""
    source.sheet = plan.repeats.sheet
    event_of = _make_events(plan, source)
    for doubt in plan.corrections:
        game = Game.objects.get(pk=doubt.game.pk)
        position = game.position
        changes = change(game, corrections(game, doubt, lambda p: plan.name_of[p].who, event_of))
        if "played_on" in changes:
            changes["position"] = [position, game.position]
        if changes:
            source.edits.create(game=game, changes=changes)
    learnt = {index: plan.repeats.games[index] for index in plan.repeats.learnt}
    _remember_rows(plan, source, learnt, added=False)
    positions = make_room(plan) if plan.added or plan.corrections else {}
    games = plan.repeats.games | _add_games(plan, source, positions, event_of, progress)
    source.games_had = as_runs(games[index] for index in sorted(games))
    _add_adjustments(plan, source)
    _announce_tournament(plan, source, games)
    return plan.competition.take(source, _season_rows(plan, games)) if plan.competition else []


def _season_rows(plan: GamesPlan, games: dict[int, int]) -> list[CompetitionRow]:
    rows = [
        CompetitionRow(plan.rows[index].row, None, plan.rows[index].round, game=pk)
        for index, pk in sorted(games.items())
    ]
    for row in plan.absences:
        player = player_of(plan.name_of[row.player]).pk
        rows.append(CompetitionRow(row.row, row.date, row.round, (player,), reason=row.reason))
    return rows


def _remember_rows(plan: GamesPlan, source: Import, games: dict[int, int], *, added: bool) -> None:
    digests, extras = plan.repeats.digests, plan.repeats.extras
    stored = {one: bulk.booleans_as_numbers((added, *one)) for one in set(extras)}
    source_id = source.pk
    bulk.insert(
        ImportedRow,
        ("source_id", "game_id", "digest", "added", "rated", "event_digest", "round_digest"),
        [(source_id, pk, digests[index], *stored[extras[index]]) for index, pk in games.items()],
    )


def _add_games(
    plan: GamesPlan,
    source: Import,
    positions: dict[int, int],
    event_of: dict[int, int],
    progress: Progress,
) -> dict[int, int]:
    """Returns {row: game id}."""
    pool = plan.pool
    if not plan.added:
        return {}
    latest = pool.games.not_void().aggregate(day=Max("played_on", default=date.min))["day"]
    newest = Game.objects.aggregate(pk=Max("pk", default=0))["pk"]
    for done in range(0, len(plan.added), AT_A_TIME):
        progress.saving(done, len(plan.added))
        columns = _game_columns(plan, plan.added[done : done + AT_A_TIME], positions, event_of)
        bulk.insert(Game, list(columns), list(zip(*columns.values(), strict=True)))
    # Nobody else adds to this pool while it is locked, and ids rise in the order of insertion.
    ids = pool.games.filter(pk__gt=newest).order_by("pk").values_list("pk", flat=True)
    added = dict(zip(plan.added, ids, strict=True))
    _remember_rows(plan, source, added, added=True)
    since = plan.rows[plan.added[0]].date or date.min
    for event in {None, *event_of.values()}:
        ledger.touch(pool.pk, since, event)
    for index, pk in added.items() if since < latest else ():
        if (day := plan.rows[index].date or latest) < latest:
            ledger.touch_game(pool.pk, pk, day, ledger.Cause.LATE, None)
    return added


def _game_columns(
    plan: GamesPlan, indexes: list[int], positions: dict[int, int], event_of: dict[int, int]
) -> dict[str, list[Any]]:
    """The fields of Game that a file fills, for these rows. The others get the model's defaults."""
    rows = [plan.rows[index] for index in indexes]
    player = plan.who_is_who()
    columns: dict[str, list[Any]] = {
        "pool_id": [plan.pool.pk] * len(rows),
        "white_id": [player[row.white] for row in rows],
        "black_id": [player[row.black] for row in rows],
        "result": [str(row.result) for row in rows],
        "score": [row.score for row in rows],
        "rated": [int(row.rated) for row in rows],
        "played_on": [row.date for row in rows],
        "position": [positions[index] for index in indexes],
        "event_id": [event_of.get(index) for index in indexes],
        "round": [round_of(row) for row in rows],
    }
    if guests := plan.guests_in(indexes):
        columns |= {"guest_id": [None] * len(rows), "guest_rating": [None] * len(rows)}
        for at, index in enumerate(indexes):
            if index in guests:
                guest, rating = guests[index]
                columns["guest_id"][at], columns["guest_rating"][at] = player[guest], rating
                columns["rated"][at] &= bool(rating)
    return columns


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
    for known, pk in plan.known_adjustments:
        source.rows.create(digest=known, adjustment_id=pk, added=False)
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


def _announce_tournament(plan: GamesPlan, source: Import, games: dict[int, int]) -> None:
    if plan.tournament is None:
        return
    rows = plan.rows
    players = {person.number: player_of(plan.name_of[person]) for person in plan.entrants}
    news.tournament_imported.send(
        Pool,
        pool=plan.pool,
        source=source,
        file=plan.tournament,
        players=players,
        games={(rows[index].round, rows[index].white.number): pk for index, pk in games.items()},
        event=plan.events[0].event,
    )
