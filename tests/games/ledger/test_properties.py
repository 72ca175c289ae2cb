"""Whatever is done, in whatever order, the stored ratings are those of a fresh replay."""

from datetime import date, timedelta
from itertools import pairwise, product
from random import Random

import pytest

from games import ledger
from games.entry import place_before
from games.history import History
from games.identity.merging import merge
from games.models import Adjustment, Game
from games.results import Result
from players.models import Player
from pools.models import Pool
from pools.rules import set_rules
from pools.systems import PRESETS
from pools.systems.settings import Number
from tests import build

# Over several month ends and a year's, and long enough for an event to be split.
DAYS = [
    date(2024, 12, 20) + timedelta(days)
    for days in (0, 1, 11, 12, 20, 30, 31, 42, 43, 45, 70, 71, 100, 400)
]
RULES = {key: (key, {}) for key in PRESETS} | {
    "decay": ("club", {"decay_points": 10, "decay_grace_days": 0, "peak_floor": 30}),
    "fide by event": ("fide", {"period": "event", "first_rating_games": 2}),
}
# Among few, every change reaches everyone. Among many, a replay must find whom it reaches.
SIZES = [3, 4, 6, 8, 10, 12, 16, 20, 24, 30]
QUICK = [("club", 4), ("decay", 12), ("glicko2", 12), ("uschess", 12), ("fide by event", 16)]


class Club:
    """Each public method is one thing that an organizer or an admin can do."""

    def __init__(self, preset, numbers, size, dice):
        self.dice = dice
        self.pool = build.pool("one", preset, numbers)
        self.other = build.pool("other", preset, numbers)
        self.players = [Player.objects.create(name=f"Player {n}") for n in range(size)]
        self.events = [self.pool.events.create(name=name) for name in ("Open", "Cup", "Blitz")]
        with ledger.batch(self.pool):
            for player in self.players[: size * 3 // 4]:
                rating, games = dice.randrange(1400, 2400), dice.choice([0, 24, 60])
                build.member(self.pool, player, rating=rating, games=games)
            Game.objects.bulk_create(self._new_game(position=n) for n in range(2 * size))
            ledger.touch(self.pool.pk)

    def _new_game(self, **fields):
        white, black = self.dice.sample(self.players, 2)
        return Game(
            pool=self.pool,
            white=white,
            black=black,
            result=self.dice.choice(["1-0", "0-1", "1/2", "1-0", "+/-"]),
            played_on=self.dice.choice(DAYS),
            event=self._event(),
            **fields,
        )

    def _game(self):
        return self.dice.choice(list(self.pool.games.all()) or [self.enter()])

    def _event(self):
        return self.dice.choice([None, *self.events])

    def enter(self):
        game = self._new_game()
        game.save()
        return game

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

    def delete_a_day(self):
        self.pool.games.filter(played_on=self._game().played_on).delete()

    def move_to_other_pool(self):
        game = self._game()
        game.pool, game.event = self.other, None
        game.save()
        assert ledger.verify(self.other) == 0

    def delete_event(self):
        if self.events:
            self.events.pop().delete()

    def adjust(self):
        player, day = self.dice.choice(self.players), self.dice.choice(DAYS)
        points = self.dice.choice([-70, 35])
        return Adjustment.objects.create(pool=self.pool, player=player, day=day, points=points)

    def change_adjustment(self):
        adjustment = self.pool.adjustments.order_by("pk").first() or self.adjust()
        adjustment.player, adjustment.day = self.dice.choice(self.players), self.dice.choice(DAYS)
        adjustment.save()

    def delete_adjustment(self):
        (self.pool.adjustments.order_by("pk").first() or self.adjust()).delete()

    def merge_a_twin(self):
        game = self._game()
        kept, game.white = game.white, Player.objects.create(name="Twin")
        game.save()
        merge(kept, game.white)

    def several_at_once(self):
        with ledger.batch(self.pool):
            for action in self.dice.sample([self.enter, self.correct, self.redate, self.adjust], 3):
                action()

    def preview(self):
        before = build.ratings(self.pool)
        with ledger.preview(self.pool):
            self.correct()
        assert build.ratings(self.pool) == before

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


@pytest.mark.parametrize(("rules", "size"), build.some_quick([*product(RULES, SIZES)], *QUICK))
def test_stored_ratings_equal_a_fresh_replay(db, rules, size):
    dice = Random(f"{rules} {size}")
    club = Club(*RULES[rules], size, dice)
    # Every action in every run, in an order of its own.
    actions = [*ACTIONS, *dice.choices(["enter", "correct", "redate", "regroup"], k=6)]
    for action in dice.sample(actions, len(actions)):
        getattr(club, action)()
        assert ledger.verify(club.pool) == 0, action
    assert ledger.verify(club.other) == 0
    pool = Pool.objects.get(pk=club.pool.pk)
    assert_histories_add_up(pool)

    # A leaderboard as of a date is the one that the pool had before anything later came.
    day = dice.choice(DAYS)
    as_of = ledger.states_on(pool, day)
    with ledger.batch(pool):
        pool.games.filter(played_on__gt=day).delete()
        pool.adjustments.filter(day__gt=day).delete()
    assert {row.player_id: row.rating for row in pool.standings.all()} == {
        player: state.rating for player, state in as_of.items()
    }
