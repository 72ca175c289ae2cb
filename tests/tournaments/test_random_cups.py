"""Random cups against an oracle that knows only the draw and what was entered, by name."""

import random
from copy import deepcopy
from dataclasses import dataclass, field

import pytest
from django.core.exceptions import ValidationError

from games import ledger
from games.identity import merging, moving
from games.models import Game
from tests import build
from tests.tournaments import events
from tournaments import entries
from tournaments.format import chart_of
from tournaments.formats import cup

SHEETS = {
    2: [1, 2],
    4: [1, 4, 2, 3],
    8: [1, 8, 4, 5, 2, 7, 3, 6],
    16: [1, 16, 8, 9, 4, 13, 5, 12, 2, 15, 7, 10, 3, 14, 6, 11],
}
SHEETS[32] = [seed for top in SHEETS[16] for seed in (top, 33 - top)]
RESULTS = ["1-0", "0-1"] * 5 + ["1/2"] * 5 + ["+/-", "-/+", "-/-"]
NOBODY, UNKNOWN = "nobody", "unknown"


@dataclass
class Played:
    # "cup" or "plate", the round in it, and the tie, counted from 0.
    where: tuple
    white: str
    black: str
    result: str
    void: bool = False


@dataclass
class Oracle:
    sheet: list
    has_plate: bool
    games: dict = field(default_factory=dict)
    lots: dict = field(default_factory=dict)
    left: set = field(default_factory=set)

    def everywhere(self):
        depth = len(self.sheet).bit_length() - 1
        for part, rounds in (("cup", depth), ("plate", (depth - 1) * self.has_plate)):
            for level in range(1, rounds + 1):
                yield from ((part, level, at) for at in range(2 ** (rounds - level)))

    def results(self):
        counted = [(g.where, {g.white, g.black}) for g in self.games.values() if not g.void]
        return counted + [(where, set(pair)) for where, pair in self.lots.items()]

    def seats(self, part, level, at):
        return [self.winner(part, level - 1, 2 * at + side)[0] for side in (0, 1)]

    def is_gone(self, name, part, level):
        later = (pair for where, pair in self.results() if where[0] == part and where[1] > level)
        return name in self.left and not any(name in pair for pair in later)

    def winner(self, part, level, at):
        """And whether the two sat down, or drew lots; and whether that gave a loser."""
        if not level:
            return self.sheet[at] if part == "cup" else self.in_plate(at), False, False
        where, seats, met = (part, level, at), self.seats(part, level, at), False
        if UNKNOWN in seats:
            return UNKNOWN, False, False
        for game in self.games.values():
            if game.where == where and not game.void and {game.white, game.black} == set(seats):
                if game.result in ("1-0", "0-1"):
                    return game.white if game.result == "1-0" else game.black, True, True
                if game.result != "1/2":
                    came = {"+/-": game.white, "-/+": game.black, "-/-": NOBODY}
                    return came[game.result], met, False
                met = True
        if set(self.lots.get(where, ())) == set(seats):
            return self.lots[where][0], True, True
        here = [name for name in seats if name != NOBODY and not self.is_gone(name, part, level)]
        return [NOBODY, *here[:1], UNKNOWN][len(here)], met, False

    def in_plate(self, at):
        for name in set(self.sheet[2 * at : 2 * at + 2]) - {NOBODY}:
            for level in range(1, len(self.sheet).bit_length()):
                winner, met, has_loser = self.winner("cup", level, at >> (level - 1))
                if winner == UNKNOWN:
                    return UNKNOWN
                if has_loser and winner != name and not self.is_gone(name, "plate", 0):
                    return name
                if met or winner != name:
                    break
        return NOBODY

    def to_play(self):
        undecided = (where for where in self.everywhere() if self.winner(*where)[0] == UNKNOWN)
        pairs = {where: set(self.seats(*where)) for where in undecided}
        return {where: pair for where, pair in pairs.items() if UNKNOWN not in pair}

    def unseats_somebody(self):
        return any(pair != set(self.seats(*where)) for where, pair in self.results())


