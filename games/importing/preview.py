"""The ratings that saving a plan would give, worked out in memory, so that nobody waits."""

from collections.abc import Mapping, Sequence
from copy import copy
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import Any

from django.db.models import Max
from django.utils import timezone

from games import bulk
from games.ledger import Stretch, inputs
from games.models import Game
from games.reading.records import Person
from games.scoring import WHITE_SCORE
from players.models import Player
from players.names import name_key
from pools.snapshot import snapshot
from pools.systems.base import State
from pools.systems.periods import Played, periods
from pools.systems.replay import Adjusted

from .enrolling import new_players
from .people import Name
from .placing import places
from .plans import GamesPlan, Plan
from .saving import corrections

# Later than any that is stored, as the real ones will be.
NEW_IDS = 2**62


@dataclass
class PreviewedRating:
    """One player's rating, now and after the import."""

    name: str
    private: bool
    newcomer: bool
    now: int | None
    after: int | None
    # In the old spreadsheet.
    old: int | None

    @property
    def change(self) -> int | None:
        return None if self.now is None or self.after is None else self.after - self.now

    @property
    def difference(self) -> int | None:
        return None if self.old is None or self.after is None else self.after - self.old


@dataclass
class RatingsPreview:
    lines: list[PreviewedRating]
    # Names among the old spreadsheet's ratings that are nobody's here.
    unmatched: list[str]

    @cached_property
    def any_rated_now(self) -> bool:
        return any(line.now is not None for line in self.lines)

    @property
    def compared(self) -> int:
        return sum(line.difference is not None for line in self.lines)

    @property
    def agreeing(self) -> int:
        return sum(line.difference == 0 for line in self.lines)


def preview_ratings(plan: Plan, old_ratings: Sequence[Sequence[Any]]) -> RatingsPreview:
    people = _people_after(plan)
    with snapshot():
        after = {pk: _shown(plan, state) for pk, state in _states_after(plan, people).items()}
        now = {row.player_id: _shown(plan, row.state) for row in plan.pool.standings.all()}
        members = plan.pool.members().select_related("player")
        players = {member.player_id: member.player for member in members}
    players |= {player.pk: player for player in people.values()}
    touched = {player.pk for player in people.values()}
    touched |= {pk for pk, rating in after.items() if rating != now.get(pk)}

    owner = {player.name_key: pk for pk, player in players.items()}
    for name in plan.names:
        if (meant := people.get(name.meant) or name.meant.player) and not name.meant.is_erased:
            owner.update(dict.fromkeys(name.name_keys, meant.pk))
    old = {owner.get(name_key(name)): round(rating) for name, rating in old_ratings}
    lines = [
        PreviewedRating(
            name=str(player),
            private=player.is_private,
            newcomer=pk not in plan.directory.members,
            now=now.get(pk),
            after=after[pk],
            old=old.get(pk),
        )
        for pk, player in players.items()
        if (pk in touched or pk in old) and not player.guest
    ]
    lines.sort(key=lambda line: (-abs(line.difference or 0), -(line.after or 0), line.name))
    return RatingsPreview(lines, [name for name, _ in old_ratings if name_key(name) not in owner])


def _people_after(plan: Plan) -> dict[Name, Player]:
    people = new_players(plan)
    for number, player in enumerate(people.values(), NEW_IDS):
        player.pk = number
    for name, details in plan.people.items():
        if name.player:
            people[name] = copy(name.player)
            vars(people[name]).update(details.person)
    return people


def _shown(plan: Plan, state: State) -> int | None:
    return plan.pool.system.shown_on(state, timezone.localdate())


def _states_after(plan: Plan, people: Mapping[Name, Player]) -> dict[int, State]:
    """`people` are the plan's as they will be, each with an id."""
    pool = plan.pool
    states = inputs.openings(pool, None)
    for name, player in people.items():
        opening = inputs.read_by(pool, plan.people[name].opening)
        was = states.get(player.pk, State())
        states[player.pk] = was._replace(birth_year=player.birth_year, **opening)
    games = inputs.as_played(pool.games.not_void())
    adjustments = inputs.adjustments_between(pool, date.min)
    if isinstance(plan, GamesPlan):
        by_who = {name.who: player.pk for name, player in people.items()}
        ids = {side: by_who[name.who] for side, name in plan.name_of.items() if name.who in by_who}
        guests = {player.pk for player in people.values() if player.guest}
        games = _games_after(plan, games, ids, guests)
        adjustments += [
            Adjusted(row.date or date.min, number, ids[row.player], int(row.points))
            for number, row in enumerate(plan.adjustments, NEW_IDS)
        ]
    in_periods = list(periods(games, pool.rulebook.unit))
    return Stretch(pool.rulebook, in_periods, sorted(adjustments), states).final_states()


def _games_after(
    plan: GamesPlan, stored: list[Played], ids: dict[Person, int], guests: set[int]
) -> list[Played]:
    games = {game.id: game for game in stored}
    # Void games keep their places too.
    order = {
        row[2]: row for row in bulk.select(plan.pool.games.all(), "played_on", "position", "pk")
    }
    last = dict(plan.pool.games.order_by().values_list("played_on").annotate(Max("position")))
    event_of = {
        index: proposal.event.pk if proposal.event else number
        for number, proposal in enumerate(plan.events, NEW_IDS)
        if proposal.kept
        for index in proposal.games
    }
    corrected = Game.objects.in_bulk([doubt.game.pk for doubt in plan.corrections])
    for doubt in plan.corrections:
        if game := corrected.get(doubt.game.pk):
            changes = corrections(game, doubt, ids.__getitem__, event_of)
            vars(game).update(changes)
            day = game.played_on
            if "played_on" in changes:
                game.position = last[day] = last.get(day, 0) + 1
            order[game.pk] = place = day, game.position, game.pk
            if not game.voided:
                score = WHITE_SCORE.get(game.result) if game.rated else None
                games[game.pk] = Played(*place, game.white_id, game.black_id, score, game.event_id)
                for guest in {game.white_id, game.black_id} & {*guests, game.guest_id}:
                    games[game.pk] = games[game.pk].with_guest(guest, game.guest_rating)

    positions, shifted = places(plan, sorted(order.values()))
    for shift, moved in shifted.items():
        for pk in games.keys() & moved:
            games[pk] = games[pk]._replace(position=games[pk].position + shift)
    visiting = plan.guests_in(plan.added)
    for pk, index in enumerate(plan.added, NEW_IDS):
        row = plan.rows[index]
        place = row.date or date.min, positions[index], pk
        score = WHITE_SCORE.get(row.result) if row.rated else None
        games[pk] = Played(*place, ids[row.white], ids[row.black], score, event_of.get(index))
        if index in visiting:
            person, rating = visiting[index]
            games[pk] = games[pk].with_guest(ids[person], rating)
    return sorted(games.values())
