"""Whatever is done, in whatever order, the stored ratings are those of a fresh replay."""

from datetime import date, timedelta
from itertools import pairwise
from random import Random

import pytest
from django.db import transaction
from hypothesis import given, settings
from hypothesis import strategies as st

from games import ledger
from games.entry import place_before
from games.history import History
from games.models import Adjustment
from games.results import Result
from pools.models import Pool
from pools.rules import set_rules
from pools.systems import PRESETS
from pools.systems.settings import Number
from tests import build

# Over several month ends, and long enough for an event to be split.
DAYS = [date(2025, 1, 20) + timedelta(days) for days in (0, 1, 11, 12, 20, 30, 31, 45, 70, 400)]
NAMES = ["Ann", "Bob", "Cy", "Di"]
RULES = [(key, {}) for key in PRESETS] + [
    ("club", {"decay_points": 10, "decay_grace_days": 0, "peak_floor": 30}),
    ("fide", {"period": "event"}),
]


class Club:
    """Each public method is one thing that an organizer or an admin can do."""

    def __init__(self, preset, numbers, dice):
        self.dice = dice
        self.pool = build.pool("one", preset, numbers)
        self.other = build.pool("other", preset, numbers)
        self.players = [build.player(name) for name in NAMES]
        for player, rating in zip(self.players, (1500, 1850, 1950), strict=False):
            build.member(self.pool, player, rating=rating, games=dice.choice([0, 24, 60]))
        self.events = [self.pool.events.create(name=name) for name in ("Open", "Cup")]
        for _ in range(5):
            self.enter()

    def _game(self):
        return self.dice.choice(list(self.pool.games.all()) or [self.enter()])

    def _event(self):
        return self.dice.choice([None, *self.events])

    def enter(self):
        white, black = self.dice.sample(self.players, 2)
        result = self.dice.choice(["1-0", "0-1", "1/2", "1-0", "+/-"])
        day = self.dice.choice(DAYS)
        return build.game(self.pool, white, result, black, day, event=self._event())

    def correct(self):
        game = self._game()
        game.result, game.rated = self.dice.choice(list(Result)), self.dice.random() < 0.8
        game.white, game.black = self.dice.sample(self.players, 2)
        game.save()

    def redate(self):
        game = self._game()
        game.played_on = self.dice.choice(DAYS)
        game.save()

    def regroup(self):
        game = self._game()
        game.event = self._event()
        game.save()

    def reorder(self):
        game = self._game()
        others = self.pool.games.filter(played_on=game.played_on).exclude(pk=game.pk)
        with ledger.batch(self.pool):
            place_before(game, self.dice.choice([None, *others]))
            game.save()

    def void_or_restore(self):
        game = self._game()
        game.voided = not game.voided
        game.save()

    def delete(self):
        self._game().delete()

    def move_to_other_pool(self):
        game = self._game()
        game.pool, game.event = self.other, None
        game.save()

    def delete_event(self):
        if self.events:
            self.events.pop().delete()

    def adjust(self):
        player, day = self.dice.choice(self.players), self.dice.choice(DAYS)
        points = self.dice.choice([-70, 35])
        Adjustment.objects.create(pool=self.pool, player=player, day=day, points=points)

    def change_opening(self):
        membership = self.dice.choice(list(self.pool.memberships.order_by("pk")))
        membership.rating = self.dice.choice([None, 1410, 2390])
        membership.save()

    def change_birth_year(self):
        player = self.dice.choice(self.players)
        player.birth_year = self.dice.choice([None, 1960, 2015])
        player.save()

    def change_rules(self):
        system = self.pool.rulebook.first
        numbers = system.settings()
        for key, setting in system.declared().items():
            if isinstance(setting, Number) and setting.whole and self.dice.random() < 0.3:
                numbers[key] = numbers[key] and min(numbers[key] + 1, setting.high)
        set_rules(self.pool, system.from_settings(numbers), self.dice.choice([None, *DAYS]))


ACTIONS = [name for name in vars(Club) if not name.startswith("_")]


def assert_histories_add_up(pool):
    for standing in pool.standings.all():
        moves = [entry.change for entry in History(pool, standing.player).entries]
        moves = [move for move in moves if move.moved]
        assert all(earlier.after == later.before for earlier, later in pairwise(moves))
        if moves:
            assert moves[-1].after == standing.shown


@pytest.mark.django_db
@pytest.mark.parametrize(("preset", "numbers"), RULES, ids=str)
@settings(max_examples=5)
@given(seed=st.integers(0, 2**32))
def test_stored_ratings_equal_a_fresh_replay(preset, numbers, seed):
    dice = Random(seed)
    with transaction.atomic():
        club = Club(preset, numbers, dice)
        for action in dice.choices([*ACTIONS, "enter", "enter"], k=15):
            getattr(club, action)()
            assert ledger.verify(club.pool) == 0, action
        assert ledger.verify(club.other) == 0
        pool = Pool.objects.get(pk=club.pool.pk)
        assert_histories_add_up(pool)

        # A leaderboard as of a date is the one that the pool had before anything later came.
        day = dice.choice(DAYS)
        as_of = ledger.states_on(pool, day)
        pool.games.filter(played_on__gt=day).delete()
        pool.adjustments.filter(day__gt=day).delete()
        assert {row.player_id: row.rating for row in pool.standings.all()} == {
            player: state.rating for player, state in as_of.items()
        }
        transaction.set_rollback(True)