class Season:
    def __init__(self, pool, size, seed):
        self.pool, self.dice = pool, random.Random(seed)
        names = [f"Seed {number:02}" for number in range(1, size + 1)]
        players = [build.member(pool, n, rating=2000 - 10 * at) for at, n in enumerate(names)]
        plate = ["no", "yes", "yes"][seed % 3]
        self.cup = events.season(pool, "cup", players, f"plate={plate}")
        cup.make_draw(self.cup)
        sheet = SHEETS[min(each for each in SHEETS if each >= size)]
        self.names, self.depth = names, len(sheet).bit_length() - 1
        self.oracle = Oracle([names[s - 1] if s <= size else NOBODY for s in sheet], plate == "yes")

    def where(self, round_number, number):
        part = ("cup", 0) if round_number <= self.depth else ("plate", self.depth)
        return part[0], round_number - part[1], number - 1

    def attempt(self, deed, imagine):
        """It is refused exactly when the oracle says that it would unseat someone."""
        imagined = deepcopy(self.oracle)
        imagine(imagined)
        if imagined.unseats_somebody():
            with pytest.raises(ValidationError, match="would unseat"):
                deed()
            return
        deed()
        for where in list(imagined.lots):
            games = (g for g in imagined.games.values() if g.where == where and not g.void)
            if any(game.result != "1/2" for game in games):
                del imagined.lots[where]
        self.oracle = imagined

    def play(self):
        if boards := chart_of(self.cup).open_boards:
            board, result = self.dice.choice(boards), self.dice.choice(RESULTS)
            events.record(board, result)
            names = (entry.player.name for entry in board.sides)
            played = Played(self.where(board.round.number, board.number), *names, result)
            self.oracle.games[Game.objects.get(board=board).pk] = played

    def draw_lots(self):
        if boards := chart_of(self.cup).open_boards:
            board = self.dice.choice(boards)
            pair, slot = self.dice.sample(board.sides, 2), (board.round.number, board.number)
            cup.decide(self.cup, slot, pair[0])
            self.oracle.lots[self.where(*slot)] = [entry.player.name for entry in pair]

    def change_a_game(self):
        oracle = self.oracle
        # A void game whose two are no longer in its tie would come back as a side game.
        known = [pk for pk, g in oracle.games.items() if g.white in oracle.seats(*g.where)]
        known = [pk for pk in known if (g := oracle.games[pk]).black in oracle.seats(*g.where)]
        if not known:
            return
        game = Game.objects.get(pk=(pk := self.dice.choice(known)))
        match self.dice.choice(["correct", "correct", "void", "void", "delete"]):
            case "correct":
                game.result = self.dice.choice(RESULTS)
                self.attempt(game.save, lambda o: setattr(o.games[pk], "result", game.result))
            case "void":
                game.voided = not game.voided
                self.attempt(game.save, lambda o: setattr(o.games[pk], "void", game.voided))
            case "delete":
                self.attempt(game.delete, lambda o: o.games.pop(pk))

    def leave_or_return(self):
        name = self.dice.choice([*sorted(self.oracle.left)[:1], self.dice.choice(self.names)])
        act = entries.enter if name in self.oracle.left else entries.withdraw
        self.attempt(
            lambda: act(self.cup, [build.player(name)]),
            lambda oracle: oracle.left.symmetric_difference_update({name}),
        )

    def merge_and_undo(self):
        name = self.dice.choice(self.names)
        double = build.member(self.pool, f"Double {self.dice.random()}")
        kept, merged = self.dice.sample([build.player(name), double], 2)
        merging.merge(kept, merged)
        self.check({double.name: name})
        merging.undo(kept.merges.first())

    def move_a_game(self):
        """To a namesake, one of a player's several games: it leaves its tie."""
        counted = {pk: game for pk, game in self.oracle.games.items() if not game.void}
        names = [name for game in counted.values() for name in (game.white, game.black)]
        if several := [pk for pk, game in counted.items() if names.count(game.white) > 1]:
            pk, other = self.dice.choice(several), build.player(f"Namesake {self.dice.random()}")
            move = self.pool, [pk], build.player(counted[pk].white), other
            self.attempt(lambda: moving.move_games(*move), lambda oracle: oracle.games.pop(pk))

    def check(self, aliases=()):
        chart, oracle = chart_of(self.cup), self.oracle

        def name(entry):
            return dict(aliases).get(entry.player.name, entry.player.name)

        def occupant(number):
            return name(chart.by_number[number]) if number else {0: NOBODY, None: UNKNOWN}[number]

        assert {
            self.where(*slot): occupant(t.winner) for slot, t in chart.bracket.ties.items()
        } == {where: oracle.winner(*where)[0] for where in oracle.everywhere()}
        boards = [
            (self.where(board.round.number, board.number), set(map(name, board.sides)))
            for board in chart.open_boards
        ]
        assert boards == list(oracle.to_play().items())
        champion = {oracle.winner("cup", self.depth, 0)[0]} - {NOBODY, UNKNOWN}
        assert list(map(name, chart.table().leaders)) == list(champion)
        assert chart.is_finished == (not boards) != self.pool.tournaments.running().exists()


@pytest.mark.parametrize("size", build.some_quick(range(2, 18), 6))
@pytest.mark.parametrize("seed", build.some_quick(range(3), 1))
def test_a_random_cup(db, size, seed):
    preset = build.ONE_OF_EACH_PERIOD[(size + seed) % 3]
    pool = build.pool(preset=preset)
    season = Season(pool, size, 300 * size + seed)
    steps = [season.play] * 8 + [season.change_a_game] * 5 + [season.leave_or_return] * 2
    steps += [season.draw_lots, season.merge_and_undo, season.move_a_game]
    for _step in range(3 * size + 6):
        season.dice.choice(steps)()
        season.check()
    while season.oracle.to_play():
        season.play()
        season.check()
    for _step in range(4):
        season.change_a_game()
        season.check()

    plain = build.pool("plain", preset)
    with ledger.batch(plain):
        event = plain.events.create(name="Cup")
        for member in pool.memberships.all():
            build.member(plain, member.player, rating=member.rating)
        for game in pool.games.not_void():
            build.game(plain, game.white, game.result, game.black, event=event)
    assert build.ratings(pool) == build.ratings(plain)
